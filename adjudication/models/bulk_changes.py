"""A change to many answers or facts, on its way into the record."""

import uuid

from django.db import models
from django.utils import timezone

from ledger.errors import Conflict
from ledger.models import Audit, Member


class BulkChange(models.Model):
    """Until it has begun it is nothing. From then on it is finished, unless a bug stops it."""

    class Subject(models.TextChoices):
        ANSWERS = "answers"
        FACTS = "facts"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    subject = models.CharField(max_length=10, choices=Subject, default=Subject.ANSWERS)
    audit = models.ForeignKey(Audit, models.PROTECT, related_name="+")
    member = models.ForeignKey(Member, models.PROTECT, related_name="+", db_index=False)
    key = models.UUIDField(null=True, help_text="Its upload or job, which makes it only once.")
    details = models.JSONField(default=dict, help_text="What all its parts share.")
    outcome = models.JSONField(default=dict)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField()
    has_begun = models.BooleanField(default=False)
    is_stopped = models.BooleanField(default=False, help_text="The rest could not be written.")
    changed_at = models.DateTimeField(default=timezone.now)

    @classmethod
    def unfinished(cls) -> models.QuerySet["BulkChange"]:
        return cls.objects.filter(has_begun=True, is_stopped=False, done__lt=models.F("total"))

    @classmethod
    def under_way(cls, audit_id: uuid.UUID, *subjects: str) -> "BulkChange | None":
        """An audit has at most one for each subject. With none named, any will do."""
        found = cls.unfinished().filter(audit_id=audit_id)
        return found.filter(subject__in=subjects or cls.Subject.values).first()

    @classmethod
    def require_none(cls, audit_id: uuid.UUID, *subjects: str) -> None:
        if change := cls.under_way(audit_id, *subjects):
            raise Conflict(f"{change.in_words} Try again when it has finished.")

    @property
    def in_words(self) -> str:
        if self.subject == self.Subject.FACTS:
            return f"Facts are being imported or locked: {self.done / self.total:.0%} are done."
        what = "A withdrawal" if "withdraws" in self.details else "An import or a correction"
        return f"{what} is being written: {self.done:,} of {self.total:,} answers are done."


class BulkPart(models.Model):
    """What one turn writes. That turn also deletes it, so it is written once."""

    change = models.ForeignKey(BulkChange, models.CASCADE, related_name="parts")
    kind = models.CharField(max_length=12)
    content = models.BinaryField(help_text="A JSON list, with an item for each answer.")
