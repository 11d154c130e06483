"""What importing a file of answers would do, given the answers that are there."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any
from uuid import UUID

from adjudication.actions import bulk_changes
from adjudication.models import BulkChange
from adjudication.queries.known_answers import KnownAnswers
from adjudication.workflow import corrected_answers
from ledger.imports import Difference, Effect, Entry, Preview, Problem, Reading
from ledger.imports.preview import as_text
from ledger.imports.recognition import Incoming, Known, recognise
from ledger.models import Answer, Member
from standards.evidence.citations import find_citations

SHOWN = 100
OTHER_TEXT = "An answer with this id is locked with another text. Give this one a new id."
KNOWN = "Already there."
NOT_COMPARED = "Its engine, wave and the like are hidden from you, so they were not compared."
OTHER_CITATIONS = "The file has citations that it lacks. Those are locked with its text."
OTHER_USE = {
    True: "It is a gold case, and stays one.",
    False: "It is not a gold case, and does not become one.",
}
MENDED_TEXT = (
    "A text is locked, and cannot be corrected. If this row is added, the earlier answer still "
    "counts until the owner excludes it or its import is withdrawn."
)
MAY_BE_NEW = "It has no known id, so it may correct this answer or be another with the same text."


class OnDifference(StrEnum):
    """What becomes of the rows that differ from an answer that is there."""

    CORRECT = "correct"
    ADD = "add"
    LEAVE = "leave"


@dataclass
class Plan:
    revision: bulk_changes.Revision
    additions: list[Incoming] = field(default_factory=list)
    corrections: dict[UUID, dict[str, Any]] = field(default_factory=dict)
    # Rows that are skipped, and those of them that differ from their answer.
    known: int = 0
    differing: int = 0
    errors: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    preview: Preview = field(default_factory=Preview)

    @property
    def effects(self) -> object:
        """Equal for two plans of one file that would do the same."""
        added = [(one.number, one.row["id"]) for one in self.additions]
        return added, self.corrections, self.preview.fingerprint

    @property
    def failed(self) -> int:
        """How many of the additions are failed captures."""
        return sum(bool(one.row["failure"]) for one in self.additions)


def plan_import(
    actor: Member, reading: Reading, *, is_gold: bool = False, on_difference: str = ""
) -> Plan:
    """With no `on_difference`, nothing is corrected, and each row that differs gets a warning."""
    rows = [Incoming(*pair) for pair in zip(reading.row_numbers, reading.rows, strict=True)]
    plan, entries = Plan(bulk_changes.revision(actor.audit_id)), []
    if other := BulkChange.under_way(actor.audit_id, BulkChange.Subject.ANSWERS):
        rest = "The rest were not compared with this file, which is imported only after them."
        plan.warnings.append(Problem(None, None, f"{other.in_words} {rest}"))
    answers = KnownAnswers(actor, rows)
    recognise(rows, answers.all)
    for one in rows:
        if one.by_id and one.has_other_text:
            plan.errors.append(Problem(one.number, "id", OTHER_TEXT))
            continue
        effect = _effect(one, on_difference)
        if effect == Effect.ADD:
            plan.additions.append(one)
        elif one.known and effect == Effect.CHANGE:
            plan.corrections[one.known.id] = {name: one.row[name] for name in one.changed}
        else:
            plan.known += 1
            plan.differing += one.differs
        if one.differs and not on_difference:
            plan.warnings.append(_warning(one, effect))
        entries.append(_entry(one, effect, answers, is_gold))
    plan.preview = Preview(entries)
    return plan


def _effect(one: Incoming, on_difference: str) -> Effect:
    if one.known is None:
        return Effect.ADD
    if on_difference == OnDifference.CORRECT:
        return Effect.CHANGE if one.changed and not one.has_other_text else Effect.SKIP
    wants_adding = on_difference == OnDifference.ADD if on_difference else one.seems_new
    return Effect.ADD if one.differs and wants_adding and not one.by_id else Effect.SKIP


def _warning(one: Incoming, effect: Effect) -> Problem:
    names = ", ".join(["text"] if one.has_other_text else one.changed)
    fate = "It is added as another answer" if effect == Effect.ADD else "That is left as it is"
    return Problem(one.number, None, f"This differs from a known answer in: {names}. {fate}.")


def _entry(one: Incoming, effect: Effect, answers: KnownAnswers, is_gold: bool) -> Entry:
    failure = one.row["failure"]
    outcome = f"Failed capture, excluded: {failure}" if failure else one.row["text"]
    summary = f"{_brief(one.row['prompt'])} → {_brief(outcome)}"
    if one.known is None:
        return Entry(one.number, one.row["id"], summary, effect)
    known = one.known
    differences = [
        Difference(
            name, answers.shown(known, name, as_text(known.values[name])), as_text(one.row[name])
        )
        for name in one.changed
    ]
    if one.has_other_text:
        locked = Answer.objects.values_list("text", flat=True).get(pk=known.id)
        texts = _where_they_part(answers.shown(known, "text", locked) or "", one.row["text"])
        differences.append(Difference("text", *texts))
    note, may_be_new = " ".join(_notes(one, known, answers, is_gold)), one.differs and not one.by_id
    return Entry(one.number, one.row["id"], summary, effect, differences, note, may_be_new)


def _notes(one: Incoming, known: Known, answers: KnownAnswers, is_gold: bool) -> list[str]:
    if one.has_other_text:
        return [MENDED_TEXT]
    notes = {
        KNOWN: not one.differs,
        MAY_BE_NEW: one.differs and not one.by_id,
        corrected_answers.consequence(known.values, one.row, one.changed): True,
        NOT_COMPARED: not answers.compares_all(known.id),
        OTHER_USE[not is_gold]: answers.is_gold(known) == (not is_gold),
        OTHER_CITATIONS: _has_other_citations(one, answers.citations[known.id]),
    }
    return [note for note, applies in notes.items() if note and applies]


def _has_other_citations(one: Incoming, locked: set[tuple[str, str]]) -> bool:
    if {given["url"] for given in one.row["citations"]} <= {url for url, _ in locked if url}:
        return False
    found = find_citations(one.row["text"], one.row["citations"])
    return any((citation.url, citation.title) not in locked for citation in found)


def _where_they_part(old: str, new: str) -> list[str]:
    """An excerpt of each text around their first difference."""
    texts = [" ".join(text.split()) for text in (old, new)]
    unequal = (at for at, (one, other) in enumerate(zip(*texts, strict=False)) if one != other)
    start = max(next(unequal, min(map(len, texts))) - SHOWN // 3, 0)
    return [("…" if start else "") + _brief(text[start:]) for text in texts]


def _brief(text: str) -> str:
    start = " ".join(text[: 2 * SHOWN].split())
    return start if len(start) <= SHOWN else f"{start[:SHOWN]}…"
