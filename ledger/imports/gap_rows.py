"""The rows of a pack file that answer reference gaps, as a client sends them back."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import regex

from ledger.imports.facts import is_given
from ledger.imports.problems import quoted
from ledger.imports.reading import Row, RowReader
from ledger.imports.table import Table
from ledger.imports.values.words import fold

# The columns in which the sheet asks. They are never read, so a claim cannot become its own fact.
QUESTIONS = (
    "What the AI said",
    "What it was asked",
    "Country asked for",
    "Times said",
    "Last said",
)
_QUESTIONS = {fold(heading) for heading in QUESTIONS}

# In scripts that are written without spaces, each character counts as a word.
_WORD = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}]|[\w'’]+")
_REPLY = re.compile(
    r"yes|no|not|true|false|(in)?correct|right|wrong|ok|okay|(in)?accurate|confirm(ed)?|partly"
    r"|i|we|it|this|that|the|claim|statement|is|are|s|t|do|don|can|cannot|isn|know|unknown|sure"
    r"|idea|say|to|be|will|check(ed)?|see|same|as|above|below|n|a|applicable|available|information"
)
FEWEST_WORDS = 3
STAYS_OPEN = "The row is skipped, and its gap stays open."


def has_questions(table: Table) -> bool:
    return any(fold(heading) in _QUESTIONS for heading in table.columns)


def without_questions(table: Table) -> Table:
    return replace(table, columns=[one for one in table.columns if fold(one) not in _QUESTIONS])


def answered(
    reader: RowReader, rows: Iterable[tuple[int, Row]], unasked: set[str]
) -> Iterator[tuple[int, Row]]:
    """The rows that give a fact, or a further source for the fact above.

    A value in one of the columns `unasked` does not show that somebody filled the row in.
    """
    gap_above = None
    for number, row in rows:
        statement, gap = row.get("statement"), row.get("gap_id")
        is_filled = any(is_given(value) for name, value in row.items() if name not in unasked)
        if statement and not row.get("fact_id") and not _stands_alone(statement):
            advice = "A fact says what is true, in a sentence that stands alone."
            reader.warn(
                number, "statement", f"{quoted(statement)} is no fact. {advice} {STAYS_OPEN}"
            )
        elif statement != "" or row.get("fact_id") or (is_filled and _follows(gap, gap_above)):
            gap_above = gap or gap_above or ""
            yield number, row
            continue
        elif is_filled:
            note = f" Its note: “{row['notes']}”" if row.get("notes") else ""
            reader.warn(number, "statement", f"No fact is given. {STAYS_OPEN}{note}")
        gap_above = None


def on_the_clients_word(rows: Sequence[Row]) -> set[str]:
    """The ids of the facts that answer a gap with no link, and no source but the client."""
    backed = {
        row["fact_id"]
        for row in rows
        if row.get("source_url") or row.get("source_type") not in (None, "", "first_party")
    }
    return {row["fact_id"] for row in rows if row.get("gap_id")} - backed


def _follows(gap: str | None, gap_above: str | None) -> bool:
    return gap_above is not None and gap in ("", gap_above)


def _stands_alone(statement: str) -> bool:
    """Whether it is more than a reply to the claim, such as "Correct" or "We don't know"."""
    is_reply = all(map(_REPLY.fullmatch, re.findall(r"\w+", statement.casefold())))
    return len(_WORD.findall(statement)) >= FEWEST_WORDS and not is_reply
