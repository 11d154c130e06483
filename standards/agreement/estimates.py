"""Figures with 95% intervals, for observations that come in clusters."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import NormalDist

# Rounding keeps a figure the same on every platform, for the verifier that computes it again.
_DECIMALS = 10
_UPPER_TAIL = 0.975
_NO_VARIANCE = 1e-20


@dataclass(frozen=True)
class Estimate:
    """A figure, its 95% interval and the units behind it. What is undefined is None."""

    value: float | None
    low: float | None
    high: float | None
    n: int


def undefined(n: int) -> Estimate:
    return Estimate(None, None, None, n)


def rounded(value: float, low: float, high: float, n: int) -> Estimate:
    value, low, high = (round(figure, _DECIMALS) + 0.0 for figure in (value, low, high))
    return Estimate(value, min(low, value), max(high, value), n)


def rate(clusters: Iterable[tuple[int, int]]) -> Estimate:
    """The share of hits, from a `(hits, total)` for each answer."""
    counted = [(hits, total) for hits, total in clusters if (hits, total) != (0, 0)]
    if not all(0 <= hits <= total for hits, total in counted):
        raise ValueError("Each cluster's hits must lie between 0 and its total.")
    sizes = [total for _, total in counted]
    if not sizes:
        return undefined(0)
    share, variance = clustered_mean(counted)
    if variance > _NO_VARIANCE:
        # Clustering may widen the interval, but a lucky sample may not narrow it.
        variance = max(variance, share * (1 - share) / sum(sizes))
    return rounded(share, *share_interval(share, variance, sizes), sum(sizes))


def clustered_mean(clusters: Sequence[tuple[float, int]]) -> tuple[float, float]:
    """The mean per unit and its variance, from each cluster's sum and size."""
    n, count = sum(size for _, size in clusters), len(clusters)
    mean = math.fsum(total for total, _ in clusters) / n
    squares = math.fsum((total - mean * size) ** 2 for total, size in clusters)
    return mean, squares / n**2 * count / max(count - 1, 1)


def share_interval(share: float, variance: float, sizes: Sequence[int]) -> tuple[float, float]:
    """Wilson's interval, at the sample size that would give this variance."""
    if variance > _NO_VARIANCE and 0 < share < 1 and len(sizes) > 1:
        spread = student_t(len(sizes) - 1) ** 2 * variance / (share * (1 - share))
    else:
        # The sample shows nothing of how clusters differ, so each counts as one observation.
        effective_size = sum(sizes) ** 2 / sum(size**2 for size in sizes)
        spread = NormalDist().inv_cdf(_UPPER_TAIL) ** 2 / effective_size
    centre = (share + spread / 2) / (1 + spread)
    margin = math.sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return max(centre - margin, 0), min(centre + margin, 1)


def student_t(freedom: int, probability: float = _UPPER_TAIL) -> float:
    """A quantile of Student's t: exact up to two degrees of freedom, then Fisher's expansion."""
    if freedom == 1:
        return math.tan(math.pi * (probability - 0.5))
    if freedom == 2:
        return (2 * probability - 1) / math.sqrt(2 * probability * (1 - probability))
    z = NormalDist().inv_cdf(probability)
    corrections = [
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    ]
    return z + math.fsum(term / freedom**power for power, term in enumerate(corrections, 1))
