"""Which values are confused with which (GEO-1000 §90)."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

from standards.agreement.ratings import Rating, by_unit, ordered


class Mismatch(NamedTuple):
    first: Hashable
    second: Hashable
    pairs: int


@dataclass(frozen=True)
class Confusion:
    """Pairs of ratings of one unit. The row is the value of the rater who sorts first."""

    values: list[Hashable]
    counts: list[list[int]]

    @classmethod
    def of_pairs(cls, pairs: Mapping[tuple[Any, Any], int]) -> "Confusion":
        values = ordered(value for pair in pairs for value in pair)
        return cls(values, [[pairs.get((row, column), 0) for column in values] for row in values])

    def disagreements(self, limit: int = 10) -> list[Mismatch]:
        """The most frequent pairs of different values, whoever gave which."""
        found = [
            Mismatch(first, second, self.counts[row][column] + self.counts[column][row])
            for (row, first), (column, second) in combinations(enumerate(self.values), 2)
        ]
        found.sort(key=lambda mismatch: -mismatch.pairs)
        return [mismatch for mismatch in found[:limit] if mismatch.pairs]

    def as_json(self) -> dict[str, Any]:
        frequent = [mismatch._asdict() for mismatch in self.disagreements()]
        return {"values": self.values, "counts": self.counts, "disagreements": frequent}


def confusion(ratings: Iterable[Rating]) -> Confusion:
    patterns = Counter(frozenset(given.items()) for given in by_unit(ratings).values())
    pairs: Counter[tuple[Hashable, Hashable]] = Counter()
    for pattern, times in patterns.items():
        given = dict(pattern)
        for first, second in combinations(ordered(given), 2):
            pairs[given[first], given[second]] += times
    return Confusion.of_pairs(pairs)
