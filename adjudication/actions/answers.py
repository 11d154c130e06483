"""Taking answers in, and excluding an invalid capture."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError

from adjudication.actions import lookups
from adjudication.actions.base import acting, required_reason, save_as
from adjudication.models import Round, Stage
from adjudication.workflow import draws, hearings, rounds, seats
from ledger import chain
from ledger.errors import Conflict
from ledger.imports import Problem, Reading, Table
from ledger.models import (
    Answer,
    AppealStep,
    Audit,
    Citation,
    Exclusion,
    Import,
    Item,
    Member,
    Policy,
    Progress,
    Record,
    Role,
    Suggestion,
)
from ledger.writing import insert
from standards.evidence.citations import find_citations
from standards.manifest.chain import text_hash

IMPORTERS = (Role.OWNER, Role.CURATOR)
COPIED_COLUMNS = (
    "prompt",
    "text",
    "answered_at",
    "engine",
    "engine_version",
    "language",
    "locale",
    "question_market",
    "wave",
    "panel",
    "prompt_family",
    "prompt_id",
    "prompt_version",
)
BATCH = 500
MOST_ERRORS_TOLD = 100

Row = dict[str, Any]


@dataclass(frozen=True)
class Imported:
    added: int
    known: int
    changed: int = 0


def unreported(done: int, total: int) -> None:
    """The progress report of an import that nobody watches."""


def new_answers(audit: Audit, table: Table, reading: Reading) -> dict[str, Row]:
    """The rows that the audit lacks, by key. A known id with another text joins the errors."""
    known = dict(Answer.objects.filter(audit=audit).values_list("key", "text_hash").iterator())
    fresh: dict[str, Row] = {}
    file_key = text_hash(f"{table.sha256}:{table.sheet or ''}")[:16]
    for number, row in zip(reading.row_numbers, reading.rows, strict=True):
        key = row["id"] or f"{file_key}:{number}"
        if key not in known:
            fresh.setdefault(key, row)
        elif known[key] != text_hash(row["text"]):
            message = "An answer with this id is locked with another text. Give this one a new id."
            reading.errors.append(Problem(number, "id", message))
    return fresh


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
    report: Callable[[int, int], None] = unreported,
) -> Imported:
    """All or nothing. Each new answer is locked, and queued for extraction."""
    with acting(actor, *IMPORTERS) as actor:
        fresh = list(new_answers(actor.audit, table, reading).items())
        refuse_errors(reading)
        if fresh:
            source = Import(
                contents="answers", file_name=file_name, file_hash=table.sha256, rows=len(fresh)
            )
            chain.record(actor, "file.imported", [source])
            _remember_engines(actor, [row for _, row in fresh])
        ordinal = Answer.objects.filter(audit=actor.audit).count()
        for start in range(0, len(fresh), BATCH):
            report(start, len(fresh))
            answers = _lock(actor, fresh[start : start + BATCH], is_gold)
            _queue(actor.audit, answers, ordinal + start)
        if fresh:
            lookups.follow_import(actor)
        return Imported(added=len(fresh), known=len(reading.rows) - len(fresh))


def _remember_engines(actor: Member, rows: Sequence[Row]) -> None:
    names = {row[column] for row in rows for column in ("engine", "engine_version")} - {""}
    actor.audit.engine_names = sorted(names.union(actor.audit.engine_names))
    save_as(actor, actor.audit)


def _lock(actor: Member, keyed_rows: Sequence[tuple[str, Row]], is_gold: bool) -> list[Answer]:
    answers: list[Answer] = []
    attached: list[Record] = []
    for key, row in keyed_rows:
        copied = {name: row[name] for name in COPIED_COLUMNS}
        answer = Answer(key=key, text_hash=text_hash(row["text"]), is_gold=is_gold, **copied)
        answers.append(answer)
        attached += _citations(answer, row["citations"])
        drafts = enumerate(row["claims"], 1)
        attached += [Suggestion(answer=answer, number=n, wording=text) for n, text in drafts]
    chain.record(actor, "answers.locked", [*answers, *attached])
    return answers


def _citations(answer: Answer, listed: Sequence[Row]) -> list[Citation]:
    return [
        Citation(
            answer=answer,
            number=number,
            kind=str(found.kind),
            identifier=found.id,
            url=found.url,
            marker=found.marker,
            title=found.title,
            given={name: getattr(found, name) for name in ("author", "year", "reference", "quote")},
            places=[
                {
                    "start": place.start,
                    "end": place.end,
                    "sentence": list(place.sentence),
                    "paragraph": list(place.paragraph),
                    "ends_paragraph": place.ends_paragraph,
                }
                for place in found.places
            ],
        )
        for number, found in enumerate(find_citations(answer.text, listed), 1)
    ]


def _queue(audit: Audit, answers: Sequence[Answer], first_ordinal: int) -> None:
    policy = Policy.current(audit)
    ranked = ((answer, draws.rank(audit, n)) for n, answer in enumerate(answers, first_ordinal))
    insert([Progress(audit_id=audit.id, answer=answer, rank=rank) for answer, rank in ranked])
    first_rounds = [
        Round(audit=audit, answer=answer, number=1, stage=Stage.EXTRACTION, policy=policy)
        for answer in answers
    ]
    insert(first_rounds)
    insert([seat for round in first_rounds for seat in seats.for_extraction(round)])


def exclude_answer(*, actor: Member, answer: Answer, reason: str) -> None:
    """All work on it stops. It stays on record, and is counted as excluded."""
    with acting(actor, Role.OWNER) as actor:
        answer = Answer.objects.get(pk=answer.pk, audit=actor.audit)
        if answer.progress.phase == Progress.Phase.EXCLUDED:
            raise Conflict("This answer is already excluded.")
        row = Exclusion(answer=answer, reason=required_reason(reason))
        chain.record(actor, "answer.excluded", [row], answer=str(answer.id))
        Progress.objects.filter(answer=answer).update(phase=Progress.Phase.EXCLUDED)
        answer.items.update(state=Item.State.WITHDRAWN)
        for round in rounds.still_open(answer):
            rounds.close(round)
        for appeal in answer.appeals.all():
            if appeal.is_open:
                hearings.conclude(actor, appeal, AppealStep.Outcome.LAPSED, row.reason)
