"""The evidence register's codes as words, and as chips."""

from django import template
from django.utils.html import format_html

from standards.authority import AUTHORITIES, SOURCE_FIELDS
from standards.evidence import freshness, tiers
from standards.protocol import facts
from standards.protocol.terms import choices

register = template.Library()

NAMES = {
    "status": dict(choices(facts.STATUSES)),
    "stance": dict(choices(facts.STANCES)),
    "source_type": dict(choices(facts.SOURCE_TYPES)),
    "confidence": {code: f"{name} confidence" for code, name in choices(facts.CONFIDENCES)},
    "freshness": freshness.LABELS,
    "tier": {str(tier): f"Tier {tier}: {name.lower()}" for tier, name in tiers.TIERS.items()},
}
TONES = {
    "status": {
        "verified": "good",
        "reported": "info",
        "self_declared": "warn",
        "unresolved": "warn",
    },
    "stance": {"for": "good", "against": "bad"},
    "confidence": {"low": "warn"},
    "freshness": {"current": "good", "stale": "warn", "out_of_date": "bad"},
    "tier": {"1": "info", "4": "bad"},
}


@register.filter
def worded(code: object, field: str) -> str:
    return NAMES[field].get(str(code), str(code))


@register.filter
def chip(code: object, field: str) -> str:
    tone = TONES.get(field, {}).get(str(code), "neutral")
    return format_html('<span class="chip {}">{}</span>', tone, worded(code, field))


@register.filter
def engine_fields(metadata: dict[str, object]) -> list[tuple[str, str]]:
    """What a source tells the verdict engine, as names and values to read."""
    given = (field for field in SOURCE_FIELDS.values() if field.id in metadata)
    return [(field.name, _engine_value(field.id, metadata[field.id])) for field in given]


def _engine_value(name: str, value: object) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, list):
        return ", ".join(_engine_value(name, one) for one in value)
    if name == "authority" and value in AUTHORITIES:
        return AUTHORITIES[str(value)].name
    return str(value).replace("_", " ") if SOURCE_FIELDS[name].values else str(value)
