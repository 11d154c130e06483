"""A table of ratings, gathered by unit."""

from collections import defaultdict
from collections.abc import Hashable, Iterable

Rating = tuple[Hashable, Hashable, Hashable]
"""A unit, a rater and a value. None or an empty string is a missing value."""


def by_unit(ratings: Iterable[Rating]) -> dict[Hashable, dict[Hashable, Hashable]]:
    units: dict[Hashable, dict[Hashable, Hashable]] = defaultdict(dict)
    for unit, rater, value in ratings:
        if value is None or value == "":
            continue
        earlier = units[unit].setdefault(rater, value)
        if earlier != value:
            raise ValueError(f"Rater {rater} gave unit {unit} two values: {earlier} and {value}.")
    return units


def ordered(items: Iterable[Hashable]) -> list[Hashable]:
    """Distinct raters or values, in an order that no process or row order changes."""
    return sorted(set(items), key=_spelling)


def _spelling(item: Hashable) -> str:
    return repr(ordered(item) if isinstance(item, frozenset) else item)
