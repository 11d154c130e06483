"""A file of any supported format as named columns of text."""

import hashlib
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import IO

from ledger.imports.answer_columns import ANSWER_COLUMNS
from ledger.imports.characters import REPLACED, storable
from ledger.imports.columns import Column, folded_names
from ledger.imports.files.delimited import read_delimited
from ledger.imports.files.formats import ZIP, refuse_other_formats
from ledger.imports.files.records import read_records
from ledger.imports.files.sheet import Sheet
from ledger.imports.limits import MAX_FILE_BYTES, MEGABYTE
from ledger.imports.pack_columns import PACK_COLUMNS
from ledger.imports.problems import Problem, UnreadableFile
from ledger.imports.spool import kept_like
from ledger.imports.text import Text
from ledger.imports.values.words import fold

Source = bytes | IO[bytes]

_FENCE = re.compile(r"```\w*(?=[\r\n])")


@dataclass(frozen=True)
class Table:
    """Each row has a text for every column; `row_numbers` are those that the user sees.

    `sheets` names a workbook's sheets, or the lists in JSON, and `sheet` the one read. `inherited`
    columns come from a row's parents in JSON, or from a joined file.
    """

    columns: list[str]
    rows: Sequence[dict[str, str]]
    row_numbers: list[int]
    sheets: list[str]
    sheet: str | None
    sha256: str
    warnings: list[Problem]
    inherited: frozenset[str] = frozenset()
    is_json: bool = False
    joined_sha256: str = ""

    def heading(self, typed: str) -> str | None:
        """The column that somebody means, whatever its case and separators."""
        alike = (one for one in self.columns if fold(one) == fold(typed))
        return typed if typed in self.columns else next(alike, None)


def read_table(
    data: Source,
    name: str,
    sheet: str | None = None,
    expected: Iterable[Column | str] = (*ANSWER_COLUMNS, *PACK_COLUMNS),
    encoding: str = "",
) -> Table:
    """Read CSV, TSV, XLSX, JSON or JSON Lines, or raise `UnreadableFile`.

    `expected` columns help to find the separator, the sheet and a header under title rows.
    """
    file = io.BytesIO(data) if isinstance(data, bytes) else data
    found = _read(file, name, sheet or None, folded_names(expected), encoding)
    if not found.rows:
        raise UnreadableFile("The file has no rows under its header.")
    columns = [storable(column) for column in found.columns]
    warnings = list(found.warnings)
    numbered = zip(found.row_numbers, found.rows, strict=True)
    rows = kept_like(found.rows, (_storable_row(n, columns, row, warnings) for n, row in numbered))
    inherited = frozenset(map(storable, found.inherited))
    return Table(
        columns,
        rows,
        found.row_numbers,
        found.names,
        found.name,
        _sha256(file),
        warnings,
        inherited,
        found.is_json,
    )


def _sha256(file: IO[bytes]) -> str:
    file.seek(0)
    digest = hashlib.sha256()
    while chunk := file.read(MEGABYTE):
        digest.update(chunk)
    return digest.hexdigest()


def _read(
    file: IO[bytes], name: str, sheet: str | None, expected: frozenset[str], encoding: str
) -> Sheet:
    if file.seek(0, io.SEEK_END) > MAX_FILE_BYTES:
        raise UnreadableFile(f"The file is over {MAX_FILE_BYTES // MEGABYTE} MB. Split it.")
    file.seek(0)
    start = file.read(MEGABYTE)
    refuse_other_formats(file, start)
    if start.startswith(ZIP):
        # openpyxl is slow to import, and most processes never need it.
        from ledger.imports.files.workbook import read_workbook

        return read_workbook(file, sheet, expected)
    text = _without_fence(Text(file, encoding))
    if text.is_blank:
        raise UnreadableFile("The file is empty.")
    if _is_json(text.start, name):
        return replace(read_records(text, sheet, expected), is_json=True)
    return read_delimited(text, expected)


def _without_fence(text: Text) -> Text:
    """Drop the Markdown fence around a table copied from a chat, keeping the line numbers."""
    opening = _FENCE.match(text.start)
    return Text.of(text.whole()[opening.end() :].rstrip().removesuffix("```")) if opening else text


def _is_json(text: str, name: str) -> bool:
    if PurePath(name).suffix.lower() in {".json", ".jsonl", ".ndjson"}:
        return True
    return "".join(text[:200].split()).startswith(('{"', '[{"'))


def _storable_row(
    number: int, columns: list[str], cells: list[str], warnings: list[Problem]
) -> dict[str, str]:
    cleaned = list(map(storable, cells))
    if cleaned == cells:
        return dict(zip(columns, cells, strict=True))  # A copy would lose a cell's link.
    changed = (name for name, old, new in zip(columns, cells, cleaned, strict=True) if old != new)
    warnings.extend(Problem(number, name, REPLACED) for name in changed)
    return dict(zip(columns, cleaned, strict=True))
