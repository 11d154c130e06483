"""Check JSON values against a table of fields."""

from collections.abc import Collection, Mapping
from typing import Any

from standards.authority.errors import RequestError
from standards.authority.fields import Field

MAX_TEXT = 10_000
MAX_ITEMS = 1_000


def read_object(value: object, known: Collection[str], path: str) -> Mapping[str, Any]:
    """The value as an object that has none but the known keys."""
    if not isinstance(value, Mapping):
        raise RequestError(path or "request", "Must be an object.")
    for key in value:
        if key not in known:
            # Escaped, because the name goes into a reply and may hold a lone surrogate.
            name = ascii(str(key)[:80])[1:-1]
            raise RequestError(_join(path, name), "There is no such field.")
    return value


def read_fields(value: object, fields: Mapping[str, Field], path: str) -> dict[str, Any]:
    """The values of a wire object by field id. Null counts as absent."""
    by_wire_name = {field.wire: field for field in fields.values() if field.on_wire}
    given = read_object(value, by_wire_name, path)
    values = {}
    for name, field in by_wire_name.items():
        if given.get(name) is not None:
            values[field.id] = _READERS[field.type](given[name], field, _join(path, name))
        elif field.required:
            raise RequestError(_join(path, name), "This field is required.")
    return values


def read_list(value: object, path: str) -> list[object]:
    if not isinstance(value, list | tuple):
        raise RequestError(path, "Must be a list.")
    if len(value) > MAX_ITEMS:
        raise RequestError(path, f"Must have at most {MAX_ITEMS:,} items.")
    return list(value)


def _join(path: str, name: str) -> str:
    return f"{path}.{name}" if path else name


def _text(value: object, field: Field, path: str) -> str:
    if not isinstance(value, str):
        raise RequestError(path, "Must be text.")
    if len(value) > MAX_TEXT:
        raise RequestError(path, f"Must have at most {MAX_TEXT:,} characters.")
    if field.values and not field.lenient and value not in field.values:
        raise RequestError(path, f"Must be one of: {', '.join(field.values)}.")
    return value.strip()


def _date(value: object, field: Field, path: str) -> object:
    return value if field.lenient else _text(value, field, path)


def _bool(value: object, field: Field, path: str) -> bool:
    if not isinstance(value, bool):
        raise RequestError(path, "Must be true or false.")
    return value


def _list(value: object, field: Field, path: str) -> tuple[str, ...]:
    items = (_text(item, field, path) for item in read_list(value, path))
    return tuple(item for item in items if item)


_READERS = {"text": _text, "choice": _text, "date": _date, "bool": _bool, "list": _list}
