"""Making a stage's seats, and putting people in and out of them."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from adjudication.models import Draft, Involvement, Notice, Round, Seat, Stage
from adjudication.workflow import draws
from adjudication.workflow.stages import (
    STAGES,
)
from ledger.db.prepared import prepared
from ledger.db.writing import insert, maker, update
from ledger.models import Audit, Item, Member, Policy, Purpose, Staffing

# People are called back to a reserved seat by a notice, so it waits longer than a lease.
RESERVED_FOR = timedelta(days=7)
SPOT_CHECKS = (Purpose.GOLD, Purpose.REPEAT)
# The `Involvement` part that a spot check gives. It bars nobody from any seat.
CHECKED = "spot_check"


def primary_language(tag: str) -> str:
    return tag.replace("_", "-").partition("-")[0].lower()


def new(round: Round, item_ids: Iterable[str], position: int = 1, qualification: str = "") -> Seat:
    """An unsaved seat at the round's present stage."""
    return maker(Seat)(
        audit_id=round.audit_id,
        answer_id=round.answer_id,
        round=round,
        stage=round.stage,
        position=position,
        item_ids=list(item_ids),
        rank=round.answer.progress.rank,
        language=primary_language(round.answer.language),
        qualification=qualification,
        waivers=round.waivers,
    )


def load(audit: Audit, seat_id: UUID) -> Seat:
    """A seat as it is now, with all that working in it needs."""
    seat = _with_its_work(audit.id, seat_id)[0]
    seat.round.audit = seat.round.answer.audit = audit
    return seat


@prepared
def _with_its_work(audit_id: UUID, seat_id: UUID) -> QuerySet[Seat]:
    seats = Seat.objects.filter(pk=seat_id, audit_id=audit_id)
    return seats.select_related(
        "round__policy", "round__pack", "round__answer__progress__claim_set"
    )


def with_round(seat_id: UUID) -> Seat:
    """A seat as it is now, without its work."""
    return _seat(seat_id)[0]


@prepared
def _seat(seat_id: UUID) -> QuerySet[Seat]:
    return Seat.objects.filter(pk=seat_id).select_related("round")


def for_extraction(round: Round) -> list[Seat]:
    audit, rank = round.audit, round.answer.progress.rank
    may_double = round.number == 1 and audit.staffing == Staffing.TEAM
    if may_double and draws.drawn(audit, round.policy.double_extraction, "extraction", rank):
        return [new(round, []), new(round, [], position=2)]
    return [new(round, [])]


def for_decision(round: Round) -> list[Seat]:
    first = new(round, round.item_ids)
    if round.audit.staffing == Staffing.SOLO or round.purpose != Purpose.LIVE:
        return [first]
    twice = [str(item.id) for item in round.items() if _reviewed_twice(round, item)]
    return [first, new(round, twice, position=2)] if twice else [first]


def may_have_partner(audit: Audit, stage: str) -> bool:
    """Whether a round of the audit may have been given a pair of seats at the stage."""
    if stage == Stage.EXTRACTION:
        return Policy.objects.filter(audit=audit, double_extraction__gt=0).exists()
    return STAGES[stage].optional_seats == "second"


def _reviewed_twice(round: Round, item: Item) -> bool:
    if item.claim is None or item.claim.risk != "low":
        return True
    return draws.drawn(round.audit, round.policy.low_risk_sample, "second review", item.rank)


def lease_end(seat: Seat) -> datetime:
    lease = timedelta(minutes=seat.round.policy.lease_minutes)
    start = seat.aside_until if seat.aside_until and seat.is_set_aside else timezone.now()
    return start + (RESERVED_FOR if STAGES[seat.stage].is_reserved else lease)


def occupy(seat: Seat, member: Member, *, is_blind: bool = True) -> None:
    """Seat the member, with whatever they typed earlier for this stage of the round."""
    seat.state, seat.holder, seat.is_blind = Seat.State.HELD, member, is_blind
    seat.aside_until, seat.taken_at = None, timezone.now()
    seat.lease_until = lease_end(seat)
    if seat._state.adding:
        insert([seat])
    else:
        update([seat], "state", "holder", "is_blind", "lease_until", "aside_until", "taken_at")
    part = CHECKED if seat.round.purpose in SPOT_CHECKS else seat.stage
    insert([Involvement(member=member, answer_id=seat.answer_id, round=seat.round, part=part)])
    # Sorted in Python: with ORDER BY, SQLite would scan all of the member's drafts.
    earlier = sorted(_drafts(member.id, seat.round_id, seat.stage), key=lambda one: one.saved_at)
    if not any(draft.seat_id == seat.id for draft in earlier):
        insert([Draft(seat=seat, member=member, content=earlier[-1].content if earlier else {})])


@prepared
def _drafts(member_id: UUID, round_id: UUID, stage: str) -> QuerySet[Draft]:
    # A submitted draft is not reused: a dispute that returns to its senior opens blank.
    alike = Seat.objects.filter(round=round_id, stage=stage)
    alike = alike.exclude(holder=member_id, state=Seat.State.DONE)
    return Draft.objects.filter(member=member_id, seat__in=alike)


def vacate(seat: Seat) -> None:
    """Return a seat to the queue, or drop it if it was reserved for its holder."""
    is_personal = STAGES[seat.stage].is_reserved or seat.round.purpose in SPOT_CHECKS
    seat.state = Seat.State.VOID if is_personal else Seat.State.OPEN
    seat.holder, seat.lease_until = None, None
    seat.save()


def void(seats: Sequence[Seat]) -> None:
    for seat in seats:
        if seat.state == Seat.State.HELD and seat.holder:
            Notice.objects.create(member=seat.holder, kind=Notice.Kind.RELEASED)
        seat.state = Seat.State.VOID
        seat.save()


def pending(round: Round) -> list[Seat]:
    found = _pending(round.id)
    for seat in found:
        seat.round = round
    return found


@prepared
def _pending(round_id: UUID) -> QuerySet[Seat]:
    return Seat.objects.filter(round=round_id, state__in=Seat.PENDING)


def last_done(round: Round, stage: Stage) -> Seat:
    return round.seats.filter(stage=stage, state=Seat.State.DONE).latest("finished_at")
