"""Estimates as JSON."""

from typing import Any

from standards.agreement import Agreement, Estimate, Tally

Json = dict[str, Any]

_DECIMALS = 6


def estimate(found: Estimate) -> Json:
    figures = {"value": found.value, "low": found.low, "high": found.high}
    rounded = {name: one and round(one, _DECIMALS) + 0.0 for name, one in figures.items()}
    return {**rounded, "n": found.n}


def rate(tally: Tally, name: str) -> Json:
    return {"count": tally.count(name), **estimate(tally.rate(name))}


def coefficients(found: Agreement) -> Json:
    return {name: estimate(one) for name, one in vars(found).items()}
