"""Reviewers against their partners on the same claims (GEO-1000 §95–96)."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from standards.agreement.estimates import Estimate, clustered_mean, rounded, student_t, undefined

# A flag is about a person, so it asks for more than the interval shown beside it: 99%.
_FLAG_QUANTILE = 0.995
_FEWEST_ANSWERS = 10
_SMALLEST_EFFECT = 0.03


class Judgement(NamedTuple):
    """One reviewer's independent first decision on one claim."""

    answer: Hashable
    claim: Hashable
    reviewer: Hashable
    adverse: bool
    wave: str = ""


@dataclass(frozen=True)
class Strictness:
    """The reviewer's adverse share less their partners'. `flag`: stricter, more_lenient or None."""

    difference: Estimate
    flag: str | None


@dataclass(frozen=True)
class Trend:
    """Strictness in each wave, and its fitted change from the first wave to the last."""

    waves: dict[str, Estimate]
    change: Estimate
    flag: str | None


class _Effect(NamedTuple):
    value: float
    variance: float
    answers: int
    claims: int

    def estimate(self) -> Estimate:
        margin = student_t(self.answers - 1) * math.sqrt(self.variance) if self.answers > 1 else 2
        bound = max(1, abs(self.value))
        low, high = max(self.value - margin, -bound), min(self.value + margin, bound)
        return rounded(self.value, low, high, self.claims)

    def strength(self) -> float:
        """Above 1 where the numbers bear a flag."""
        if self.answers < _FEWEST_ANSWERS or abs(self.value) < _SMALLEST_EFFECT:
            return 0
        needed = student_t(self.answers - 1, _FLAG_QUANTILE) * math.sqrt(self.variance)
        return round(abs(self.value) / needed, 9)


_Effects = dict[Hashable, _Effect]


def strictness(judgements: Iterable[Judgement]) -> dict[Hashable, Strictness]:
    """An entry for each reviewer who shared a claim with somebody."""
    given = list(judgements)
    flags = _flags(given, _differences)
    return {
        reviewer: Strictness(effect.estimate(), flags.get(reviewer))
        for reviewer, effect in _differences(given).items()
    }


def trend(judgements: Iterable[Judgement], waves: Sequence[str]) -> dict[Hashable, Trend]:
    """Each reviewer's strictness through `waves`, which are in the order of time."""
    given = list(judgements)
    flags = _flags(given, lambda remaining: _changes(_series(remaining, waves)))
    series = _series(given, waves)
    changes = _changes(series)
    return {
        reviewer: Trend(
            {wave: effect.estimate() for wave, effect in effects.items()},
            changes[reviewer].estimate() if reviewer in changes else undefined(0),
            flags.get(reviewer),
        )
        for reviewer, effects in series.items()
    }


def _flags(
    judgements: list[Judgement], measure: Callable[[list[Judgement]], _Effects]
) -> dict[Hashable, str]:
    """Flag the clearest case, then measure again without them.

    Otherwise one strict reviewer would make every partner look lenient.
    """
    flags: dict[Hashable, str] = {}
    while effects := measure([given for given in judgements if given.reviewer not in flags]):
        reviewer, effect = max(
            effects.items(), key=lambda item: (item[1].strength(), item[1].value)
        )
        if effect.strength() <= 1:
            break
        flags[reviewer] = "stricter" if effect.value > 0 else "more_lenient"
    return flags


def _differences(judgements: Iterable[Judgement]) -> _Effects:
    claims: dict[tuple[Hashable, Hashable], dict[Hashable, bool]] = defaultdict(dict)
    for given in judgements:
        claims[given.answer, given.claim][given.reviewer] = given.adverse
    gaps: dict[Hashable, dict[Hashable, list[float]]] = defaultdict(lambda: defaultdict(list))
    for (answer, _), verdicts in claims.items():
        if len(verdicts) > 1:
            for reviewer, adverse in verdicts.items():
                partners = (sum(verdicts.values()) - adverse) / (len(verdicts) - 1)
                gaps[reviewer][answer].append(adverse - partners)
    return {reviewer: _mean(list(answers.values())) for reviewer, answers in gaps.items()}


def _mean(answers: list[list[float]]) -> _Effect:
    mean, variance = clustered_mean([(math.fsum(gaps), len(gaps)) for gaps in answers])
    claims = sum(map(len, answers))
    # Room for one more disagreement, so that a sample without any does not look certain.
    return _Effect(mean, variance + 1 / claims**2, len(answers), claims)


def _series(
    judgements: list[Judgement], waves: Sequence[str]
) -> dict[Hashable, dict[str, _Effect]]:
    by_wave = defaultdict(list)
    for given in judgements:
        by_wave[given.wave].append(given)
    series: dict[Hashable, dict[str, _Effect]] = defaultdict(dict)
    for wave in waves:
        for reviewer, effect in _differences(by_wave[wave]).items():
            series[reviewer][wave] = effect
    return series


def _changes(series: dict[Hashable, dict[str, _Effect]]) -> _Effects:
    """Waves with too few answers to estimate a variance are shown, but take no part in the fit."""
    usable = {
        reviewer: [effect for effect in effects.values() if effect.answers >= _FEWEST_ANSWERS / 2]
        for reviewer, effects in series.items()
    }
    return {reviewer: _fitted(effects) for reviewer, effects in usable.items() if len(effects) > 1}


def _fitted(effects: list[_Effect]) -> _Effect:
    """The rise of the least-squares line from the first wave to the last."""
    steps = range(len(effects))
    offsets = [step - fmean(steps) for step in steps]
    scale = steps[-1] / math.fsum(offset**2 for offset in offsets)
    weighted = [(offset * scale, effect) for offset, effect in zip(offsets, effects, strict=True)]
    return _Effect(
        math.fsum(weight * effect.value for weight, effect in weighted),
        math.fsum(weight**2 * effect.variance for weight, effect in weighted),
        sum(effect.answers for effect in effects),
        sum(effect.claims for effect in effects),
    )
