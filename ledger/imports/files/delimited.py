"""CSV and TSV, with whichever separator the file has."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from ledger.imports.files import grid
from ledger.imports.files.sheet import Sheet
from ledger.imports.files.two_rows import with_one_header
from ledger.imports.limits import MAX_FILE_BYTES
from ledger.imports.problems import UnreadableFile
from ledger.imports.text import Text

SEPARATORS = ",;\t|"

# Excel obeys this first line and does not show it.
_SEPARATOR_LINE = re.compile(r'"?sep=([,;\t|])"?(?:\r\n|\r|\n)', re.IGNORECASE)

# The module's own limit is below that of an answer, and would be reported without the column.
csv.field_size_limit(MAX_FILE_BYTES)


@dataclass(frozen=True)
class _Dialect:
    separator: str
    spaced: bool = False
    quoted: bool = True

    def rows(self, lines: Iterable[str], *, strict: bool = True) -> Iterator[list[str]]:
        reader = csv.reader(
            lines,
            delimiter=self.separator,
            skipinitialspace=self.spaced,
            quoting=csv.QUOTE_MINIMAL if self.quoted else csv.QUOTE_NONE,
            strict=strict,
        )
        rows_read = 0
        try:
            for cells in reader:
                rows_read += 1
                yield cells
        except csv.Error:
            raise _BadQuoting(
                f"Row {rows_read + 1} opens a quotation mark that does not close at the end of "
                'its cell. Inside a quoted cell, write each " twice.'
            ) from None

    def sample(self, text: str) -> list[grid.Line]:
        return grid.top_lines(self.rows(io.StringIO(text, newline=""), strict=False))


class _BadQuoting(UnreadableFile):
    pass


def read_delimited(text: Text, expected: frozenset[str]) -> Sheet:
    separators, start = SEPARATORS, text.start
    if declared := _SEPARATOR_LINE.match(start):
        separators, start = declared[1], start[declared.end() :]
    dialect = max(map(_Dialect, separators), key=lambda one: _fit(one.sample(start), expected))
    dialect = replace(dialect, spaced=_is_spaced(dialect.sample(start), expected))
    lines = _read_lines(text, 1 if declared else 0, dialect)
    lines, header_at = with_one_header(lines, grid.find_header(lines, expected), expected)
    _check_widths(lines[header_at:], dialect.separator)
    return grid.to_sheet(lines, header_at)


def _fit(lines: list[grid.Line], expected: frozenset[str]) -> tuple[int, float, int]:
    """How well a separator explains the sample: by known headings, then by even rows."""
    if not lines:
        return -1, 0, 0
    table = lines[grid.find_header(lines, expected) :]
    width = len(table[0][1])
    even = sum(len(cells) == width for _, cells in table) / len(lines)
    return grid.header_score(lines, expected), even if width > 1 else even / 2, width


def _is_spaced(lines: list[grid.Line], expected: frozenset[str]) -> bool:
    """Whether the header is typed as `a, b, c`, so that the space belongs to the separator."""
    later_headings = lines[grid.find_header(lines, expected)][1][1:] if lines else []
    return bool(later_headings) and all(cell.startswith(" ") for cell in later_headings)


def _read_lines(text: Text, skipped: int, dialect: _Dialect) -> Sequence[grid.Line]:
    def read(dialect: _Dialect) -> Sequence[grid.Line]:
        return grid.read_lines(dialect.rows(islice(text.stream(), skipped, None)), text.collect)

    try:
        return read(dialect)
    except _BadQuoting:
        # Much TSV has no quoting at all. Even rows show that this file is of that kind.
        if dialect.separator == "\t":
            lines = read(replace(dialect, quoted=False))
            if len({len(cells) for _, cells in lines}) == 1:
                return lines
        raise


def _check_widths(table: Sequence[grid.Line], separator: str) -> None:
    width = len(table[0][1])
    shown = "a tab" if separator == "\t" else f"“{separator}”"
    for number, cells in table:
        if any(map(str.strip, cells[width:])):
            raise UnreadableFile(
                f"Row {number} has {len(cells)} cells, but the header has {width}. "
                f"Put quotation marks around a cell that contains {shown}."
            )
