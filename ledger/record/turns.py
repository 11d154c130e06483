"""Long work is written in short transactions, so that nobody waits long for the lock."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import connection

from ledger.db import sqlite_lock
from ledger.record import chain


@contextmanager
def turn(audit_id: UUID) -> Iterator[None]:
    """One transaction under the audit's lock, behind those who are already waiting.

    Keep it to about a tenth of a second. PostgreSQL queues its waiters by itself.
    """
    sqlite_lock.give_way(connection)
    with chain.locked(audit_id):
        yield
