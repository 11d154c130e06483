"""Withdrawing an import of answers that nobody has worked on."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from adjudication.actions import bulk_changes
from adjudication.actions.answers import IMPORTERS
from adjudication.actions.base import acting, required_reason, save_as
from adjudication.actions.bulk_changes import Part, Proposal
from adjudication.actions.remasking import remasking
from adjudication.models import BulkChange, Draft, Involvement, Round, Seat, Stage
from adjudication.workflow import seats
from ledger.errors import Conflict
from ledger.models import (
    Answer,
    CitationVerdict,
    ClaimSet,
    Import,
    ImportWithdrawal,
    Member,
    Progress,
)
from ledger.record import chain

ANSWERS_A_TURN = 500
WITHDRAWN = "This import is already withdrawn."
WORKED_ON = (
    "Somebody has begun work on this import's answers, so it cannot be withdrawn. Correct them by "
    "importing a fixed file, or have the owner exclude them."
)


def withdraw_import(*, actor: Member, source: Import, reason: str) -> int:
    """Its answers stay on record, count nowhere, and free their ids. Returns how many they are."""

    def check_again() -> None:
        if _left(source).count() != len(ids):
            raise Conflict(WITHDRAWN)

    def begin(current: Member) -> dict[str, Any]:
        """With their seats void, nobody can begin work on the answers of a later turn."""
        if _is_worked_on(source.answers()):
            raise Conflict(WORKED_ON)
        _void_seats(source.answers())
        BulkChange.objects.filter(is_stopped=True, details__withdraws=str(source.id)).delete()
        return {"withdraws": str(source.id), "reason": reason, "last": ids[-1]}

    with acting(actor, *IMPORTERS) as actor:
        BulkChange.require_none(actor.audit_id, BulkChange.Subject.ANSWERS)
        source = Import.objects.get(pk=source.pk, audit=actor.audit, contents="answers")
        revision = bulk_changes.revision(actor.audit_id)
    ids = [str(pk) for pk in _left(source).values_list("pk", flat=True)]
    if not ids:
        raise Conflict(WITHDRAWN if source.withdrawals.exists() else "It added no answers.")
    reason = required_reason(reason)
    if _is_worked_on(source.answers()):
        raise Conflict(WORKED_ON)
    batches = bulk_changes.batches(ids, lambda _: 1, ANSWERS_A_TURN)
    parts = (Part(bulk_changes.WITHDRAWALS, batch) for batch in batches)
    bulk_changes.make(actor, Proposal(parts, len(ids), {}, revision, check_again, begin))
    return len(ids)


def _left(source: Import) -> QuerySet[Answer]:
    return source.answers().filter(withdrawal=None)


def writer(ids: list[str], details: dict[str, Any]) -> Callable[[Member], None]:
    source = Import.objects.get(pk=details["withdraws"])
    rows = [
        ImportWithdrawal(answer_id=UUID(pk), source=source, reason=details["reason"]) for pk in ids
    ]
    # An engine's name stays masked for as long as any of its answers can be read.
    unused = _engines_only_in(source) if ids[-1] == details["last"] else set()

    def write(actor: Member) -> None:
        chain.record(actor, "import.withdrawn", rows, source=str(source.id))
        _take_off_the_queue(Answer.objects.filter(pk__in=ids))
        if unused:
            _forget_engines(actor, unused)

    return write


def _is_worked_on(answers: QuerySet[Answer]) -> bool:
    """Whether work has begun. Opening an answer does not count, but a saved draft does."""
    return (
        ClaimSet.objects.filter(answer__in=answers).exists()
        or CitationVerdict.objects.filter(answer__in=answers).exists()
        or Draft.objects.filter(seat__answer__in=answers).exclude(content={}).exists()
    )


def _void_seats(answers: QuerySet[Answer]) -> None:
    pending = Seat.objects.filter(answer__in=answers, state__in=Seat.PENDING)
    seats.void(list(pending.filter(state=Seat.State.HELD)))
    pending.update(state=Seat.State.VOID)


def _take_off_the_queue(answers: QuerySet[Answer]) -> None:
    _void_seats(answers)
    Round.objects.filter(answer__in=answers).update(stage=Stage.CLOSED)
    Involvement.objects.filter(answer__in=answers).delete()
    # Every list and count finds its answers by way of these.
    Progress.objects.filter(answer__in=answers).delete()


def _engines_only_in(source: Import) -> set[str]:
    others = Answer.objects.filter(progress__audit=source.audit_id).exclude(pk__in=source.answers())
    return _engine_names(source.answers()) - _engine_names(others)


def _forget_engines(actor: Member, unused: set[str]) -> None:
    """Stop masking the import's engine names, which may have come from a wrongly mapped column."""
    with remasking(actor.audit):
        actor.audit.engine_names = [one for one in actor.audit.engine_names if one not in unused]
    save_as(actor, actor.audit)


def _engine_names(answers: QuerySet[Answer]) -> set[str]:
    pairs = answers.values_list("engine", "engine_version").distinct()
    return {name for pair in pairs for name in pair}
