"""What vouches for the reviewers: gold cases, calibration, and an outside attestation."""

from django.db import models

from ledger.models.answers import Answer
from ledger.models.audits import Member
from ledger.models.records import Record
from standards.protocol.calibration import passes


class GoldApproval(Record):
    """One person's approval or rejection of a gold answer's results. A case needs two (§94)."""

    class Use(models.TextChoices):
        CALIBRATION = "calibration", "For calibration sets"
        HIDDEN = "hidden", "To hide in the queue"
        REJECTED = "rejected", "Not fit to be a standard"

    answer = models.ForeignKey(Answer, models.PROTECT, related_name="gold_approvals")
    use = models.CharField(max_length=12, choices=Use)
    results = models.JSONField(help_text="The ids of the results that it speaks of.")
    reason = models.TextField(max_length=2000, blank=True)


class Calibration(Record):
    """One finished calibration set."""

    member = models.ForeignKey(Member, models.PROTECT, related_name="calibrations")
    protocol = models.TextField()
    cases = models.JSONField(help_text="Each has an answer, and the round in which it was taken.")
    correct = models.PositiveIntegerField()
    total = models.PositiveIntegerField()
    threshold = models.PositiveSmallIntegerField()
    is_blind = models.BooleanField(help_text="False if the member had seen the cases before.")

    @property
    def passed(self) -> bool:
        return passes(self.correct, self.total, self.threshold)


class Attestation(Record):
    """An outside body's statement that it replicated and audited the adjudication (§110, AQ-5)."""

    attested_by = models.CharField(max_length=200, help_text="The outside body or person.")
    attested_on = models.DateField()
    replication = models.TextField(
        max_length=4000, help_text="What they adjudicated again, and what they found."
    )
    outside_audit = models.TextField(
        max_length=4000, help_text="What they examined, and what they concluded."
    )
    reference = models.CharField(
        max_length=500, help_text="Where their report can be had: a link, a DOI or a file's hash."
    )


class Retraction(Record):
    """An attestation no longer counts."""

    attestation = models.OneToOneField(Attestation, models.PROTECT, related_name="retraction")
    reason = models.TextField(max_length=2000)
