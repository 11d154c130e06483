"""Excel workbooks, with each cell as the text that its author meant."""

import errno
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date, datetime, time
from typing import IO, Any

from defusedxml.ElementTree import iterparse
from openpyxl.cell.text import Text
from openpyxl.reader.excel import ExcelReader
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from ledger.imports import limits, spool
from ledger.imports.files import grid
from ledger.imports.files.annotations import annotated
from ledger.imports.files.sheet import Sheet, check_sheet_name
from ledger.imports.files.two_rows import with_one_header
from ledger.imports.problems import UnreadableFile
from ledger.imports.spool import Spool

EXCEL_ROWS = 1_048_576

# Excel writes a carriage return or another control character as `_x000D_`, and escapes such a
# text's own underscore as `_x005F_`.
_ESCAPED_CONTROL = re.compile(r"_x(00[01][0-9A-Fa-f]|005F)_")
_LEADING_ZEROS = re.compile(r"0{2,30}")


class _LargeReader(ExcelReader):
    """openpyxl streams a sheet's cells, but would hold all their texts in memory."""

    def read_strings(self) -> None:
        if part := self.package.find(SHARED_STRINGS):  # type: ignore[no-untyped-call]
            with self.archive.open(part.PartName[1:]) as source:
                self.shared_strings = Spool(_shared_strings(source))  # type: ignore[assignment]


def _shared_strings(source: IO[bytes]) -> Iterator[str]:
    for _, element in iterparse(source):
        if element.tag == f"{{{SHEET_MAIN_NS}}}si":
            text: Any = Text.from_tree(element)
            yield text.content.replace("x005F_", "")
            element.clear()


def read_workbook(file: IO[bytes], name: str | None, expected: frozenset[str]) -> Sheet:
    try:
        is_large = _unpacked_size(file) > spool.LARGE_FILE_BYTES
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            reader = (_LargeReader if is_large else ExcelReader)(
                file, read_only=True, data_only=True
            )
            with reader.archive:
                reader.read()
                return _read_sheet(reader, name, expected)
    except (UnreadableFile, MemoryError):
        raise
    except Exception as error:  # A damaged archive makes openpyxl raise nearly anything.
        if isinstance(error, OSError) and error.errno == errno.ENOSPC:
            raise
        raise UnreadableFile(
            "This is not an XLSX workbook, or it is damaged. Save it again as XLSX or CSV."
        ) from error


def _unpacked_size(file: IO[bytes]) -> int:
    """Raises `UnreadableFile` if it is too much."""
    # zipfile never yields more than the declared size, so the declaration can be trusted.
    with zipfile.ZipFile(file) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
    packed = file.seek(0, io.SEEK_END)
    in_proportion = max(limits.ALWAYS_UNPACKED_BYTES, packed * limits.MAX_EXPANSION)
    if unpacked > min(in_proportion, limits.MAX_UNPACKED_BYTES):
        raise UnreadableFile(
            f"The workbook unpacks to {unpacked // limits.MEGABYTE:,} MB, which is too much "
            "for its size. Save the sheet as CSV."
        )
    return unpacked


def _read_sheet(reader: ExcelReader, name: str | None, expected: frozenset[str]) -> Sheet:
    book = reader.wb
    names = [worksheet.title for worksheet in book.worksheets]
    visible = [title for title in names if book[title].sheet_state == "visible"] or names
    scores = {
        title: grid.header_score(grid.top_lines(_rows(book[title])), expected) for title in visible
    }
    if name is None:
        name = max(scores, key=scores.__getitem__)
    check_sheet_name(name, names)
    lines = grid.read_lines(_rows(book[name]), Spool if isinstance(reader, _LargeReader) else list)
    lines, header_at = with_one_header(lines, grid.find_header(lines, expected), expected)
    lines = annotated(lines, header_at, reader.archive, book[name]._worksheet_path)  # type: ignore[attr-defined]
    sheet = grid.to_sheet(lines, header_at)
    sheet.name, sheet.names = name, names
    sheet.warn_of_others(title for title, score in scores.items() if score >= 0)
    return sheet


def _rows(worksheet: Any) -> Iterator[list[str]]:
    # Some programs record a wrong size, to which openpyxl would cut the sheet.
    worksheet.reset_dimensions()
    cells_read = characters_read = 0
    for number, row in enumerate(worksheet.iter_rows(), 1):
        cells = [_text(cell) for cell in row]
        cells_read += len(cells)
        characters_read += sum(map(len, cells))
        too_many = number > EXCEL_ROWS or cells_read > limits.MAX_CELLS
        if too_many or characters_read > limits.MAX_FILE_BYTES:
            raise UnreadableFile("The sheet is too large. Split it, or save it as CSV.")
        while cells and not cells[-1]:
            cells.pop()
        yield cells


def _text(cell: Any) -> str:
    match cell.value:
        case None:
            return ""
        case str(text):
            return _ESCAPED_CONTROL.sub(lambda escape: chr(int(escape[1], 16)), text)
        case bool(flag):
            return str(flag).lower()
        case datetime() as moment if moment.time() == time.min:
            return moment.date().isoformat()
        case date() | time() as moment:
            return moment.isoformat()
        case int(number) if _LEADING_ZEROS.fullmatch(cell.number_format):
            return str(number).zfill(len(cell.number_format))
        case float(number):
            return f"{number:.15g}"  # The digits that Excel shows.
        case other:
            return str(other)
