"""Changing many answers or facts in short turns, all or nothing.

1. The caller checks everything, and its parts are prepared and staged. Nobody sees them.
2. One short transaction begins the change. This is the point of no return.
3. Each turn moves one part into the record. Anybody may take the next turn, so a change that was
   interrupted is finished by its job, by whoever needs the audit settled, or by a periodic job.

A turn that fails for another reason than an outage would fail each time, and the audit could never
be exported or closed. So that stops the change, on the record, and its remaining parts are dropped.
"""

import itertools
import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from itertools import islice
from typing import Any, NamedTuple, TypeVar, cast
from uuid import UUID

import orjson
from django.db.models import Max, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from adjudication import outages
from adjudication.actions import lookups
from adjudication.actions.base import acting
from adjudication.models import BulkChange, BulkPart
from ledger.errors import Conflict
from ledger.models import AnswerCorrection, Import, ImportWithdrawal, Member, Role
from ledger.record import chain
from ledger.record.turns import turn

logger = logging.getLogger(__name__)

ANSWERS, CORRECTIONS, WITHDRAWALS = "answers", "corrections", "withdrawals"
DRAFT_FACTS, LOCKED_FACTS, VERSION = "draft facts", "locked facts", "version"
IMPORTERS = (Role.OWNER, Role.CURATOR)
CORRECTIONS_A_TURN = 25
MOST_TURNS_IN_A_REQUEST = 20
STALLED_AFTER = timedelta(minutes=1)
KEPT_FOR = timedelta(days=1)
STOPPED = (
    "It stopped after {done:,} of {total:,}, on an error that is in the server's log. What was "
    "written stays. Doing it again writes only the rest, and an import can be withdrawn."
)

T = TypeVar("T")
Subject = BulkChange.Subject
Report = Callable[[int, int], None]
Revision = list[int | None]
# Each takes a part's items and the change's details, and returns what runs under the lock.
# Named, not imported: most are beside the action that makes the change.
_WRITERS = {
    ANSWERS: "answer_locking.writer",
    CORRECTIONS: "answer_corrections.writer",
    WITHDRAWALS: "withdrawals.writer",
    DRAFT_FACTS: "pack_import.writer",
    LOCKED_FACTS: "packs.facts_writer",
    VERSION: "packs.version_writer",
}


class Part(NamedTuple):
    kind: str
    items: list[Any]


@dataclass(frozen=True)
class Proposal:
    """A change that was checked against the answers as they were at `revision`."""

    parts: Iterable[Part]
    total: int
    outcome: dict[str, int]
    revision: Revision
    # Called without the lock if the answers have changed since. It raises if that matters.
    check_again: Callable[[], None]
    # Called under the lock. It returns the details that the parts share.
    begin: Callable[[Member], dict[str, Any]]
    subject: str = Subject.ANSWERS

    @classmethod
    def of_facts(
        cls, parts: list[Part], outcome: dict[str, int], begin: Callable[[Member], dict[str, Any]]
    ) -> "Proposal":
        """The answers do not matter to it, and `begin` checks that the pack has not changed."""
        total = sum(len(part.items) for part in parts)
        return cls(parts, total, outcome, [], lambda: None, begin, Subject.FACTS)


def unreported(done: int, total: int) -> None:
    """A progress callback that does nothing."""


def revision(audit_id: UUID) -> Revision:
    """It changes whenever answers are imported, corrected or withdrawn. Read it before them."""
    models = (Import, AnswerCorrection, ImportWithdrawal)
    last = [one.objects.filter(audit=audit_id).aggregate(at=Max("seq"))["at"] for one in models]
    under_way = BulkChange.under_way(audit_id, Subject.ANSWERS)
    return [*last, under_way.done if under_way else None]


def batches(items: Iterable[T], weigh: Callable[[T], int], most: int) -> Iterator[list[T]]:
    """The items in order, as many at a time as weigh `most`, and at least one."""
    batch: list[T] = []
    weight = 0
    for item in items:
        if batch and weight + weigh(item) > most:
            yield batch
            batch, weight = [], 0
        batch.append(item)
        weight += weigh(item)
    if batch:
        yield batch


def corrections_in_parts(changes: Iterable[tuple[UUID, Any]]) -> Iterator[Part]:
    remaining = ([str(pk), values] for pk, values in changes)
    while items := list(islice(remaining, CORRECTIONS_A_TURN)):
        yield Part(CORRECTIONS, items)


def make(
    actor: Member, proposal: Proposal, key: UUID | None = None, report: Report = unreported
) -> dict[str, int]:
    """Write all of it, or raise and write none. Returns its outcome.

    Given a `key`, it is made only once. Without a `report`, the caller is taken to be a request,
    which does not wait long for another change.
    """
    change = BulkChange(
        audit=actor.audit,
        member=actor,
        key=key,
        total=proposal.total,
        outcome=proposal.outcome,
        subject=proposal.subject,
    )
    parts = iter(proposal.parts)
    first = list(islice(parts, 2))
    if len(first) == 1:
        with _beginning(change, proposal, report) as (current, is_new):
            if is_new:
                _write(current, change, first[0], _writer(change, first[0]))
    else:
        try:
            _stage(change, itertools.chain(first, parts), report)
            with _beginning(change, proposal, report):
                pass
        except Exception:
            _discard(change)
            raise
    return (resume(key, report) if key else None) or _finish(change, report)


def resume(key: UUID, report: Report = unreported) -> dict[str, int] | None:
    """Finish the change with this key and return its outcome, or None if none has begun."""
    change = BulkChange.objects.filter(key=key, has_begun=True).first()
    return _finish(change, report) if change else None


@contextmanager
def settled(audit_id: UUID) -> Iterator[None]:
    """Hold the audit's lock with no change half written, which may mean finishing one first."""
    while True:
        with turn(audit_id):
            if not (change := BulkChange.under_way(audit_id)):
                yield
                return
        _write_rest(change)


def finish_stalled() -> None:
    """Also clear away changes that are long finished, or never began."""
    now = timezone.now()
    for change in BulkChange.unfinished().filter(changed_at__lt=now - STALLED_AFTER):
        _write_rest(change)
    old = BulkChange.objects.filter(changed_at__lt=now - KEPT_FOR)
    for change in old.filter(has_begun=False):
        _discard(change)
    old.filter(parts=None, is_stopped=False).delete()


def _stage(change: BulkChange, parts: Iterable[Part], report: Report) -> None:
    staged = 0
    for part in parts:
        content = orjson.dumps(part.items)
        with turn(change.audit_id), acting(change.member, *IMPORTERS):
            change.changed_at = timezone.now()
            change.save()
            BulkPart.objects.create(change=change, kind=part.kind, content=content)
        staged += len(part.items)
        report(staged // 2, change.total)


def _discard(change: BulkChange) -> None:
    """Unless it has begun: a commit that seemed to fail may have gone through."""
    _drop_parts(change, change__has_begun=False)
    BulkChange.objects.filter(pk=change.pk, has_begun=False).delete()


def _drop_parts(change: BulkChange, **condition: bool) -> None:
    unused = BulkPart.objects.filter(change=change.pk, **condition)
    for pk in list(unused.values_list("pk", flat=True)):
        with turn(change.audit_id):
            unused.filter(pk=pk).delete()


@contextmanager
def _beginning(
    change: BulkChange, proposal: Proposal, report: Report
) -> Iterator[tuple[Member, bool]]:
    """Yields under the lock, with False if another change with its key came first."""
    checked_at = proposal.revision
    while True:
        with turn(change.audit_id), acting(change.member, *IMPORTERS) as actor:
            if change.key and BulkChange.objects.filter(key=change.key, has_begun=True).exists():
                yield actor, False
                return
            other = BulkChange.under_way(change.audit_id, change.subject)
            is_of_facts = change.subject == Subject.FACTS
            if not other and (is_of_facts or revision(change.audit_id) == checked_at):
                change.details, change.has_begun = proposal.begin(actor), True
                change.save()
                yield actor, True
                return
        if other:
            if report is unreported and other.parts.count() > MOST_TURNS_IN_A_REQUEST:
                BulkChange.require_none(change.audit_id, change.subject)
            _write_rest(other)
        checked_at = revision(change.audit_id)
        proposal.check_again()


def _finish(change: BulkChange, report: Report) -> dict[str, int]:
    _write_rest(change, report)
    change.refresh_from_db(fields=["done", "is_stopped"])
    if change.is_stopped:
        raise Conflict(STOPPED.format(done=change.done, total=change.total))
    return dict(change.outcome)


def _write_rest(change: BulkChange, report: Report = unreported) -> None:
    waiting = change.parts.filter(change__is_stopped=False)
    while stored := waiting.order_by("pk").first():
        try:
            _take_turn(change, stored, waiting)
        except Exception as error:
            if isinstance(error, MemoryError) or outages.reason_for(error):
                raise
            logger.exception("The bulk change %s cannot be finished.", change.id)
            _stop(change)
        report((change.total + change.done) // 2, change.total)


def _take_turn(change: BulkChange, stored: BulkPart, waiting: QuerySet[BulkPart]) -> None:
    part = Part(stored.kind, orjson.loads(bytes(stored.content)))
    write = _writer(change, part)
    with turn(change.audit_id):
        if waiting.filter(pk=stored.pk).delete()[0]:
            change.refresh_from_db(fields=["done"])
            _write(_author(change), change, part, write)


def _author(change: BulkChange) -> Member:
    """It was allowed when it began, so the member's present roles do not matter."""
    return Member.objects.select_related("audit", "user").get(pk=change.member_id)


def _stop(change: BulkChange) -> None:
    with turn(change.audit_id):
        if BulkChange.unfinished().filter(pk=change.pk).update(is_stopped=True):
            change.refresh_from_db(fields=["done"])
            counts = {"done": change.done, "total": change.total}
            chain.record(_author(change), "change.stopped", automatic=True, **counts)
    _drop_parts(change, change__is_stopped=True)


def _writer(change: BulkChange, part: Part) -> Callable[[Member], object]:
    writer = import_string(f"adjudication.actions.{_WRITERS[part.kind]}")
    return cast(Callable[[Member], object], writer(part.items, change.details))


def _write(
    actor: Member, change: BulkChange, part: Part, write: Callable[[Member], object]
) -> None:
    write(actor)
    change.done, change.changed_at = change.done + len(part.items), timezone.now()
    change.save(update_fields=["done", "changed_at"])
    adds_answers = change.subject == Subject.ANSWERS and change.outcome.get("added")
    if adds_answers and change.done == change.total:
        lookups.follow_import(actor)
