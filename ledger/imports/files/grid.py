"""Find the table in a grid of cells, among title rows, empty rows and empty columns."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from ledger.imports.characters import storable
from ledger.imports.files.sheet import Sheet, check_size, count_expected
from ledger.imports.files.totals import is_totals_row
from ledger.imports.problems import Problem, UnreadableFile, quoted
from ledger.imports.spool import kept_like

Line = tuple[int, list[str]]

HEADER_SEARCH_ROWS = 30


def filled_lines(grid: Iterable[list[str]]) -> Iterator[Line]:
    """The rows that hold something, numbered as a spreadsheet shows them."""
    for number, cells in enumerate(grid, 1):
        if any(map(str.strip, cells)):
            yield number, cells


def top_lines(grid: Iterable[list[str]]) -> list[Line]:
    return list(islice(filled_lines(grid), HEADER_SEARCH_ROWS))


def find_header(lines: Sequence[Line], expected: frozenset[str]) -> int:
    """The header's index: the line with most expected names, else the first that is not a title."""
    top = [cells for _, cells in lines[:HEADER_SEARCH_ROWS]]
    known = [count_expected(cells, expected) for cells in top]
    if max(known) > 1:
        return known.index(max(known))
    widths = [_width(cells) for cells in top]
    usual = Counter(widths).most_common(1)[0][0]
    return next(index for index, width in enumerate(widths) if width * 2 > usual)


def header_score(lines: list[Line], expected: frozenset[str]) -> int:
    return count_expected(lines[find_header(lines, expected)][1], expected) if lines else -1


def read_lines(
    grid: Iterable[list[str]], collect: Callable[[Iterable[Line]], Sequence[Line]] = list
) -> Sequence[Line]:
    if not (lines := collect(_within_limits(filled_lines(grid)))):
        raise UnreadableFile("The file is empty.")
    return lines


def _within_limits(lines: Iterable[Line]) -> Iterator[Line]:
    widest = 0
    for count, line in enumerate(lines):
        widest = max(widest, len(line[1]))
        check_size(count, widest)
        yield line


def to_sheet(lines: Sequence[Line], header_at: int) -> Sheet:
    end = _end_of_body(lines, header_at)
    header, below = lines[header_at][1], lines[header_at + 1 : end]
    width = max(len(cells) for _, cells in lines)
    headings = [" ".join(storable(cell).split()) for cell in _padded(header, width)]

    def body() -> Iterator[Line]:
        return ((number, _padded(cells, width)) for number, cells in below if cells != header)

    unnamed = [i for i in range(width) if not headings[i]]
    filled = {i for _, row in body() for i in unnamed if row[i].strip()} if unnamed else ()
    used = [i for i in range(width) if headings[i] or i in filled]
    rows = (row if len(used) == width else [row[i] for i in used] for _, row in body())
    sheet = Sheet([], kept_like(lines, rows), [number for number, _ in body()])
    _name_columns(sheet, [headings[i] or f"Column {i + 1}" for i in used])
    for number, cells in lines[:header_at]:
        if _width(cells) >= _width(header):
            sheet.warnings.append(Problem(number, None, "Not read: it is above the header."))
    for number, _ in lines[end:]:
        sheet.warnings.append(Problem(number, None, "Not read: it is a row of totals."))
    return sheet


def _end_of_body(lines: Sequence[Line], header_at: int) -> int:
    """Where the totals at the foot begin. The first row has nothing above it to sum up."""
    end = len(lines)
    while end > header_at + 2 and is_totals_row(lines[end - 1][1]):
        end -= 1
    return end


def _name_columns(sheet: Sheet, headings: list[str]) -> None:
    taken = set(headings)
    for heading in headings:
        name, copy = heading, 1
        if heading in sheet.columns:
            while name in taken:
                copy += 1
                name = f"{heading} ({copy})"
            taken.add(name)
            message = f"Another column is also headed {quoted(heading)}. Check which is read."
            sheet.warnings.append(Problem(None, name, message))
        sheet.columns.append(name)


def _padded(cells: list[str], width: int) -> list[str]:
    return cells if len(cells) == width else cells + [""] * (width - len(cells))


def _width(cells: list[str]) -> int:
    return sum(1 for cell in cells if cell.strip())
