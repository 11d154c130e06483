"""What people add to the findings, which otherwise follow from the results."""

from django.db import models

from ledger.models.records import Record
from standards.findings.grouping import VERBS
from standards.findings.wording import LONGEST_TITLE, PRIORITIES


class FindingChange(Record):
    """A finding is described, merged or split. `standards.findings.grouping` replays these."""

    verb = models.CharField(max_length=10, choices=[(verb, verb) for verb in VERBS])
    finding = models.UUIDField(help_text="What is split off gets the id of this record.")
    others = models.JSONField(
        default=list, blank=True, help_text="Merged or separated: each has an id and a title."
    )
    parts = models.JSONField(
        default=list, blank=True, help_text="Split off: each has a kind, a name and a wording."
    )
    title = models.CharField(
        max_length=LONGEST_TITLE,
        blank=True,
        help_text="In the client's words. A public manifest shows it.",
    )
    priority = models.CharField(
        max_length=6,
        choices=list(PRIORITIES.items()),
        blank=True,
        help_text="Your own judgement, and shown as that.",
    )
    action = models.TextField(
        max_length=2000, blank=True, help_text="What the client should do. Never published."
    )
    note = models.TextField(
        max_length=2000, blank=True, help_text="For the team and its auditors. Never published."
    )


class OwnSites(Record):
    """The client's own sites. The latest list counts."""

    sites = models.JSONField(default=list, blank=True, help_text="Domains, or parts of a site.")
