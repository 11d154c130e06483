"""Matches, each person's decisions, and the results that they lead to."""

from django.db import models

from ledger.models.answers import Answer
from ledger.models.claims import Claim
from ledger.models.governance import Guidelines, Policy
from ledger.models.packs import Pack
from ledger.models.records import Record
from standards.protocol.claims import MATCH_OUTCOMES
from standards.protocol.terms import choices

MATCHED_AS_GAP = models.Q(outcome="gap")
JUDGED_A_GAP = models.Q(value__F="F-7")


class Purpose(models.TextChoices):
    LIVE = "live"
    GOLD = "gold"
    REPEAT = "repeat"
    APPEAL = "appeal"


class Match(Record):
    """Where the pack speaks of a claim, and which citations bear on it. No opinion on truth."""

    claim = models.ForeignKey(Claim, models.PROTECT, related_name="matches")
    round = models.PositiveIntegerField()
    pack = models.ForeignKey(Pack, models.PROTECT, related_name="+", db_index=False)
    outcome = models.CharField(max_length=12, choices=choices(MATCH_OUTCOMES))
    facts = models.JSONField(default=list, help_text="Fact ids.")
    citations = models.JSONField(default=list, help_text="Each has a citation and its relation.")
    unrelated_citations = models.JSONField(
        default=list, help_text="Those that the mapper said are not meant for the claim."
    )
    reused_from = models.ForeignKey(
        "self",
        models.PROTECT,
        null=True,
        related_name="+",
        db_index=False,
        help_text="The match in another answer that its author took over.",
    )

    class Meta(Record.Meta):
        indexes = [
            *Record.Meta.indexes,
            models.Index(fields=["audit"], condition=MATCHED_AS_GAP, name="gap_matches"),
        ]


class Decision(Record):
    """One person's decision on one item. `standards.protocol.items` gives the value's shape."""

    class Step(models.TextChoices):
        INDEPENDENT = "independent", "Independent review"
        EXPERT = "expert", "Expert review"
        RECONCILIATION = "reconciliation"
        SENIOR = "senior", "Senior's decision"
        LEFT_OPEN = "left_open", "Left unresolved"
        APPEAL_REVIEW = "appeal_review", "Blind review on appeal"
        APPEAL_RULING = "appeal_ruling", "Ruling on appeal"
        CARRIED = "carried", "Taken from an earlier audit"

    answer = models.ForeignKey(Answer, models.PROTECT, related_name="decisions")
    item = models.ForeignKey("ledger.Item", models.PROTECT, related_name="decisions")
    kind = models.CharField(max_length=15)
    round = models.PositiveIntegerField()
    purpose = models.CharField(max_length=6, choices=Purpose)
    step = models.CharField(max_length=15, choices=Step)
    position = models.PositiveSmallIntegerField(help_text="1 for Reviewer 1, and so on.")
    capacities = models.JSONField(default=list, help_text="Those of §77 that the author acted in.")
    expertise = models.CharField(max_length=20, blank=True, help_text="The domain, for an expert.")
    is_blind = models.BooleanField(default=True)
    pack = models.ForeignKey(Pack, models.PROTECT, related_name="+", db_index=False)
    policy = models.ForeignKey(Policy, models.PROTECT, related_name="+", db_index=False)
    guidelines = models.ForeignKey(
        Guidelines, models.PROTECT, null=True, related_name="+", db_index=False
    )

    value = models.JSONField(null=True)
    labels = models.JSONField(default=list)
    facts = models.JSONField(default=list, help_text="The ids of the facts that it rests on.")
    citations = models.JSONField(default=list)
    reason = models.TextField(blank=True)
    used_defaults = models.BooleanField(
        default=False, help_text="The unremarkable codes were set with one key."
    )
    confirmed_together = models.BooleanField(
        default=False, help_text="It was shown with others, and one key confirmed them all."
    )
    verdict = models.JSONField(
        default=dict, help_text="The verdict engine's request and reply, and the sources' stances."
    )
    reused_from = models.ForeignKey(
        "self",
        models.PROTECT,
        null=True,
        related_name="+",
        db_index=False,
        help_text="The decision in another answer that its author took over.",
    )
    amends = models.OneToOneField("self", models.PROTECT, null=True, related_name="amendment")
    amendment_reason = models.TextField(blank=True)

    class Meta(Record.Meta):
        indexes = [
            *Record.Meta.indexes,
            models.Index(fields=["audit"], condition=JUDGED_A_GAP, name="gap_decisions"),
            # For feedback. The condition keeps SQLite from choosing it for any other query.
            models.Index(
                fields=["author", "item"],
                condition=~models.Q(step="left_open"),
                name="decisions_by_author",
            ),
        ]


class Result(Record):
    """A final decision on an item. A later version replaces it; neither is ever erased (N78)."""

    class Basis(models.TextChoices):
        SINGLE = "single", "Single review"
        AGREEMENT = "agreement"
        RECONCILIATION = "reconciliation"
        SENIOR = "senior", "Senior's decision"
        UNRESOLVED = "unresolved", "Left unresolved"
        CARRIED = "carried", "Taken from an earlier audit"
        APPEAL = "appeal"

    answer = models.ForeignKey(Answer, models.PROTECT, related_name="results")
    item = models.ForeignKey("ledger.Item", models.PROTECT, related_name="results", db_index=False)
    version = models.PositiveIntegerField()
    basis = models.CharField(max_length=15, choices=Basis)
    decision = models.OneToOneField(Decision, models.PROTECT, related_name="result")
    match = models.ForeignKey(Match, models.PROTECT, null=True, related_name="+", db_index=False)
    category = models.CharField(max_length=20, blank=True, help_text="For claims only.")
    considered = models.JSONField(default=list, help_text="The decisions that led to it.")
    overruled = models.JSONField(default=list, help_text="Those of them that it goes against.")
    differences = models.JSONField(default=list, help_text="Where they differed, harmlessly too.")
    is_revised = models.BooleanField(default=False, help_text="It, or one before it, was a change.")
    appealable_until = models.DateTimeField()

    class Meta(Record.Meta):
        constraints = [
            models.UniqueConstraint(fields=["item", "version"], name="one_result_a_version")
        ]


class Dissent(Record):
    """A reviewer's stated objection to a result (§86)."""

    result = models.ForeignKey(Result, models.PROTECT, related_name="dissents")
    text = models.TextField(max_length=4000)


class Reopening(Record):
    """An item goes to a new round. Its result, if it has one, is suspended meanwhile."""

    class Cause(models.TextChoices):
        PACK = "pack", "The Truth Pack was corrected"
        ANSWER = "answer", "The answer's prompt, date, market or language was corrected"
        CONFLICT = "conflict", "Work on it was set aside for a conflict of interest"
        CORRECTION = "correction", "The claim set was corrected"
        UNREVIEWED = "unreviewed", "Its round ended with no decision on it"
        CONSISTENCY = "consistency", "The same claim had a different result elsewhere"

    item = models.ForeignKey("ledger.Item", models.PROTECT, related_name="reopenings")
    cause = models.CharField(max_length=12, choices=Cause)
    round = models.PositiveIntegerField()


class Comparison(Record):
    """A senior's word on results that differ on the same claim: why they do, or which to reopen."""

    results = models.JSONField(help_text="The ids of the results that were compared.")
    reopened = models.JSONField(default=list, help_text="Of those. With none, they all stand.")
    reason = models.TextField(max_length=2000)


class SetAside(Record):
    """A decision or a match that no longer counts, because its author has a conflict (N63)."""

    decision = models.OneToOneField(Decision, models.PROTECT, null=True, related_name="set_aside")
    match = models.OneToOneField(Match, models.PROTECT, null=True, related_name="set_aside")
