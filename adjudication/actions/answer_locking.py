"""Turning checked rows into locked answers. Only the last step needs the audit's lock."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any
from uuid import UUID

from adjudication.models import Round, Stage
from adjudication.workflow import draws, seats
from ledger.db.writing import insert, maker
from ledger.imports.recognition import Incoming
from ledger.models import (
    Answer,
    Audit,
    Citation,
    Exclusion,
    Member,
    Policy,
    Progress,
    Record,
    Suggestion,
)
from ledger.record import chain
from standards.evidence import citations
from standards.manifest.chain import text_hash
from standards.records.answers import CORRECTABLE, FAILED_CAPTURE

_LONG_FIELDS = ("prompt", "text", "earlier_turns", "reasoning")
COPIED_COLUMNS = ("text", "earlier_turns", "reasoning", "is_cut_off", *CORRECTABLE)
ROWS_A_TURN = 2500
# An answer, its progress, its round and its seat.
ROWS_OF_AN_ANSWER = 4
CHARACTERS_AS_A_ROW = 2000

# One answer with all that was worked out for it, as JSON.
Prepared = dict[str, Any]


def prepare(audit: Audit, rows: Sequence[Incoming]) -> Iterator[list[Prepared]]:
    """The answers of each turn, in the queue's order.

    A file often lists one engine after another. In its order, whoever works during the import
    would know the engine from the time at which an answer arrived.
    """
    known, places = Answer.objects.filter(audit=audit).count(), list(_places(rows))
    order = sorted(range(len(rows)), key=lambda position: draws.rank(audit, known + position))
    for batch in _in_turns(_prepared(rows[at], at, places[at]) for at in order):
        yield sorted(batch, key=lambda one: one["position"])


def shared_details(audit: Audit, file_hash: str, is_gold: bool) -> dict[str, Any]:
    """What `writer` needs besides the answers. The caller holds the audit's lock."""
    ordinal = Answer.objects.filter(audit=audit).count()
    # The same file may add answers twice, as when it is read with another value for all rows.
    file_key = text_hash(f"{file_hash}:{ordinal}")[:16]
    return {"ordinal": ordinal, "file_key": file_key, "is_gold": is_gold}


def writer(batch: list[Prepared], details: dict[str, Any]) -> Callable[[Member], None]:
    answers = [
        maker(Answer)(
            key=one["id"] or f"{details['file_key']}:{one['place']}",
            is_gold=details["is_gold"],
            **one["fields"],
        )
        for one in batch
    ]
    pairs = list(zip(answers, batch, strict=True))
    attached = [row for answer, one in pairs for row in _attached(answer.id, one)]
    exclusions = [
        Exclusion(answer=answer, reason=f"{FAILED_CAPTURE} {one['failure']}")
        for answer, one in pairs
        if one["failure"]
    ]
    ordinals = {answer: details["ordinal"] + one["position"] for answer, one in pairs}
    return partial(_lock, ordinals, attached, exclusions)


def _places(rows: Sequence[Incoming]) -> Iterator[str]:
    """One row of a file may hold several answers, as when each engine has a column."""
    seen: Counter[int] = Counter()
    for one in rows:
        seen[one.number] += 1
        yield f"{one.number}.{seen[one.number]}" if seen[one.number] > 1 else str(one.number)


def _prepared(one: Incoming, position: int, place: str) -> Prepared:
    row = one.row
    fields = {name: value for name in COPIED_COLUMNS if (value := row[name])}
    text, spans = fields.get("text", ""), row["claim_spans"]
    return {
        "id": row["id"],
        "position": position,
        "place": place,
        "failure": row["failure"],
        "fields": fields | {"text_hash": text_hash(text)},
        "citations": list(map(_citation, citations.find_citations(text, row["citations"]))),
        "claims": [
            {"wording": wording, "spans": spans[at : at + 1]}
            for at, wording in enumerate(row["claims"])
        ],
    }


def _citation(found: citations.Citation) -> dict[str, Any]:
    given = {name: getattr(found, name) for name in ("author", "year", "reference", "quote")}
    return {
        "kind": str(found.kind),
        "identifier": found.id,
        "url": found.url,
        "marker": found.marker,
        "title": found.title,
        "given": given | ({"is_page_title": True} if found.is_page_title else {}),
        "places": [
            {
                "start": place.start,
                "end": place.end,
                "sentence": list(place.sentence),
                "paragraph": list(place.paragraph),
                "ends_paragraph": place.ends_paragraph,
            }
            for place in found.places
        ],
    }


def _in_turns(answers: Iterable[Prepared]) -> Iterator[list[Prepared]]:
    batch, rows = [], 0
    for one in answers:
        batch.append(one)
        length = sum(len(one["fields"].get(name, "")) for name in _LONG_FIELDS)
        rows += ROWS_OF_AN_ANSWER + len(one["citations"]) + len(one["claims"])
        rows += length // CHARACTERS_AS_A_ROW
        if rows >= ROWS_A_TURN:
            yield batch
            batch, rows = [], 0
    if batch:
        yield batch


def _attached(answer_id: UUID, one: Prepared) -> Iterator[Record]:
    for number, fields in enumerate(one["citations"], 1):
        yield maker(Citation)(answer_id=answer_id, number=number, **fields)
    for number, fields in enumerate(one["claims"], 1):
        yield maker(Suggestion)(answer_id=answer_id, number=number, **fields)


def _lock(
    ordinals: dict[Answer, int], attached: list[Record], exclusions: list[Exclusion], actor: Member
) -> None:
    chain.record(actor, "answers.locked", [*ordinals, *attached])
    if exclusions:
        chain.record(actor, "answers.failed", exclusions)
    _queue(actor.audit, ordinals, {one.answer_id for one in exclusions})


def _queue(audit: Audit, ordinals: dict[Answer, int], failed: set[UUID]) -> None:
    policy = Policy.current(audit)
    for answer, ordinal in ordinals.items():
        phase = Progress.Phase.EXCLUDED if answer.id in failed else Progress.Phase.EXTRACTION
        answer.progress = maker(Progress)(
            audit_id=audit.id, answer=answer, rank=draws.rank(audit, ordinal), phase=phase.value
        )
    insert([answer.progress for answer in ordinals])
    first = {"audit": audit, "number": 1, "stage": Stage.EXTRACTION.value, "policy": policy}
    rounds = [maker(Round)(answer=one, **first) for one in ordinals if one.id not in failed]
    insert(rounds)
    insert([seat for round in rounds for seat in seats.for_extraction(round)])
