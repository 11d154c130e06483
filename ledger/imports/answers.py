"""Check a table of answers."""

from typing import cast

from ledger.imports.answer_columns import ANSWER_COLUMNS
from ledger.imports.failures import note_failures
from ledger.imports.judged_text import place_claims, set_reasoning_apart
from ledger.imports.problems import BadValue, quoted
from ledger.imports.reading import Options, Reading, Row, RowReader
from ledger.imports.shapes import conversations
from ledger.imports.shapes.reshaping import reshape
from ledger.imports.spool import Spool, SpooledRow, Store
from ledger.imports.table import Table
from ledger.imports.values.citations import fit_to_text

_IF_BLANK = {
    "prompt": "The prompt is blank. Fill in the question that was asked.",
    "answered_at": "The date is blank. Fill in the day on which the answer was given.",
}
_MORE_HEADINGS = " If this is a second row of headings, join it with the first."


def read_answers(table: Table, options: Options | None = None) -> Reading:
    options = options or Options()
    found = conversations.listed(table, options.target_names)
    reading = conversations.question(found, options.conversations) or _read_shaped(
        conversations.narrowed(table, found, options), options
    )
    reading.conversations = found
    return reading


def _read_shaped(table: Table, options: Options) -> Reading:
    shaped = reshape(table, options)
    if shaped.question:
        return shaped.question
    store = Store() if isinstance(shaped.table.rows, Spool) else None
    reading = _read(RowReader(shaped.table, ANSWER_COLUMNS, shaped.options), store)
    reading.is_folded = shaped.is_folded
    return reading


def _read(reader: RowReader, store: Store | None) -> Reading:
    first_with_id: dict[str, tuple[int, Row]] = {}
    rows: list[tuple[int, Row]] = []
    for number, row in reader.parsed_rows():
        place_claims(reader, number, row)
        set_reasoning_apart(row)
        rows.append((number, cast(Row, SpooledRow(store, row)) if store else row))
    note_failures(reader, rows)
    _free_retried_ids([row for _, row in rows])
    for number, row in rows:
        _check_required(reader, number, row, is_first=row is rows[0][1])
        _check_citations(reader, number, row)
        if row.get("id") in first_with_id:
            _report_repeat(reader, number, row, *first_with_id[row["id"]])
            continue
        if row.get("id"):
            first_with_id[row["id"]] = number, row
        reader.keep(number, row)
    return reader.finish()


def _free_retried_ids(rows: list[Row]) -> None:
    """A capture that was tried again has its id twice. The answer keeps it."""
    failed = [row for row in rows if row.get("failure") and row.get("id")]
    taken = {row.get("id") for row in rows if not row.get("failure")} if failed else set()
    for row in failed:
        if row["id"] in taken:
            row["id"] = ""
        taken.add(row["id"])


def _check_required(reader: RowReader, number: int, row: Row, *, is_first: bool) -> None:
    hint = _MORE_HEADINGS if is_first and not any(map(row.get, _IF_BLANK)) else ""
    for name, message in _IF_BLANK.items():
        if name in row and not (row[name] or "").strip():
            reader.error(number, name, message + hint)


def _check_citations(reader: RowReader, number: int, row: Row) -> None:
    if (cited := row.get("citations")) and (text := row.get("text")) and not row["failure"]:
        try:
            fit_to_text(cited, text)
            row["citations"] = cited
        except BadValue as bad:
            reader.error(number, "citations", str(bad))


def _report_repeat(reader: RowReader, number: int, row: Row, first_number: int, first: Row) -> None:
    repeat = f"The id {quoted(row['id'])} is also on row {first_number}"
    if row == first:
        reader.warn(number, "id", f"{repeat}, with the same answer. It is imported once.")
        return
    name = next((name for name in ("text", *row) if row.get(name) != first.get(name)), "text")
    reader.error(number, "id", f"{repeat}, with another {name}. Give each answer its own id.")
