"""Counts over all of an audit's answers that a page can afford, and that are always current.

A job stores a large audit's count up to some event. The answers that later events touched are then
taken out of it as they were at that event, and put back as they are now.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from adjudication.models import Summary
from ledger.models import Answer, Record
from ledger.record import chain

Counts = Counter[tuple[str, ...]]


@dataclass(frozen=True)
class RunningCount:
    name: str
    # Each kind of record that can change the count, with the way from it to its answer.
    changed_by: Mapping[type[Record], str]
    # Counts some of an audit's answers as they were at an event. Each answer must count by itself.
    count: Callable[[UUID, QuerySet[Answer], int], Counts]

    def current(self, audit_id: UUID) -> Counts:
        return self._up_to_now(audit_id)[1]

    def to_store(self, audit_id: UUID) -> dict[str, Any]:
        head, counts = self._up_to_now(audit_id)
        return {"seq": head, "counts": list(counts.items())}

    def is_behind(self, audit_id: UUID, most: int) -> bool:
        """Whether more than so many records have come since the stored count."""
        since = self._stored(audit_id).values_list("content__seq", flat=True).first() or 0
        return sum(rows[: most + 1].count() for rows in self._touched(audit_id, since)) > most

    def _stored(self, audit_id: UUID) -> QuerySet[Summary]:
        return Summary.objects.filter(audit=audit_id, name=self.name)

    def _touched(self, audit_id: UUID, since: int) -> list[QuerySet[Any, UUID]]:
        return [
            kind._default_manager.filter(audit=audit_id, seq__gt=since)
            .order_by()
            .values_list(answer, flat=True)
            for kind, answer in self.changed_by.items()
        ]

    def _up_to_now(self, audit_id: UUID) -> tuple[int, Counts]:
        stored = self._stored(audit_id).values_list("content", flat=True).first()
        head = chain.head(audit_id)[0]
        if stored is None:
            return head, +self.count(audit_id, Answer.objects.filter(audit=audit_id), head)
        first, *others = self._touched(audit_id, stored["seq"])
        touched = Answer.objects.filter(pk__in=first.union(*others))
        counts = Counter({tuple(key): number for key, number in stored["counts"]})
        counts.subtract(self.count(audit_id, touched, stored["seq"]))
        counts.update(self.count(audit_id, touched, head))
        return head, +counts
