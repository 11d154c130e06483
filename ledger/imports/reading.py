"""Read a table's cells as the values of our columns, noting all that is wrong on the way."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from ledger.imports.characters import REPLACED, storable
from ledger.imports.columns import Column, match_headings
from ledger.imports.problems import BadValue, Problem, quoted
from ledger.imports.table import Table
from ledger.imports.values import dates
from ledger.imports.values.cells import Linked, check_intact, check_whole
from ledger.imports.values.dates import DateOrder
from ledger.imports.values.words import fold

Row = dict[str, Any]


@dataclass(frozen=True)
class Options:
    """What the user says about a file. Both dicts are keyed by our columns' names.

    `mapping` overrides the guess, and an empty name in it leaves the column unread. A constant
    stands in every row; where the column is also in `mapping`, it only fills the blanks.
    """

    mapping: Mapping[str, str] = field(default_factory=dict)
    constants: Mapping[str, str] = field(default_factory=dict)
    date_order: DateOrder | None = None
    # For answers: the headings that each hold one engine's, and whether not to fold citations.
    engine_columns: Sequence[str] = ()
    keep_rows_apart: bool = False
    # For a chat account's export: the ids of those to import, and what the audit is about.
    conversations: Sequence[str] = ()
    target_names: Sequence[str] = ()


def choose_mapping(table: Table, columns: Sequence[Column], options: Options) -> dict[str, str]:
    """The heading of each column that is read: as the user chose, or else as it is recognised."""
    chosen = options.mapping
    settled = chosen.keys() | {name for name, value in options.constants.items() if value.strip()}
    headings = [heading for heading in table.columns if heading not in chosen.values()]
    unsettled = [column for column in columns if column.name not in settled]
    guessed = match_headings(headings, unsettled, table.inherited)
    return guessed | {name: heading for name, heading in chosen.items() if heading}


@dataclass
class Conversation:
    id: str
    title: str
    answers: int = 0
    names_target: bool = False

    def __str__(self) -> str:
        answers = f"{self.answers:,} answer{'' if self.answers == 1 else 's'}"
        note = "" if self.names_target else ", the target is not named"
        return f"{self.title or 'Untitled'} ({answers}{note})"


@dataclass
class Reading:
    """`rows` are those without an error. Import none of them unless `errors` is empty."""

    rows: list[Row] = field(default_factory=list)
    row_numbers: list[int] = field(default_factory=list)
    errors: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    needs_date_order: bool = False
    needs_encoding: bool = False
    mapping: dict[str, str] = field(default_factory=dict)
    # Headings that seem to hold one engine's answers each, for the user to confirm.
    proposed_engine_columns: list[str] = field(default_factory=list)
    is_folded: bool = False
    # An unread heading that seems to hold one citation on each of an answer's rows.
    proposed_citations: str = ""
    conversations: list[Conversation] = field(default_factory=list)
    needs_conversations: bool = False
    # By row number, the columns in which a default stands for a blank cell.
    assumed: dict[int, set[str]] = field(default_factory=dict)

    def as_json(self) -> dict[str, Any]:
        chats = list(map(asdict, self.conversations))
        return {
            "rows": list(map(dict, self.rows)),
            "errors": [asdict(problem) for problem in self.errors],
            "warnings": [asdict(problem) for problem in self.warnings],
            **({"conversations": chats} if chats else {}),
        }


class RowReader:
    """Builds a `Reading`. The caller checks each row of `parsed_rows`, and passes it to `keep`."""

    def __init__(self, table: Table, columns: Sequence[Column], options: Options | None) -> None:
        self._table = table
        self._columns = columns
        self._options = options or Options()
        given = self._options.constants.items()
        self._constants = {name: storable(value) for name, value in given if value.strip()}
        self._mapping = choose_mapping(table, columns, self._options)
        self._reading = Reading(warnings=list(table.warnings), mapping=self._mapping)
        self._bad_rows: set[int | None] = set()
        self._date_orders: dict[str, DateOrder | None] = {}
        self._asked_about: set[str] = set()

    def parsed_rows(self) -> Iterator[tuple[int, Row]]:
        """Each row with its number. A value that could not be read is missing from the row."""
        self._check_options()
        self._check_columns()
        if self._reading.errors:
            return
        self._date_orders = {c.name: self._date_order(c) for c in self._columns if c.is_date}
        given = [
            c for c in self._columns if {c.name, *c.links_of} & {*self._mapping, *self._constants}
        ]
        blank = {column.name: column.parse("") for column in self._columns}
        lists = [name for name, value in blank.items() if value == []]
        for number, cells in zip(self._table.row_numbers, self._table.rows, strict=True):
            yield number, self._parse(number, cells, given, blank | {name: [] for name in lists})

    def is_guessed(self, name: str) -> bool:
        """Whether the column is read from another heading than its own, which nobody chose."""
        return name not in self._options.mapping and fold(self._mapping.get(name, name)) != fold(
            name
        )

    def error(self, number: int | None, column: str | None, message: str) -> None:
        self._reading.errors.append(Problem(number, column, message))
        self._bad_rows.add(number)

    def warn(self, number: int | None, column: str | None, message: str) -> None:
        self._reading.warnings.append(Problem(number, column, message))

    def assume(self, number: int, row: Row, **defaults: Any) -> None:
        """Fill the row's blank cells, and note which they were."""
        blank = {name: value for name, value in defaults.items() if row.get(name) in ("", None)}
        self._reading.assumed.setdefault(number, set()).update(blank)
        row.update(blank)

    def keep(self, number: int, row: Row) -> None:
        if number not in self._bad_rows:
            self._reading.rows.append(row)
            self._reading.row_numbers.append(number)

    def finish(self) -> Reading:
        # The answers that one row unfolds into share its faults.
        errors = dict.fromkeys(self._reading.errors)
        self._reading.errors = sorted(errors, key=lambda problem: problem.row or 0)
        self._reading.warnings.sort(key=lambda problem: problem.row or 0)
        return self._reading

    def _check_options(self) -> None:
        names = [column.name for column in self._columns]
        for name in (*self._options.mapping, *self._constants):
            if name not in names:
                self.error(None, name, f"There is no such column. Use: {', '.join(names)}.")
        for name, heading in self._mapping.items():
            if heading not in self._table.columns:
                self.error(None, name, f"The file has no column {quoted(heading)}.")
        if self._options.date_order not in ("dmy", "mdy", None):
            self.error(None, None, "The date order must be dmy or mdy.")

    def _check_columns(self) -> None:
        for column in self._columns:
            if column.name in self._constants:
                self._check_constant(column)
            elif column.required and column.name not in self._mapping:
                message = f"The file has no “{column.name}” column. Add it, choose the column that"
                self.error(
                    None, column.name, f"{message} holds it, or give one value for all rows."
                )
        for heading in self._table.columns:
            if heading not in self._mapping.values() and heading not in self._table.inherited:
                self.warn(None, heading, f"The column {quoted(heading)} is not imported.")
        unread = sorted(
            self._table.inherited.intersection(self._table.columns) - set(self._mapping.values())
        )
        if unread:
            self.warn(
                None,
                None,
                f"These outer or joined fields are not imported: {', '.join(map(quoted, unread))}.",
            )

    def _check_constant(self, column: Column) -> None:
        cell = self._constants[column.name]
        try:
            column.parse(dates.year_first(cell, None) if column.is_date else cell)
        except BadValue as bad:
            self.error(None, column.name, f"The value for all rows cannot be used. {bad}")

    def _date_order(self, column: Column) -> DateOrder | None:
        heading = self._mapping.get(column.name)
        cells = (row[heading] for row in self._table.rows) if heading else ()
        return self._options.date_order or dates.order_shown_by(cells)

    def _parse(self, number: int, cells: dict[str, str], given: list[Column], row: Row) -> Row:
        for column in given:
            cell = self._cell(cells, column)
            if not cell or cell.isspace():
                cell = self._constants.get(column.name, "")
            if column.is_date and self._must_ask(number, column.name, cell):
                del row[column.name]
                continue
            try:
                row[column.name] = self._value(number, column, cell)
            except BadValue as bad:
                self.error(number, column.name, str(bad))
                del row[column.name]
        return row

    def _cell(self, cells: dict[str, str], column: Column) -> str:
        own = cells[self._mapping[column.name]] if column.name in self._mapping else ""
        for name in column.links_of:
            cell = cells[self._mapping[name]] if name in self._mapping else ""
            if isinstance(cell, Linked) and (name == column.name or not own.strip()):
                return cell.url
        # A collector's error often has the prompt only in its copy of the request.
        return own or cells.get(f"input.{self._mapping.get(column.name)}", "")

    def _value(self, number: int, column: Column, cell: str) -> Any:
        check_intact(cell)
        if not self._table.is_json:
            check_whole(cell)
        if column.is_date:
            return column.parse(dates.year_first(cell, self._date_orders[column.name]))
        value = column.parse(cell)
        # Escaped inside a JSON list, such a character only shows once the list is parsed.
        if "\\" in cell and "\ufffd" not in cell and "\ufffd" in str(value):
            self.warn(number, column.name, REPLACED)
        return value

    def _must_ask(self, number: int, name: str, cell: str) -> bool:
        """Whether the order of day and month is ambiguous. It is reported once for each column."""
        if self._date_orders[name] or not dates.reads_two_ways(cell):
            return False
        if name not in self._asked_about:
            question = "Say whether the day or the month comes first, or write 2026-03-31."
            self.error(number, name, f"{quoted(cell)} reads as two dates. {question}")
        self._asked_about.add(name)
        self._bad_rows.add(number)
        self._reading.needs_date_order = True
        return True
