"""JSON and JSON Lines: each object of one list is a row, and each key a column."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from ledger.imports.characters import storable
from ledger.imports.files.documents import read_documents
from ledger.imports.files.likeliest import Sample, likeliest
from ledger.imports.files.nesting import (
    SAMPLE,
    Nested,
    Path,
    Record,
    is_one_reply,
    paths_in,
    rows_at,
)
from ledger.imports.files.sheet import Sheet, check_sheet_name, check_size
from ledger.imports.problems import Problem, UnreadableFile, quoted
from ledger.imports.replies import WARNING, answers_in, gather_tasks
from ledger.imports.spool import kept_like
from ledger.imports.text import Text
from ledger.imports.values.cells import Encoded

Item = tuple[int, Any]

TOP_LEVEL = "(top level)"
# An object with more keys than this is data keyed by id, not a group of columns.
MOST_NESTED_KEYS = 30
NESTED_COLUMN_DEPTH = 3

_to_json = json.JSONEncoder(ensure_ascii=False).encode


def read_records(text: Text, name: str | None, expected: frozenset[str]) -> Sheet:
    """`name` is the path of the list that holds the rows. Without it, the likeliest is read."""
    items = read_documents(text)
    is_lone = len(items) == 1 and isinstance(items[0][1], dict)
    if len(items) == 1 and isinstance(items[0][1], list):
        items = text.collect(gather_tasks(items[0][1]))
    paths = {storable(".".join(path)): path for path in paths_in(item for _, item in items)}
    if name:
        check_sheet_name(name, [*paths, TOP_LEVEL])
    path = paths.get(name, ()) if name else _likeliest(items, paths.values(), expected, is_lone)
    sheet = _to_sheet(text, _rows(items, path, is_lone))
    if paths:
        sheet.name = storable(".".join(path)) if path else TOP_LEVEL
        sheet.names = list(paths) if is_lone and path else [TOP_LEVEL, *paths]
        sheet.warn_of_others(one for one, other in paths.items() if _is_beside(other, path))
    return sheet


def _likeliest(
    items: Sequence[Item], paths: Collection[Path], expected: frozenset[str], is_lone: bool
) -> Path:
    if not paths:
        return ()
    samples = {path: _sample(items, path, is_lone) for path in [(), *paths]}
    return likeliest(samples, expected, is_lone=is_lone)


def _sample(items: Sequence[Item], path: Path, is_lone: bool) -> Sample:
    sample = Sample([], set())
    rows = (row for row in _rows(items[:SAMPLE], path, is_lone) if isinstance(row[1].own, dict))
    for number, nested in islice(rows, SAMPLE):
        # One that holds several engines' replies is better read at the list of them.
        found = answers_in(nested.own, number) if is_one_reply(nested.own) else [nested.own]
        for record in islice(found, SAMPLE):
            sample.records.append(_with_inherited(record, nested, sample.inherited))
    sample.records[:] = _spread(sample.records)
    return sample


def _is_beside(other: Path, path: Path) -> bool:
    """Whether a list is neither on the way to the rows nor inside them."""
    shared = min(len(other), len(path))
    return other[:shared] != path[:shared]


def _rows(items: Sequence[Item], path: Path, is_lone: bool) -> Iterator[tuple[int, Nested]]:
    if not path:
        return ((number, Nested(item, {})) for number, item in items)
    name = "file" if is_lone else "parent"
    return enumerate((row for _, item in items for row in rows_at(item, path, name)), 1)


def _with_inherited(record: Record, nested: Nested, inherited: set[str]) -> Record:
    """A copy of the record, which adds the names of the fields that it takes to `inherited`."""
    taken = {key: value for key, value in nested.inherited.items() if record.get(key) in (None, "")}
    if "engine" in nested.inherited and not nested.own.get("engine"):
        taken["engine"] = nested.inherited["engine"]  # Many engines reply in OpenAI's format.
    inherited.update(key for key in taken if key not in record)
    return record | taken


def _to_sheet(text: Text, rows: Iterable[tuple[int, Nested]]) -> Sheet:
    sheet = Sheet([])
    records = _spread(text.collect(_records(rows, sheet)))
    sheet.columns = list(dict.fromkeys(key for record in records for key in record))
    check_size(len(records), len(sheet.columns))
    cells = ([_text(record.get(key)) for key in sheet.columns] for record in records)
    sheet.rows = text.collect(cells)
    return sheet


def _records(rows: Iterable[tuple[int, Nested]], sheet: Sheet) -> Iterator[Record]:
    """Their numbers and warnings are added to the sheet."""
    warned: dict[str, list[int]] = defaultdict(list)
    for number, nested in rows:
        if nested.own is None and nested.inherited:
            sheet.warnings.append(Problem(number, None, _childless(nested.inherited)))
            continue
        if not isinstance(nested.own, dict):
            raise UnreadableFile(f'Row {number} is not a JSON object, such as {{"text": "…"}}.')
        for record in answers_in(nested.own, number) if nested.own else []:
            # An export has many answers in one record, and each needs a number of its own.
            own_number = max(number, sheet.row_numbers[-1] + 1 if sheet.row_numbers else 0)
            if warning := record.pop(WARNING, None):
                warned[storable(str(warning))].append(own_number)
            if not record:
                continue
            yield _with_inherited(record, nested, sheet.inherited)
            sheet.row_numbers.append(own_number)
        check_size(len(sheet.row_numbers), len(nested.inherited))
    sheet.warnings += [_once(message, numbers) for message, numbers in warned.items()]


def _once(message: str, numbers: list[int]) -> Problem:
    others = f" The same goes for {len(numbers) - 1:,} more." if len(numbers) > 1 else ""
    return Problem(numbers[0], None, message + others)


def _childless(fields: Record) -> str:
    longest = max(
        (value for value in fields.values() if isinstance(value, str)), key=len, default=""
    )
    return f"Not read: the list is empty beside {quoted(storable(longest))}."


def _spread(records: Sequence[Record]) -> Sequence[Record]:
    """Turn `{"meta": {"model": …}}` into the column `meta.model`, so that it can be mapped."""
    for _ in range(NESTED_COLUMN_DEPTH):
        if not (groups := _groups(records)):
            break
        records = kept_like(records, map(partial(_spread_out, groups), records))
    return records


def _groups(records: Iterable[Record]) -> set[str]:
    inner_keys: dict[str, set[str]] = {}
    for record in records:
        for key, value in record.items():
            if isinstance(value, dict) and key.lower() != "citations":
                inner_keys.setdefault(key, set()).update(value)
    return {key for key, keys in inner_keys.items() if len(keys) <= MOST_NESTED_KEYS}


def _spread_out(groups: set[str], record: Record) -> Record:
    for key in [key for key in record if key in groups and isinstance(record[key], dict)]:
        for inner, value in record.pop(key).items():
            record.setdefault(f"{key}.{inner}", value)
    return record


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list | dict):
        return Encoded(_to_json(value))
    return "" if value is None else _to_json(value)
