"""Importing answers, and excluding an invalid capture."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError

from adjudication.actions import answer_locking, bulk_changes
from adjudication.actions.answer_corrections import remember_engines
from adjudication.actions.answer_plans import Plan, plan_import
from adjudication.actions.base import acting, required_reason
from adjudication.actions.bulk_changes import Part, Proposal, Report, unreported
from adjudication.workflow import hearings, rounds
from ledger.errors import Conflict
from ledger.imports import Reading, Table
from ledger.imports.preview import OUTDATED
from ledger.models import Answer, Audit, Exclusion, Import, Item, Member, Progress, Role
from ledger.record import chain

IMPORTERS = bulk_changes.IMPORTERS
MOST_ERRORS_TOLD = 100


@dataclass(frozen=True)
class Imported:
    added: int
    known: int
    changed: int = 0
    # Those of the known answers whose rows have other values.
    differing: int = 0
    # Those of the added answers that are failed captures.
    excluded: int = 0
    # The reference gaps that were linked to a fact.
    linked: int = 0

    def as_json(self) -> dict[str, int]:
        counts = {"added": self.added, "known": self.known, "changed": self.changed}
        if_any = {"differing": self.differing, "excluded": self.excluded, "linked": self.linked}
        return counts | {name: count for name, count in if_any.items() if count}


def refuse_errors(reading: Reading) -> None:
    if reading.errors:
        raise ValidationError([str(problem) for problem in reading.errors[:MOST_ERRORS_TOLD]])


def import_answers(
    *,
    actor: Member,
    table: Table,
    reading: Reading,
    file_name: str = "",
    is_gold: bool = False,
    on_difference: str = "",
    reason: str = "",
    previewed: str = "",
    plan: Plan | None = None,
    key: UUID | None = None,
    report: Report = unreported,
) -> Imported:
    """All or nothing. Each new answer is locked, and queued for extraction unless it failed.

    Corrections take a `reason`. Given the fingerprint of a preview, it imports nothing else. An
    earlier `plan` saves comparing again. `key` and `report` are those of `bulk_changes.make`.
    """

    def compare() -> Plan:
        return plan_import(actor, reading, is_gold=is_gold, on_difference=on_difference)

    def check_again() -> None:
        again = compare()
        if again.errors or again.effects != agreed.effects:
            raise Conflict(OUTDATED)

    def begin(current: Member) -> dict[str, Any]:
        source = _record_file(current, table, file_name, agreed)
        details = answer_locking.shared_details(current.audit, table.sha256, is_gold)
        return details | corrected | {"source": str(source.id)}

    refuse_errors(reading)
    with acting(actor, *IMPORTERS) as actor:
        is_current = plan and plan.revision == bulk_changes.revision(actor.audit_id)
    agreed = plan if plan and is_current else compare()
    refuse_errors(Reading(errors=agreed.errors))
    agreed.preview.require(previewed)
    added, changed = len(agreed.additions), len(agreed.corrections)
    outcome = Imported(added, agreed.known, changed, agreed.differing, agreed.failed)
    if not (added or changed):
        return outcome
    corrected = {"reason": required_reason(reason)} if changed else {}
    parts, total = _parts(actor.audit, agreed), added + changed
    proposal = Proposal(parts, total, outcome.as_json(), agreed.revision, check_again, begin)
    return Imported(**bulk_changes.make(actor, proposal, key, report))


def _parts(audit: Audit, plan: Plan) -> Iterator[Part]:
    yield from bulk_changes.corrections_in_parts(plan.corrections.items())
    for batch in answer_locking.prepare(audit, plan.additions):
        yield Part(bulk_changes.ANSWERS, batch)


def _record_file(actor: Member, table: Table, name: str, plan: Plan) -> Import:
    """The mask learns all the file's engines before any of its answers can be read."""
    rows = len(plan.additions)
    source = Import(contents="answers", file_name=name, file_hash=table.sha256, rows=rows)
    joined = {"joined_file_hash": table.joined_sha256} if table.joined_sha256 else {}
    chain.record(actor, "file.imported", [source], **joined)
    remember_engines(actor, [*plan.corrections.values(), *(one.row for one in plan.additions)])
    return source


def exclude_answer(*, actor: Member, answer: Answer, reason: str) -> None:
    """All work on it stops. It stays on record, and is counted as excluded."""
    with acting(actor, Role.OWNER) as actor:
        answer = Answer.objects.get(pk=answer.pk, audit=actor.audit)
        if hasattr(answer, "withdrawal"):
            raise Conflict("This answer's import has been withdrawn.")
        if answer.progress.phase == Progress.Phase.EXCLUDED:
            raise Conflict("This answer is already excluded.")
        row = Exclusion(answer=answer, reason=required_reason(reason))
        chain.record(actor, "answer.excluded", [row], answer=str(answer.id))
        Progress.objects.filter(answer=answer).update(phase=Progress.Phase.EXCLUDED)
        answer.items.update(state=Item.State.WITHDRAWN)
        for round in rounds.still_open(answer):
            rounds.close(round)
        hearings.end_with_exclusion(actor, answer)
