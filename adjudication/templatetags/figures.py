"""Figures in words and as small drawings. Every drawing stands beside the numbers that it shows."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import template

from ledger.models import GoldApproval
from ledger.quality import calibrations, gold
from standards.agreement.report import COEFFICIENTS
from standards.protocol import answers
from standards.protocol.codes import DIMENSIONS
from standards.protocol.results import CATEGORIES
from standards.waves import STATUSES, comparison

register = template.Library()
register.filter("omitted", answers.omitted)
register.filter("minus", lambda whole, part: whole - part)

Figure = Mapping[str, Any]

MOST_CONFUSED_VALUES = 20
AREA_NAMES = {
    "labels": "Labels",
    **{key: f"{key} {dimension.name}" for key, dimension in DIMENSIONS.items()},
    "omissions": "Omissions",
    "responsiveness": "Responsiveness",
    "boundaries": "Claim boundaries",
}
_NAMES: dict[str, Mapping[str, Any]] = {
    "area": AREA_NAMES,
    "case": gold.STATES,
    "flag": {"stricter": "Stricter", "more_lenient": "More lenient"},
    "left_out": comparison.REASONS,
    "standing": calibrations.STANDINGS,
    "use": dict(GoldApproval.Use.choices),
    "verdict": comparison.VERDICTS,
    "wave_status": STATUSES,
}


@register.filter
def name_of(code: str, vocabulary: str) -> str:
    return str(_NAMES[vocabulary][code])


@register.filter
def part(figures: Figure, key: str) -> Any:
    return figures.get(key)


@register.filter
def sides(change: Figure) -> list[Figure]:
    return [change["before"], change["after"]]


@register.simple_tag
def coefficient_names() -> dict[str, str]:
    return COEFFICIENTS


@register.filter
def percent(share: float) -> str:
    """Never 0 or 100 unless it is: one error in a million is not none."""
    if 0 < share < 0.0005:
        return "<0.1"
    if 0.9995 <= share < 1:
        return ">99.9"
    return f"{share * 100:.1f}".removesuffix(".0")


@register.filter
def points(difference: float) -> str:
    rounded = round(difference * 100, 1)
    return f"{rounded:+.1f}".replace("-", "−") if rounded else "0"


@register.filter
def coefficient(value: float) -> str:
    return f"{round(value, 2) + 0:.2f}".replace("-", "−")


@register.inclusion_tag("results/_interval.html")
def interval(figure: Figure, start: float = 0, end: float = 1) -> dict[str, Any]:
    """A dot on its 95% interval, on an axis from `start` to `end`."""
    if figure["value"] is None:
        return {}
    ends = {name: figure[name] for name in ("value", "low", "high")} | {"zero": 0}
    places = {name: min(max((at - start) / (end - start), 0), 1) for name, at in ends.items()}
    return {name: f"{place:.2%}" for name, place in places.items()}


@register.inclusion_tag("results/_shares.html")
def shares(figures: Figure, link: str) -> dict[str, Any]:
    """All of a group's claims as one bar. `link` leads to them in the ledger."""
    counts = {name: rate["count"] for name, rate in figures["categories"].items()}
    counts["pending"] = figures["pending"]
    segments, start = [], 0.0
    for name in filter(counts.get, CATEGORIES):
        width = counts[name] / figures["claims"]
        place = {"x": f"{start:.2%}", "width": f"{width:.2%}"}
        segments.append({"category": name, "count": counts[name], **place})
        start += width
    return {"segments": segments, "link": link}


@register.filter
def has_long_values(table: Figure) -> bool:
    """Whether a confusion table's columns must be numbered, for want of room."""
    return sum(map(len, table["values"])) > 100


@register.filter
def confusion_rows(table: Figure) -> Iterable[tuple[str, list[int]]]:
    """No rows where there are too many values to read as a table."""
    rows = list(zip(table["values"], table["counts"], strict=True))
    return rows if len(rows) <= MOST_CONFUSED_VALUES else []
