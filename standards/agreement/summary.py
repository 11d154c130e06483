"""Agreement on one table of nominal ratings (GEO-1000 §89–90)."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from standards.agreement.coefficients import Alpha, Cohen, Fleiss, Gwet, Pattern, Raw
from standards.agreement.estimates import Estimate
from standards.agreement.jackknife import estimate, grouped
from standards.agreement.ratings import Rating, by_unit, ordered


@dataclass(frozen=True)
class Agreement:
    raw: Estimate
    cohen_kappa: Estimate
    fleiss_kappa: Estimate
    alpha: Estimate
    gwet_ac1: Estimate


def agreement(
    ratings: Iterable[Rating],
    seed: int = 0,
    *,
    clusters: Mapping[Any, Hashable] | None = None,
    categories: int = 0,
) -> Agreement:
    """Every coefficient with its interval. The order of the ratings makes no difference.

    `clusters` maps each unit to its answer. `categories` is the number of values that raters
    could choose from, which AC1 needs; by default, the number that they used.
    """
    patterns = _patterns(ratings)
    members: dict[Hashable, list[Pattern]] = defaultdict(list)
    for unit, pattern in patterns.items():
        members[unit if clusters is None else clusters[unit]].append(pattern)
    return of_groups(grouped(members.values(), seed), categories)


def of_groups(groups: list[Counter[Pattern]], categories: int = 0) -> Agreement:
    """The same, from how often each pattern of ratings occurs in each group of clusters."""
    distinct: Counter[Pattern] = Counter()
    for group in groups:
        distinct.update(group)
    raters = {rater for pattern in distinct if len(pattern) > 1 for rater, _ in pattern}
    values = {value for pattern in distinct for _, value in pattern}
    return Agreement(
        raw=estimate(Raw(), groups),
        cohen_kappa=estimate(Cohen(sorted(raters)), groups),
        fleiss_kappa=estimate(Fleiss(_usual_size(distinct)), groups),
        alpha=estimate(Alpha(), groups),
        gwet_ac1=estimate(Gwet(max(categories, len(values))), groups),
    )


def _patterns(ratings: Iterable[Rating]) -> dict[Hashable, Pattern]:
    units = by_unit(ratings)
    raters = _numbered(rater for given in units.values() for rater in given)
    values = _numbered(value for given in units.values() for value in given.values())
    return {
        unit: tuple(sorted([(raters[rater], values[value]) for rater, value in given.items()]))
        for unit, given in units.items()
    }


def _numbered(items: Iterable[Hashable]) -> dict[Hashable, int]:
    return {item: number for number, item in enumerate(ordered(items))}


def _usual_size(patterns: Counter[Pattern]) -> int:
    sizes: Counter[int] = Counter()
    for pattern, times in patterns.items():
        if len(pattern) > 1:
            sizes[len(pattern)] += times
    return max(sizes, key=lambda size: (sizes[size], size), default=2)
