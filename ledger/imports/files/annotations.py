"""A worksheet's links, merged cells and formulas, which openpyxl omits when it streams values."""

import re
import zipfile
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from defusedxml.ElementTree import iterparse
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.utils import range_boundaries
from openpyxl.xml.constants import REL_NS, SHEET_MAIN_NS

from ledger.imports.files.grid import Line
from ledger.imports.limits import MAX_CELLS, MAX_COLUMNS
from ledger.imports.problems import UnreadableFile
from ledger.imports.spool import kept_like
from ledger.imports.values.cells import UNCALCULATED, Linked

# A range such as `B2:C5`, and what becomes of the cells in its first column.
Change = tuple[str, Callable[[str], str]]

_ROW, _CELL, _FORMULA, _VALUE, _LINK, _MERGE = (
    f"{{{SHEET_MAIN_NS}}}{name}" for name in ("row", "c", "f", "v", "hyperlink", "mergeCell")
)
_LINK_FORMULA = re.compile(r'HYPERLINK\(\s*"([^"]+)"\s*[,;)]', re.IGNORECASE)


class _Edit(NamedTuple):
    """A change to the first column of a range. `rows` are the positions of its filled rows."""

    order: int
    rows: range
    column: int
    change: Callable[[str], str]


def annotated(
    lines: Sequence[Line], header_at: int, archive: zipfile.ZipFile, path: str
) -> Sequence[Line]:
    """Below the header, give linked cells their address, and merged cells their value."""
    numbers = [number for number, _ in lines]
    edits: dict[int, list[_Edit]] = defaultdict(list)
    visited = 0
    for order, (span, change) in enumerate(_changes(archive, path)):
        left, top, _, bottom = range_boundaries(span)
        if not (left and top and bottom) or left > MAX_COLUMNS:
            continue
        if rows := range(bisect_left(numbers, top, header_at + 1), bisect_right(numbers, bottom)):
            edits[rows.start].append(_Edit(order, rows, left - 1, change))
        if (visited := visited + len(rows)) > MAX_CELLS:
            raise UnreadableFile("The sheet has too many merged or linked cells. Save it as CSV.")
    return kept_like(lines, _edited(lines, edits)) if edits else lines


def _edited(lines: Sequence[Line], starting_at: dict[int, list[_Edit]]) -> Iterator[Line]:
    active: list[_Edit] = []
    for at, (number, row) in enumerate(lines):
        active = sorted([*(one for one in active if at in one.rows), *starting_at.get(at, ())])
        for _, _, column, change in active:
            row.extend([""] * (column + 1 - len(row)))
            row[column] = change(row[column])
        yield number, row


def _changes(archive: zipfile.ZipFile, path: str) -> Iterator[Change]:
    addresses, merged = _addresses(archive, path), []
    with archive.open(path) as source:
        for _, element in iterparse(source):
            if element.tag == _CELL and element.find(_FORMULA) is not None and element.get("r"):
                yield from _of_formula(element)
            elif element.tag == _LINK and (url := addresses.get(element.get(f"{{{REL_NS}}}id"))):
                fragment = element.get("location")
                yield from _of_link(element.get("ref"), f"{url}#{fragment}" if fragment else url)
            elif element.tag == _MERGE:
                merged.append(element.get("ref"))
            elif element.tag == _ROW:
                element.clear()
    yield from ((span, _filling_down()) for span in merged)


def _addresses(archive: zipfile.ZipFile, path: str) -> dict[str, str]:
    relations = get_rels_path(path)  # type: ignore[no-untyped-call]
    if relations not in archive.namelist():
        return {}
    return {one.Id: one.Target for one in get_dependents(archive, relations) if one.Id}


def _of_formula(element: Any) -> Iterator[Change]:
    if link := _LINK_FORMULA.match(element.findtext(_FORMULA)):
        yield from _of_link(element.get("r"), link[1])
    elif not element.findtext(_VALUE) and element.get("t") != "str":
        yield element.get("r"), lambda _: UNCALCULATED


def _of_link(span: str, url: str) -> Iterator[Change]:
    if url.lower().startswith(("http://", "https://")):
        yield span, lambda cell: Linked.to(url, cell or url)


def _filling_down() -> Callable[[str], str]:
    """Not across, or a title merged over the table would look like its header."""
    value = ""

    def fill(cell: str) -> str:
        nonlocal value
        value = value or cell
        return value

    return fill
