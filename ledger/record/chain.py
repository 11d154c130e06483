"""The one way to write to the record: under the audit's lock, together with an event."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from ledger.db import patience
from ledger.db.prepared import first, prepared
from ledger.db.writing import insert
from ledger.models import Event, Member, Record
from standards.manifest.chain import GENESIS, event_hash, record_hash
from standards.protocol import RULES_VERSION

# A large import becomes several events, so that no reader of the chain needs much memory.
RECORDS_PER_EVENT = 1000


def lock(audit_id: UUID) -> None:
    """Wait to be the audit's only writer, until the transaction ends.

    SQLite's IMMEDIATE transactions already do that. On PostgreSQL, locking the last event would
    not: a waiter would wake up holding a row that is no longer the last.
    """
    if not connection.in_atomic_block:
        raise RuntimeError("The record is written inside a transaction.")
    if connection.vendor == "postgresql":
        _lock_on_postgresql(audit_id.int >> 65)


@contextmanager
def locked(audit_id: UUID) -> Iterator[None]:
    """A transaction that holds the audit's lock."""
    with transaction.atomic():
        lock(audit_id)
        yield


def _lock_on_postgresql(key: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [key])
        if cursor.fetchone()[0]:
            return
        with patience.waiting_for(key) as wait:
            if wait.is_limited:
                # For this transaction alone, so that it holds through a pooler. Zero is no limit.
                timeout = str(max(1, round(wait.seconds_left * 1000)))
                cursor.execute("SELECT set_config('lock_timeout', %s, true)", [timeout])
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [key])
        cursor.execute("SET LOCAL lock_timeout TO DEFAULT")


def head(audit_id: UUID) -> tuple[int, str]:
    """The number and hash of the audit's last event."""
    return first(_head(audit_id)) or (0, GENESIS)


@prepared
def _head(audit_id: UUID) -> QuerySet[Event, tuple[int, str]]:
    return Event.objects.filter(audit_id=audit_id).order_by("-seq").values_list("seq", "hash")[:1]


def record(actor: Member, action: str, rows: Sequence[Record] = (), /, **details: Any) -> None:
    """Store the rows and append the event that vouches for them. The caller holds `lock`."""
    for start in range(0, max(len(rows), 1), RECORDS_PER_EVENT):
        _append(actor, action, rows[start : start + RECORDS_PER_EVENT], details)


def _append(actor: Member, action: str, rows: Sequence[Record], details: dict[str, Any]) -> None:
    last, previous = head(actor.audit_id)
    event = Event(
        audit_id=actor.audit_id,
        seq=last + 1,
        at=timezone.now(),
        actor=actor,
        action=action,
        details=details,
        rules=RULES_VERSION,
        previous=previous,
    )
    by_model: dict[type[Record], list[Record]] = defaultdict(list)
    for row in rows:
        row.audit_id, row.author_id = actor.audit_id, actor.id
        row.seq, row.created_at = event.seq, event.at
        by_model[type(row)].append(row)
    for batch in by_model.values():
        insert(batch)
    event.records = [[row.record_kind, str(row.id), record_hash(row.as_json())] for row in rows]
    event.hash = event_hash(event.as_json())
    insert([event])
