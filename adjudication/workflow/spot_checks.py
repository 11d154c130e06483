"""Hidden gold and repeat cases, put in front of a person's live reviews (§95).

A spot check is made at the moment that its one seat is taken, and that seat never returns to the
queue. So it cannot be a blockage, and nobody else's work depends on it.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet

from adjudication.models import Involvement, Round, Seat, SpotCheck, Stage
from adjudication.workflow import calibration_sets, draws, rounds, seats
from ledger.db.prepared import prepared
from ledger.models import Answer, Audit, Item, Member, Policy, Progress, Purpose
from ledger.quality import gold

CYCLE = 100
# The minimum number of reviews between an answer and its repeat.
REPEAT_GAP = 5
# The `Involvement` part of somebody due a repeat of the answer. It hides the result from them.
EARMARKED = "earmarked"


@dataclass(frozen=True)
class _Schedule:
    """Which of a person's reviews are preceded by a check.

    Each hundred has its own draw, since somebody may work out afterwards where the checks were.
    """

    audit: Audit
    rate: int
    label: tuple[str, int]

    def _places(self, cycle: int) -> frozenset[int]:
        # The first hundred keeps the draw of release 1.0, under which it may have begun.
        label = (*self.label, cycle) if cycle else self.label
        return draws.sample(self.audit, self.rate, CYCLE, *label)

    def is_due(self, turn: int) -> bool:
        cycle, rest = divmod(turn, CYCLE)
        return rest in self._places(cycle)

    def before(self, turn: int) -> int:
        cycles, rest = divmod(turn, CYCLE)
        places = self._places(cycles)
        return cycles * len(places) + sum(place < rest for place in places)


def _schedules(member: Member) -> dict[str, _Schedule]:
    if member.is_looking:
        return {}
    policy = Policy.current(member.audit)
    rates = {Purpose.GOLD: policy.gold_rate, Purpose.REPEAT: policy.repeat_rate}
    if not any(rates.values()):
        return {}
    earlier = member.audit.members.filter(joined_at__lt=member.joined_at)
    return {
        purpose: _Schedule(member.audit, rate, (purpose, earlier.count()))
        for purpose, rate in rates.items()
        if rate
    }


def may_come(member: Member) -> bool:
    return bool(_schedules(member))


def _live_reviews(member: Member) -> QuerySet[Seat]:
    done = Seat.objects.filter(holder=member, state=Seat.State.DONE, stage=Stage.DECISION)
    return done.filter(round__purpose=Purpose.LIVE)


def _given_at(member: Member, turn: int) -> set[str]:
    return set(member.spot_checks.filter(turn=turn).values_list("round__purpose", flat=True))


def in_front_of(member: Member, live: Seat) -> Seat | None:
    """The seat of a new spot check, if one is due before this live review and can be had."""
    schedules = _schedules(member) if live.stage == Stage.DECISION else {}
    if not schedules:
        return None
    turn = _live_reviews(member).count()
    given = _given_at(member, turn)
    for purpose, schedule in schedules.items():
        if schedule.is_due(turn) and purpose not in given:
            answer = _supply(member, purpose, turn).first()
            if answer:
                _earmarks(member).filter(answer=answer).delete()
                return begin(member, answer, purpose, turn=turn, imitates=live.round)
    if Purpose.REPEAT in schedules and schedules[Purpose.REPEAT].is_due(turn):
        Involvement.objects.create(member=member, answer_id=live.answer_id, part=EARMARKED)
    return None


def _earmarks(member: Member) -> QuerySet[Involvement]:
    return Involvement.objects.filter(member=member, part=EARMARKED)


def withheld(member: Member) -> QuerySet[Involvement]:
    """The earmarks that keep an answer's results from the member, while a repeat can come."""
    may_come = member.audit.closed_at is None and Policy.current(member.audit).repeat_rate
    return _earmarks(member) if may_come else Involvement.objects.none()


def _supply(member: Member, purpose: str, turn: int) -> QuerySet[Answer]:
    if purpose == Purpose.GOLD:
        return calibration_sets.unseen(member, calibration_sets.readable(member, gold.Use.HIDDEN))
    return _repeatable(member) if turn > REPEAT_GAP else Answer.objects.none()


def _repeatable(member: Member) -> QuerySet[Answer]:
    """The member's earmarked reviews, earliest first, on answers that were never reopened."""
    finished = _live_reviews(member).order_by("-finished_at").values_list("finished_at", flat=True)
    later = Round.objects.filter(answer=OuterRef("pk"), number__gt=1)
    return Answer.objects.filter(
        Exists(_earmarks(member).filter(answer=OuterRef("pk"))),
        ~Exists(later.exclude(purpose__in=seats.SPOT_CHECKS)),
        seats__in=_live_reviews(member).filter(finished_at__lte=finished[REPEAT_GAP]),
        progress__phase=Progress.Phase.FINISHED,
        seq__gt=member.looked_through,
        is_gold=False,
    ).order_by("seats__finished_at")


def begin(
    member: Member,
    answer: Answer,
    purpose: str,
    *,
    turn: int | None = None,
    imitates: Round | None = None,
) -> Seat:
    """Open a round over the whole answer. The caller puts the member in its seat at once."""
    round = rounds.create(answer, answer.items.exclude(state=Item.State.WITHDRAWN), purpose)
    SpotCheck.objects.create(round=round, member=member, turn=turn, imitates=imitates)
    rounds.enter(round, Stage.DECISION)
    return round.seats.get()


def end(actor: Member, round: Round) -> None:
    """Close a check whose seat is handed in or gone.

    A first review stays open to amendment until its partner is in. So a check does too, for as
    long as the live round behind it would, or else its state would give it away.
    """
    check = round.spot_check
    live = check.imitates
    is_first = live and live.stage == Stage.DECISION and len(seats.pending(live)) > 1
    if not (is_first and round.seats.filter(state=Seat.State.DONE).exists()):
        _close([check])
        calibration_sets.finish_if_done(actor, check.member)


def end_waits(member: Member) -> None:
    """Close the audit's checks whose live rounds have had both reviews by now."""
    _close(check for check in _overtaken(member.audit_id) if not seats.pending(check.round))


@prepared
def _overtaken(audit_id: UUID) -> QuerySet[SpotCheck]:
    waiting = SpotCheck.objects.filter(member__audit=audit_id, imitates__isnull=False)
    return waiting.exclude(imitates__stage=Stage.DECISION).select_related("round")


def _close(checks: Iterable[SpotCheck]) -> None:
    for check in checks:
        rounds.close(check.round)
        check.imitates = None
        check.save(update_fields=["imitates"])


def ahead(member: Member, reviews: int) -> int:
    """How many checks will come among the reviews that wait for the member.

    With these added, the count on their desk falls by one after a check, as after any review.
    """
    schedules = _schedules(member) if reviews else {}
    if not schedules:
        return 0
    turn = _live_reviews(member).count()
    live = reviews - member.spot_checks.filter(round__seats__state=Seat.State.HELD).count()
    given, expected = _given_at(member, turn), 0
    for purpose, schedule in schedules.items():
        first = max(turn + (purpose in given), REPEAT_GAP + 1 if purpose == Purpose.REPEAT else 0)
        due = max(schedule.before(turn + live) - schedule.before(first), 0)
        if purpose == Purpose.GOLD:
            due = min(due, _supply(member, purpose, turn).count())
        expected += due
    return expected
