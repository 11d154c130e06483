"""Work out which rows of a pack file belong to one fact, and what they say of it."""

import hashlib
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from ledger.imports.pack_columns import FACT_COLUMNS
from ledger.imports.problems import quoted
from ledger.imports.reading import Row, RowReader
from ledger.imports.values.words import fold

ID_DIGITS = 12


@dataclass
class _Fact:
    first_number: int
    is_stated: bool = False
    values: Row = field(default_factory=dict)
    given_on: dict[str, int] = field(default_factory=dict)


def gather_facts(reader: RowReader, rows: Iterable[tuple[int, Row]]) -> list[tuple[int, Row]]:
    """The same rows, each completed with what any row says of its fact."""
    facts: dict[str, _Fact] = {}
    ids_by_statement: dict[str, str] = {}
    gathered: list[tuple[int, Row]] = []
    for number, row in rows:
        above = gathered[-1][1]["fact_id"] if gathered else ""
        row["fact_id"] = _fact_id(reader, number, row, ids_by_statement, above)
        if row["fact_id"]:
            _merge(reader, number, row, facts.setdefault(row["fact_id"], _Fact(number)))
            gathered.append((number, row))
    for fact in facts.values():
        check_period(reader, fact.first_number, fact.values, "valid_from", "valid_to")
    _check_statements(reader, facts)
    gap_numbers = {number for number, row in gathered if row.get("gap_id")}
    _warn_of_blank_status(reader, list(facts.values()), gap_numbers)
    return [(number, row | facts[row["fact_id"]].values) for number, row in gathered]


def id_from(statement: str) -> str:
    """The id of a fact to which its file gives none."""
    return "F" + hashlib.sha256(comparable(statement).encode()).hexdigest()[:ID_DIGITS]


def is_given(value: Any) -> bool:
    return value is False or bool(value)


def check_period(reader: RowReader, number: int, row: Row, start: str, end: str) -> None:
    if row.get(start) and row.get(end) and row[end] < row[start]:
        reader.error(number, end, f"{row[end]} is before {start}, which is {row[start]}.")


def _fact_id(reader: RowReader, number: int, row: Row, known: dict[str, str], above: str) -> str:
    if "fact_id" not in row or ("statement" not in row and not row["fact_id"]):
        return ""
    statement = comparable(row.get("statement", ""))
    if key := unicodedata.normalize("NFC", row["fact_id"]):
        known.setdefault(statement, key)
        return key
    if statement:
        return known.setdefault(statement, id_from(statement))
    # Cells merged down a fact's rows are read as blank in all but the first.
    if above:
        reader.warn(number, "statement", "Blank, so the row is read as part of the fact above.")
    else:
        reader.error(number, "statement", "The first row of a fact needs its statement.")
    return above


def _merge(reader: RowReader, number: int, row: Row, fact: _Fact) -> None:
    fact.is_stated |= row.get("statement") != ""
    for name in (column.name for column in FACT_COLUMNS if is_given(row.get(column.name))):
        earlier = fact.values.setdefault(name, row[name])
        first_number = fact.given_on.setdefault(name, number)
        if first_number != number and comparable(earlier) != comparable(row[name]):
            reader.error(
                number,
                name,
                f"Row {first_number} has {quoted(str(earlier))} for the same fact. "
                "Make them agree, leave this one blank, or give this row another fact_id.",
            )


def _check_statements(reader: RowReader, facts: dict[str, _Fact]) -> None:
    """A fact with no statement, or with another's, often has that one's id in another spelling."""
    stated = {fold(key): key for key, fact in reversed(facts.items()) if fact.is_stated}
    for key, fact in facts.items():
        alike = stated.get(fold(key), key)
        hint = f"If it is row {facts[alike].first_number}'s {quoted(alike)}, spell them alike."
        if not fact.is_stated:
            advice = hint if alike != key else "Fill it in on one of its rows."
            message = f"The fact {quoted(key)} has no statement. {advice}"
            reader.error(fact.first_number, "statement", message)
        elif alike != key and fact.values.get("statement") == facts[alike].values.get("statement"):
            reader.warn(fact.first_number, "fact_id", f"{quoted(key)} is a fact of its own. {hint}")


def _warn_of_blank_status(reader: RowReader, facts: list[_Fact], gap_numbers: set[int]) -> None:
    without_status = [fact for fact in facts if "status" not in fact.values]
    if without_status:
        others = len(without_status) - 1
        which = f"This fact and {others:,} more have" if others else "This fact has"
        new = "“reported”"
        if any(fact.first_number in gap_numbers for fact in without_status):
            new += ", or “self-declared” if only the client's word backs it"
        message = f"{which} no status. A new fact becomes {new}; a known one keeps its own."
        reader.warn(without_status[0].first_number, "status", message)


def comparable(value: Any) -> str:
    return unicodedata.normalize("NFC", " ".join(str(value).split()))
