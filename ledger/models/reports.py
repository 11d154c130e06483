"""What the owner adds to the client report. It is on the record, so a manifest holds it."""

from django.db import models

from ledger.models.records import Record


class Letterhead(Record):
    """Whom the report comes from. The latest counts."""

    team = models.CharField(
        "your team's name", max_length=80, blank=True, help_text="It stands on every page."
    )
    attachments = models.JSONField(default=list, blank=True, help_text="The logo, if any, as PNG.")


class ReportSummary(Record):
    """The words that a report opens with. The latest for each wave counts."""

    wave = models.TextField(blank=True, help_text="Empty for the report on the whole audit.")
    text = models.TextField(
        max_length=1200,
        blank=True,
        help_text="What the client should take away, in a few sentences. It opens the first page.",
    )
