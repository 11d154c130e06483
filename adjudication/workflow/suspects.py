"""Narrowing a queue to the seats that might be blocked, without reading the rest of it.

Seats of one kind (stage, language and qualification) differ to the rules only in who has had a
part in their answers. So a member who may take that kind can take all of it, but for the answers
in which they have a part that bars them. Those answers are found from an index, and are few.
Where no such member is found, every seat of the kind is a suspect.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet

from adjudication.models import Involvement, Round, Seat
from adjudication.workflow import eligibility, seats
from adjudication.workflow.conditions import all_of, where
from adjudication.workflow.presence import Team
from adjudication.workflow.rules import RULES
from adjudication.workflow.stages import STAGES
from ledger.models import Audit, Member

KIND = ("stage", "language", "qualification")
# A member who is barred from more answers than this narrows nothing.
MOST_BARRED = 1000


class Suspects(NamedTuple):
    """Open seats of one kind. Nobody but `members` could take any of them."""

    stage: str
    condition: Q
    members: Sequence[Member]


def find(audit: Audit, team: Team) -> Iterator[Suspects]:
    """Every open seat that nobody can take is among these."""
    barred_from = cache(lambda member, stage: _barred_from(member, stage, team))
    for sample in _one_of_each_kind(eligibility.unheld(audit.id)):
        stage, kind = sample.stage, Q(**{name: getattr(sample, name) for name in KIND})
        # One of a round's two seats being taken bars one person, so it takes two to rule that out.
        needed = 2 if seats.may_have_partner(audit, stage) else 1
        able, barred = list[Member](), list[set[UUID]]()
        for member in (one for one in team.members if _may_take_kind(one, sample)):
            able.append(member)
            if (answers := barred_from(member, stage)) is not None:
                barred.append(answers)
            if len(barred) == needed:
                break
        if len(barred) < needed:
            yield Suspects(stage, kind, able)
        elif ids := _seats_of(set[UUID]().union(*barred), kind):
            yield Suspects(stage, Q(pk__in=ids), team.members)


def _one_of_each_kind(waiting: QuerySet[Seat]) -> Iterator[Seat]:
    """By stepping through the index of open seats, where `DISTINCT` would read all of it."""
    in_order = waiting.order_by(*KIND).only(*KIND)
    seat = in_order.first()
    while seat:
        yield seat
        steps = (in_order.filter(later).first() for later in _later_kinds(seat))
        seat = next(filter(None, steps), None)


def _later_kinds(seat: Seat) -> list[Q]:
    """The nearest first. One condition that joined them with OR could not use the index."""
    return [
        Q(stage=seat.stage, language=seat.language, qualification__gt=seat.qualification),
        Q(stage=seat.stage, language__gt=seat.language),
        Q(stage__gt=seat.stage),
    ]


def _may_take_kind(member: Member, sample: Seat) -> bool:
    if not member.has(*STAGES[sample.stage].roles):
        return False
    allowed = all_of(rule.allows(member, sample.stage) for rule in RULES if rule.is_by_kind)
    return where(Seat.objects.filter(pk=sample.pk), allowed).exists()


def _barred_from(member: Member, stage: str, team: Team) -> set[UUID] | None:
    """The answers whose seats the member might not take, or None if they cannot be listed."""
    if team.may_yet_come(member) is not True:
        return None
    parts: set[str] = set()
    for rule in (rule for rule in RULES if not rule.is_by_kind):
        if (allowed := rule.allows(member, stage)) is True:
            continue
        if allowed is False or rule.barring_parts is None:
            return None
        parts.update(rule.barring_parts(stage))
    involved = Involvement.objects.filter(member=member, part__in=parts)
    answers = involved.values_list("answer", flat=True)[: MOST_BARRED + 1]
    return set(answers) if len(answers) <= MOST_BARRED else None


def _seats_of(answers: set[UUID], kind: Q) -> list[UUID]:
    rounds = Round.objects.filter(answer__in=answers)
    waiting = Seat.objects.filter(kind, round__in=rounds, state=Seat.State.OPEN)
    return list(waiting.values_list("pk", flat=True))
