"""How many seats each member has finished at each stage. Callers decide who may see the counts.

A finished seat keeps its stage, holder and time. So a large audit has a stored count up to some
time, and only the seats that were finished since are read.
"""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Count, Min, QuerySet
from django.utils import timezone

from adjudication.models import Seat, Summary
from ledger.models import Member

NAME = "finished"
# A seat is stamped before its transaction commits.
SETTLED_AFTER = timedelta(minutes=1)
_BEGINNING = datetime(2000, 1, 1, tzinfo=UTC).isoformat()


class Finished(NamedTuple):
    stage: str
    holder: UUID
    seats: int
    first_at: datetime


def current(audit_id: UUID) -> list[Finished]:
    """A stage and holder may have two rows, which add up."""
    until, rows = _stored(audit_id)
    earlier = (
        Finished(stage, UUID(holder), seats, datetime.fromisoformat(first_at))
        for stage, holder, seats, first_at in rows
    )
    return [*earlier, *_counted(_of(audit_id).filter(finished_at__gt=until))]


def to_store(audit_id: UUID) -> dict[str, Any]:
    until = timezone.now() - SETTLED_AFTER
    rows = _counted(_of(audit_id).filter(finished_at__lte=until))
    return {
        "until": until.isoformat(),
        "counts": [[one.stage, str(one.holder), one.seats, str(one.first_at)] for one in rows],
    }


def is_behind(audit_id: UUID, most: int) -> bool:
    """Whether more than so many seats could be added to the stored count."""
    until, settled = _stored(audit_id)[0], timezone.now() - SETTLED_AFTER
    return _of(audit_id).filter(finished_at__gt=until, finished_at__lte=settled)[most:].exists()


def _stored(audit_id: UUID) -> tuple[str, list[Any]]:
    stored = Summary.objects.filter(audit=audit_id, name=NAME).first()
    return (stored.content["until"], stored.content["counts"]) if stored else (_BEGINNING, [])


def _of(audit_id: UUID) -> QuerySet[Seat]:
    # By holder, since that index leads straight to a time.
    members = Member.objects.filter(audit=audit_id).values_list("pk", flat=True)
    return Seat.objects.filter(holder__in=list(members))


def _counted(seats: QuerySet[Seat]) -> Iterator[Finished]:
    rows = seats.values_list("stage", "holder").annotate(n=Count("*"), at=Min("finished_at"))
    return (Finished(*row) for row in rows.order_by())
