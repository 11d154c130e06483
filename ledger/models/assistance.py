"""An audit's use of a model (§97)."""

from django.db import models

from ledger.models.answers import Answer
from ledger.models.audits import Audit
from ledger.models.records import Record


class Assistance(Record):
    """What the owner lets one named model do. The latest row holds."""

    model = models.TextField(blank=True)
    drafts_claims = models.BooleanField(default=False)
    suggests_verdicts = models.BooleanField(default=False)

    @classmethod
    def current(cls, audit: Audit) -> "Assistance":
        return cls.objects.filter(audit=audit).order_by("seq").last() or cls()

    @property
    def is_on(self) -> bool:
        return self.drafts_claims or self.suggests_verdicts


class Drafting(Record):
    """A model read an answer. The drafts that were kept are its suggestions."""

    answer = models.OneToOneField(Answer, models.PROTECT, related_name="drafting")
    model = models.TextField()
    prompt_version = models.TextField()
    discarded = models.PositiveIntegerField(help_text="An unusable reply counts as one.")
