"""JSON and JSON Lines: each object is a row, and each key a column."""

import json
from typing import Any

from ledger.imports.characters import storable
from ledger.imports.files.documents import read_documents
from ledger.imports.files.sheet import Sheet, check_sheet_name, check_size, count_expected
from ledger.imports.problems import UnreadableFile
from ledger.imports.replies import answers_in

Record = dict[str, Any]

# An object with more keys than this is data keyed by id, not a group of columns.
MOST_NESTED_KEYS = 30
NESTED_COLUMN_DEPTH = 3

_to_json = json.JSONEncoder(ensure_ascii=False).encode


def read_records(text: str, name: str | None, expected: frozenset[str]) -> Sheet:
    documents = read_documents(text)
    only = documents[0][1] if len(documents) == 1 else None
    if isinstance(only, list):
        return _to_sheet(list(enumerate(only, 1)))
    if isinstance(only, dict) and (name := name or _list_of_rows(only, expected)):
        return _read_wrapped(only, name)
    return _to_sheet(documents)


def _lists(wrapper: Record) -> list[str]:
    filled = {key: value for key, value in wrapper.items() if isinstance(value, list) and value}
    return [key for key, value in filled.items() if isinstance(value[0], dict)]


def _list_of_rows(document: Record, expected: frozenset[str]) -> str | None:
    """The key of `{"answers": […]}`, or None if the object is itself the only row."""
    keys = [key for key in _lists(document) if key.lower() != "citations"]
    scores = {key: count_expected(document[key][0], expected) for key in keys}
    if not scores or answers_in(document, 1) != [document]:
        return None
    best = max(scores, key=scores.__getitem__)
    own_score = count_expected(document.keys() - scores.keys(), expected)
    return best if scores[best] > own_score or not own_score else None


def _read_wrapped(wrapper: Record, name: str) -> Sheet:
    check_sheet_name(name, _lists(wrapper))
    sheet = _to_sheet(list(enumerate(wrapper[name], 1)))
    sheet.name, sheet.names = storable(name), [storable(key) for key in _lists(wrapper)]
    sheet.warn_of_others(map(storable, wrapper))
    return sheet


def _to_sheet(items: list[tuple[int, Any]]) -> Sheet:
    check_size(len(items), 1)
    sheet = Sheet([])
    records: list[Record] = []
    for number, item in items:
        if not isinstance(item, dict):
            raise UnreadableFile(f'Row {number} is not a JSON object, such as {{"text": "…"}}.')
        for record in answers_in(item, number) if item else []:
            records.append(record)
            sheet.row_numbers.append(number)
    for _ in range(NESTED_COLUMN_DEPTH):
        _spread_objects(records)
    sheet.columns = list(dict.fromkeys(key for record in records for key in record))
    check_size(len(records), len(sheet.columns))
    sheet.rows = [[_text(record.get(key)) for key in sheet.columns] for record in records]
    return sheet


def _spread_objects(records: list[Record]) -> None:
    """Turn `{"meta": {"model": …}}` into the column `meta.model`, so that it can be mapped."""
    inner_keys: dict[str, set[str]] = {}
    for record in records:
        for key, value in record.items():
            if isinstance(value, dict) and key.lower() != "citations":
                inner_keys.setdefault(key, set()).update(value)
    groups = {key for key, keys in inner_keys.items() if len(keys) <= MOST_NESTED_KEYS}
    for record in records if groups else []:
        for key in [key for key in record if key in groups and isinstance(record[key], dict)]:
            for inner, value in record.pop(key).items():
                record.setdefault(f"{key}.{inner}", value)


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    return "" if value is None else _to_json(value)
