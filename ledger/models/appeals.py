"""Appeals (§101–104), and what became of each."""

from django.db import models

from ledger.models.answers import Answer
from ledger.models.audits import Member
from ledger.models.decisions import Result
from ledger.models.records import Record
from standards.protocol.parties import APPEAL_PARTIES, APPEAL_TYPES
from standards.protocol.terms import choices


class Opening(Record):
    """The results that an appellant may see. Their latest opening replaces the earlier ones."""

    appellant = models.ForeignKey(Member, models.PROTECT, related_name="openings")
    everything = models.BooleanField(default=False)
    engines = models.JSONField(default=list, blank=True)
    answers = models.JSONField(default=list, blank=True, help_text="Answer ids.")

    @property
    def scope(self) -> tuple[bool, set[str], set[str]]:
        """What it opens, for comparing it with another."""
        if self.everything:
            return True, set(), set()
        return False, set(self.engines), set(self.answers)

    @property
    def is_empty(self) -> bool:
        return not any(self.scope)


class Appeal(Record):
    answer = models.ForeignKey(Answer, models.PROTECT, related_name="appeals")
    # None for a claim that was missed, which `spans` then marks.
    result = models.ForeignKey(
        Result, models.PROTECT, null=True, blank=True, related_name="appeals"
    )
    spans = models.JSONField(default=list, blank=True)
    party = models.CharField(max_length=20, choices=choices(APPEAL_PARTIES))
    type = models.CharField(max_length=20, choices=choices(APPEAL_TYPES))
    grounds = models.TextField(max_length=20_000)
    attachments = models.JSONField(default=list, blank=True, help_text="See ledger.record.files.")

    @property
    def last_step(self) -> "AppealStep | None":
        return max(self.steps.all(), key=lambda step: step.seq, default=None)

    @property
    def state(self) -> str:
        step = self.last_step
        return step.outcome if step else "filed"

    @property
    def is_open(self) -> bool:
        return self.state in ("filed", AppealStep.Outcome.ADMITTED)


class AppealStep(Record):
    class Outcome(models.TextChoices):
        ADMITTED = "admitted"
        REFUSED = "refused"
        WITHDRAWN = "withdrawn"
        REVISED = "revised", "Result revised"
        CONFIRMED = "confirmed", "Result confirmed"
        LAPSED = "lapsed", "Lapsed: the answer was excluded"

    appeal = models.ForeignKey(Appeal, models.PROTECT, related_name="steps")
    outcome = models.CharField(max_length=10, choices=Outcome)
    reason = models.TextField(max_length=4000, blank=True)
    results = models.JSONField(default=list, blank=True, help_text="Those that the ruling gave.")
    removed = models.JSONField(
        default=list, blank=True, help_text="The claims whose results the ruling withdrew."
    )

    class Meta(Record.Meta):
        ordering = ["seq"]
