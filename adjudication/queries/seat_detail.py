"""A seat as its holder is sent it: its state, their draft and the work."""

from typing import Annotated, TypedDict
from uuid import UUID

from adjudication.models import Draft, Seat, Stage
from adjudication.queries.schema import JSONObject, Timestamp, doc
from adjudication.queries.seat_work import SeatWork, WorkDict
from ledger.models import Member

STATES = ("held", "amendable", "done", "lost")


class SeatDict(TypedDict):
    id: UUID
    audit: str
    stage: Annotated[str, doc(choices=Stage.values)]
    state: Annotated[str, doc(choices=STATES)]
    lease_until: Timestamp | None


class DraftDict(TypedDict):
    revision: int
    content: JSONObject
    kept: Annotated[list[JSONObject], doc("What you sent too late, newest last.")]


class PackageDict(SeatDict):
    draft: DraftDict
    work: Annotated[WorkDict | None, doc("Null once the seat is done or lost.")]


def may_amend(member: Member, seat: Seat) -> bool:
    """Until the other review is in, when each reviewer's is shown to the other."""
    is_own = seat.holder_id == member.id and seat.state == Seat.State.DONE
    is_blind = not member.is_looking or not seat.is_blind
    return is_own and is_blind and seat.stage == seat.round.stage == Stage.DECISION


def state(member: Member, seat: Seat) -> str:
    """One of held, amendable, done and lost. Who has a lost seat now is not theirs to know."""
    if seat.holder_id != member.id or seat.state == Seat.State.VOID:
        return "lost"
    return "amendable" if may_amend(member, seat) else seat.state


def is_workable(member: Member, seat: Seat) -> bool:
    return state(member, seat) in ("held", "amendable")


def summary(member: Member, seat: Seat) -> SeatDict:
    now = state(member, seat)
    return {
        "id": seat.id,
        "audit": member.audit.slug,
        "stage": seat.stage,
        "state": now,
        "lease_until": seat.lease_until if now == "held" else None,
    }


def detail(member: Member, seat: Seat, work: SeatWork | None = None) -> PackageDict:
    """Give the seat's `work` to share what it reads with other queries."""
    draft = Draft.of(member, seat)
    return {
        **summary(member, seat),
        "draft": {"content": draft.content, "revision": draft.revision, "kept": draft.kept},
        "work": (work or SeatWork(member, seat)).describe() if is_workable(member, seat) else None,
    }
