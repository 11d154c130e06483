"""Showing an answer's phase and place in a list without giving away an outcome or a hidden check.

A gold or repeat case is finished, while a live review's answer is not, and it comes out of the
queue's order.
"""

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.expressions import Combinable

from adjudication.blinding import access
from adjudication.models import Seat, Stage
from ledger.models import Member, Policy, Progress, Role

# A rank is a large random number, so its remainder says nothing of its place in the queue.
_PRIME = 1_000_003
# The one count of all the answers that have reached review, for somebody who gets hidden checks.
REVIEW = "review"
BEFORE_REVIEW = (Progress.Phase.EXTRACTION, Progress.Phase.MATCHING)


def _may_get_one(member: Member) -> bool:
    return member.has(Role.ADJUDICATOR) and not access.is_looking(member)


def shown_phase(member: Member, actual: str) -> str:
    """Whether an answer is in dispute or finished would tell how its reviews came out."""
    is_reviewed = actual in (Progress.Phase.RESOLUTION, Progress.Phase.FINISHED)
    return "reviewed" if is_reviewed and not access.knows_outcomes(member) else actual


def listed_phase(member: Member, actual: str) -> str:
    """To a reviewer, every answer that has reached review is alike."""
    is_veiled = actual == Progress.Phase.DECISION and _may_get_one(member)
    return shown_phase(member, Progress.Phase.FINISHED if is_veiled else actual)


def veils_counts(member: Member) -> bool:
    """A live review can move its answer to another phase, and a check never does.

    So the counts by phase would tell the two apart, also after the checks are turned off.
    """
    with_checks = Policy.objects.filter(Q(gold_rate__gt=0) | Q(repeat_rate__gt=0))
    return _may_get_one(member) and with_checks.filter(audit=member.audit).exists()


def back_from_review(member: Member) -> QuerySet[Progress]:
    """The answers that have reached review, and are being extracted or matched again."""
    reviews = Seat.objects.filter(answer=OuterRef("answer"), stage=Stage.DECISION)
    return Progress.objects.filter(
        Exists(reviews), audit=member.audit, phase__in=BEFORE_REVIEW, claim_set__isnull=False
    )


def listed_order(member: Member, rank: str) -> list[Combinable | str]:
    """`rank` is the path to the answer's rank."""
    return [F(rank) % _PRIME, rank] if _may_get_one(member) else [rank]
