"""Check a table of facts and their evidence."""

from datetime import UTC, datetime
from urllib.parse import urlsplit

from ledger.imports import gap_rows
from ledger.imports.facts import check_period, gather_facts, is_given
from ledger.imports.pack_columns import APPRAISAL_COLUMNS, PACK_COLUMNS, SOURCE_COLUMNS
from ledger.imports.problems import quoted
from ledger.imports.reading import Options, Reading, Row, RowReader
from ledger.imports.table import Table
from standards.authority import AUTHORITIES, SOURCE_FIELDS


def read_pack(table: Table, options: Options | None = None) -> Reading:
    """Every row carries all of its fact's fields. One with no `source_title` has no evidence."""
    reader = RowReader(gap_rows.without_questions(table), PACK_COLUMNS, options)
    # One retrieval date or type for the whole file does not give a source to a row that has none.
    constants = set(options.constants if options else ())
    shared = constants - {"source_title", "source_url"}
    signs = [column.name for column in SOURCE_COLUMNS if column.name not in shared]
    seen: dict[str, int] = {}
    rows = gather_facts(reader, _rows(reader, table, constants))
    own_word = gap_rows.on_the_clients_word([row for _, row in rows])
    for number, row in rows:
        if any(is_given(row.get(name)) for name in signs):
            _check_evidence(reader, number, row)
        else:
            _clear_evidence(reader, number, row, shared)
        status = "self_declared" if row["fact_id"] in own_word else "reported"
        reader.assume(number, row, status=status, register_complete=False)
        first_number = seen.setdefault(repr(row), number)
        if first_number == number:
            reader.keep(number, row)
        else:
            reader.warn(number, None, f"This repeats row {first_number}, and is imported once.")
    return reader.finish()


def _rows(reader: RowReader, table: Table, constants: set[str]) -> list[tuple[int, Row]]:
    """In a sheet of gaps, only the rows that were filled in."""
    rows = list(reader.parsed_rows())
    has_gaps = any(row.get("gap_id") for _, row in rows)
    if not rows or not (has_gaps or gap_rows.has_questions(table)):
        return rows
    filled = list(gap_rows.answered(reader, rows, {"gap_id", *constants}))
    if not filled:
        reader.error(None, None, "No row has a fact yet. Fill in the column “Fact”.")
    for number, row in filled:
        if row.get("statement") and row.get("gap_id") == "":
            reader.warn(number, "gap_id", "The row has no gap id, so it links no claim.")
    return filled


def _check_evidence(reader: RowReader, number: int, row: Row) -> None:
    if len(row) < len(PACK_COLUMNS):
        return  # A cell is already reported, and what follows from it would only add noise.
    _apply_defaults(reader, number, row)
    for name in ("source_title", "source_type"):
        if not row[name]:
            reader.error(number, name, f"Evidence without a source_url needs a {name}.")
    if not (row["source_date"] or row["retrieved_on"]):
        message = "Give the source's date, or in retrieved_on the day on which you read it."
        reader.error(number, "source_date", message)
    check_period(reader, number, row, "effective_from", "effective_to")
    _check_engine_fields(reader, number, row)


def _apply_defaults(reader: RowReader, number: int, row: Row) -> None:
    row["source_title"] = row["source_title"] or row["title"]
    if host := urlsplit(row["source_url"]).hostname:
        reader.assume(number, row, source_title=host, source_type="web_page")
    reader.assume(number, row, stance="for", confidence="medium")
    if row["gap_id"]:
        _complete_clients_source(reader, number, row)
    if not row["evidence_class"] and row["title"] == row["source_title"]:
        row["title"] = ""  # It was only the source's name, and is nothing for the engine.


def _complete_clients_source(reader: RowReader, number: int, row: Row) -> None:
    """A client who names a source only in part must not stop the whole sheet."""
    row["source_title"] = row["source_title"] or "The client's reply"
    reader.assume(number, row, source_type="first_party")
    if not (row["source_date"] or row["retrieved_on"]):
        reader.assume(number, row, retrieved_on=datetime.now(UTC).date().isoformat())
        reader.warn(number, "source_date", "Blank, so a new source is undated, and read today.")


def _check_engine_fields(reader: RowReader, number: int, row: Row) -> None:
    if not row["evidence_class"] and any(is_given(row[name]) for name in SOURCE_FIELDS):
        message = "Blank, so the verdict engine cannot use this source's other fields."
        reader.warn(number, "evidence_class", message)
    if row["authority"] and row["authority"] not in AUTHORITIES:
        unlisted = f"{quoted(row['authority'])} is not a listed body"
        reader.warn(number, "authority", f"{unlisted}. It counts only if the audit adds it.")


def _clear_evidence(reader: RowReader, number: int, row: Row, shared: set[str]) -> None:
    given = [c for c in (*SOURCE_COLUMNS, *APPRAISAL_COLUMNS) if is_given(row.get(c.name))]
    if lost := [column.name for column in given if column.name not in shared]:
        message = f"The row names no source, so this is not imported: {', '.join(lost)}."
        reader.warn(number, lost[0], message)
    row.update({column.name: column.parse("") for column in given})
