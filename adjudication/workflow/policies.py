"""Applying a new version of the review policy to the work that is under way."""

from django.db.models import Exists, OuterRef, Q

from adjudication.models import Round, Seat, Stage
from adjudication.workflow import seats
from ledger.db.writing import insert
from ledger.models import Policy

# Once its reviews are open a round keeps its version, so that no decision can steer the rules.
BEFORE_REVIEW = (Stage.EXTRACTION, Stage.CHOICE, Stage.MATCHING)


def apply(policy: Policy, before: Policy) -> None:
    """Put the rounds that have not reached their reviews under `policy`."""
    Round.objects.filter(audit=policy.audit, stage__in=BEFORE_REVIEW).update(policy=policy)
    if policy.double_extraction > before.double_extraction:
        _draw_second_extractions(policy)


def _draw_second_extractions(policy: Policy) -> None:
    """Draw among the answers that nobody has begun. One that was drawn before stays drawn."""
    begun_or_drawn = Seat.objects.filter(
        Q(state__in=[Seat.State.HELD, Seat.State.DONE]) | Q(position=2), round=OuterRef("pk")
    )
    waiting = policy.audit.rounds.filter(~Exists(begun_or_drawn), number=1, stage=Stage.EXTRACTION)
    rounds = waiting.select_related("answer__progress", "policy").defer(
        "answer__prompt", "answer__text", "answer__reasoning"
    )
    insert([seat for round in rounds for seat in seats.for_extraction(round)[1:]])
