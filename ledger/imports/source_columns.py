"""The verdict engine's source fields, as columns of a pack file."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from ledger.imports.columns import Column
from ledger.imports.limits import MAX_PASSAGE_LENGTH
from ledger.imports.values.dates import day
from ledger.imports.values.lists import list_of
from ledger.imports.values.markets import markets
from ledger.imports.values.words import boolean, choice, fold, label, prose
from standards.authority import AUTHORITIES, SOURCE_FIELDS
from standards.authority.fields import Field


def _authority_ids() -> dict[str, str]:
    """Each body's id under every name that only it goes by."""
    pairs = {(fold(name), body.id) for body in AUTHORITIES.values() for name in body.names if name}
    bearers = Counter(name for name, _ in pairs)
    by_name = {name: key for name, key in pairs if bearers[name] == 1}
    return by_name | {fold(key): key for key in AUTHORITIES}


_AUTHORITY_IDS = _authority_ids()


def _authority(cell: str) -> str:
    # An unlisted one is kept, because an audit may add bodies of its own.
    return _AUTHORITY_IDS.get(fold(cell), label(cell)) if cell else ""


def _parser(field: Field) -> Callable[[str], Any]:
    american = {
        value.replace("isation", "ization").replace("ised", "ized"): value for value in field.values
    }
    by_id: dict[str, Callable[[str], Any]] = {
        "authority": _authority,
        "market": markets,
        "procedure_number": label,
    }
    by_type: dict[str, Callable[[str], Any]] = {
        "text": prose(MAX_PASSAGE_LENGTH),
        "date": day,
        "bool": boolean,
        "choice": choice(field.values, american),
        "list": list_of(choice(field.values) if field.values else label),
    }
    return by_id.get(field.id) or by_type[field.type]


ENGINE_COLUMNS = tuple(
    Column(
        field.id,
        field.explanation,
        (field.name,),
        parse=_parser(field),
        is_date=field.type == "date",
    )
    for field in SOURCE_FIELDS.values()
)
