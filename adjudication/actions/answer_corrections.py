"""Correcting what is known about answers, such as their engine, date or language."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache, partial
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError

from adjudication.actions.base import acting, required_reason, save_as
from adjudication.actions.remasking import remasking
from adjudication.blinding import access, masks
from adjudication.models import BulkChange
from adjudication.queries import known_answers
from adjudication.workflow import corrected_answers
from ledger.errors import Conflict
from ledger.imports import ANSWER_COLUMNS
from ledger.imports.characters import storable
from ledger.imports.problems import BadValue
from ledger.imports.values import dates
from ledger.models import Answer, AnswerCorrection, Member, Role
from ledger.record import chain
from standards.records.answers import CORRECTABLE

COLUMNS = {column.name: column for column in ANSWER_COLUMNS if column.name in CORRECTABLE}


def correct_answers(
    *, actor: Member, answers: Collection[UUID], values: Mapping[str, str], reason: str
) -> int:
    """Give the answers these values, written as a file's cells are. Returns how many changed."""
    with acting(actor, Role.OWNER, Role.CURATOR) as actor:
        BulkChange.require_none(actor.audit_id, BulkChange.Subject.ANSWERS)
        parsed, reason = parse(actor, values), required_reason(reason)
        if access.managed_answers(actor).filter(pk__in=answers).count() < len(set(answers)):
            raise Conflict("One of these answers is not in the audit, so none was corrected.")
        remember_engines(actor, [parsed])
        changed = _record(dict.fromkeys(answers, parsed), reason, actor)
        if not changed:
            raise Conflict("That changes nothing, so no correction was recorded.")
        return changed


def parse(actor: Member, cells: Mapping[str, str]) -> dict[str, Any]:
    allowed, values, errors = known_answers.correctable_by(actor), {}, {}
    for name, cell in cells.items():
        try:
            if name not in allowed:
                raise BadValue(f"You can correct only: {', '.join(allowed)}.")
            values[name] = _value(name, storable(cell))
        except BadValue as bad:
            errors[name] = str(bad)
    if errors:
        raise ValidationError(errors)
    return values


def _value(name: str, cell: str) -> Any:
    column = COLUMNS[name]
    if column.required and not cell.strip():
        raise BadValue("This cannot be blank.")
    if masks.TOKEN in cell:
        raise BadValue(f"{masks.TOKEN} stands for a name that is hidden from you. Write it out.")
    if column.is_date and dates.reads_two_ways(cell):
        raise BadValue("This reads as two dates. Write it as 2026-03-31.")
    return column.parse(dates.year_first(cell, None) if column.is_date else cell)


def writer(items: list[Any], details: dict[str, Any]) -> Callable[[Member], int]:
    """One turn of a bulk change. Each item is an answer's id and its new values, parsed."""
    return partial(_record, {UUID(pk): values for pk, values in items}, details["reason"])


def _record(changes: Mapping[UUID, Mapping[str, Any]], reason: str, actor: Member) -> int:
    answers = Answer.objects.filter(pk__in=changes).select_related("progress")
    unread = cache(partial(corrected_answers.reviewed_without, actor.audit, among=changes))
    in_order = answers.order_by("progress__rank")
    return sum(_correct(actor, one, changes[one.id], reason, unread) for one in in_order)


def _correct(
    actor: Member,
    answer: Answer,
    values: Mapping[str, Any],
    reason: str,
    unread: Callable[[str], set[UUID]],
) -> bool:
    changed = [name for name, value in values.items() if value != getattr(answer, name)]
    if not changed:
        return False
    new = {name: values.get(name, getattr(answer, name)) for name in CORRECTABLE}
    is_unread = "language" in changed and answer.id in unread(new["language"])
    kinds = corrected_answers.kinds_to_reopen(vars(answer), new, changed, is_unread)
    row = AnswerCorrection(answer=answer, changed=changed, reopens=kinds, reason=reason, **new)
    chain.record(actor, "answer.corrected", [row], answer=str(answer.id))
    vars(answer).update(new)
    corrected_answers.follow(actor, answer, kinds)
    return True


def remember_engines(actor: Member, rows: Iterable[Mapping[str, Any]]) -> None:
    """The mask hides every name that an answer of the audit has had."""
    names = {row.get(column, "") for row in rows for column in ("engine", "engine_version")} - {""}
    if not names.issubset(actor.audit.engine_names):
        with remasking(actor.audit):
            actor.audit.engine_names = sorted(names.union(actor.audit.engine_names))
        save_as(actor, actor.audit)
