"""The current state of each answer and item: mutable rows that point into the record."""

import uuid

from django.db import models
from django.utils import timezone

from ledger.models.answers import Answer
from ledger.models.audits import Audit
from ledger.models.claims import Claim, ClaimSet
from ledger.models.decisions import Match, Result
from standards.protocol import items, results
from standards.sameness import KEY_LENGTH


class Progress(models.Model):
    class Phase(models.TextChoices):
        EXTRACTION = "extraction"
        MATCHING = "matching"
        DECISION = "decision"
        RESOLUTION = "resolution"
        FINISHED = "finished"
        EXCLUDED = "excluded"

    answer = models.OneToOneField(Answer, models.PROTECT, primary_key=True, related_name="progress")
    audit = models.ForeignKey(Audit, models.PROTECT, related_name="+", db_index=False)
    phase = models.CharField(max_length=10, choices=Phase, default=Phase.EXTRACTION)
    claim_set = models.ForeignKey(ClaimSet, models.PROTECT, null=True, related_name="+")
    # A shuffled place in lists and queues, because a file's order often follows the engine.
    rank = models.BigIntegerField()

    class Meta:
        indexes = [models.Index(fields=["audit", "rank"]), models.Index(fields=["audit", "phase"])]


class Item(models.Model):
    """What gets a result: a claim, whose id it shares, or an aspect of the whole answer."""

    class State(models.TextChoices):
        PENDING = "pending"
        DECIDED = "decided"
        SUSPENDED = "suspended"
        UNDER_APPEAL = "under_appeal", "Under appeal"
        WITHDRAWN = "withdrawn"

    id = models.UUIDField(primary_key=True, editable=False)
    audit = models.ForeignKey(Audit, models.PROTECT, related_name="items", db_index=False)
    answer = models.ForeignKey(Answer, models.PROTECT, related_name="items")
    kind = models.CharField(max_length=15, choices=[(kind, kind) for kind in items.KINDS])
    claim = models.OneToOneField(Claim, models.PROTECT, null=True, related_name="item")
    # The answer's rank plus the item's place in it: one index then orders the whole ledger.
    rank = models.BigIntegerField()
    state = models.CharField(max_length=12, choices=State, default=State.PENDING)
    match = models.ForeignKey(Match, models.PROTECT, null=True, related_name="+", db_index=False)
    result = models.OneToOneField(Result, models.PROTECT, null=True, related_name="current_for")
    # Shared by claims that are the same: `standards.sameness.key` of its wording.
    wording_key = models.CharField(max_length=KEY_LENGTH, blank=True)

    class Meta:
        ordering = ["rank"]
        indexes = [
            models.Index(fields=["audit", "rank"]),
            models.Index(fields=["audit", "state", "rank"]),
            models.Index(fields=["audit", "wording_key"]),
        ]

    @staticmethod
    def id_for(answer: Answer, kind: str) -> uuid.UUID:
        """The id of an answer's behaviours, omissions or responsiveness."""
        return uuid.uuid5(answer.id, kind)

    @property
    def status(self) -> str | None:
        """The status of §104; None while it has no result, and once it is withdrawn."""
        if self.result is None or self.state == self.State.WITHDRAWN:
            return None
        return results.status(
            suspended=self.state == self.State.SUSPENDED,
            under_appeal=self.state == self.State.UNDER_APPEAL,
            revised=self.result.is_revised,
            window_open=timezone.now() < self.result.appealable_until,
        )
