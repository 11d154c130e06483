"""The columns that a reader wants, and how they are recognised among a file's own."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from ledger.imports.values.words import fold, label


@dataclass(frozen=True)
class Column:
    """`parse` turns a cell into its value, and a blank cell into the column's empty value."""

    name: str
    help: str
    spellings: tuple[str, ...] = ()
    required: bool = False
    parse: Callable[[str], Any] = field(default=label, repr=False)
    is_date: bool = False


def folded_names(columns: Iterable[Column | str]) -> frozenset[str]:
    """Every heading by which one of the columns may go."""
    names: list[str] = []
    for column in columns:
        names += [column] if isinstance(column, str) else [column.name, *column.spellings]
    return frozenset(fold(name) for name in names)


def match_headings(headings: Iterable[str], columns: Iterable[Column]) -> dict[str, str]:
    """Pair columns with headings, each at most once. Own names go before other spellings."""
    free: dict[str, str] = {}
    for heading in headings:
        free.setdefault(fold(heading), heading)
    columns = list(columns)
    candidates = [(column.name, column.name) for column in columns]
    candidates += [(column.name, other) for column in columns for other in column.spellings]
    mapping: dict[str, str] = {}
    for name, spelling in candidates:
        if name not in mapping and fold(spelling) in free:
            mapping[name] = free.pop(fold(spelling))
    return mapping
