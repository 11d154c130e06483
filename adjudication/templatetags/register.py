"""The evidence register's codes as words, and as chips."""

from typing import Any

from django import template

from adjudication.templatetags.codes import toned_chip
from standards.authority import AUTHORITIES, EVIDENCE_CLASSES, SOURCE_FIELDS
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
    "authority": {key: body.name for key, body in AUTHORITIES.items()},
    "evidence_class": {key: kind.name for key, kind in EVIDENCE_CLASSES.items()},
    "market_step": {
        "answer": "as the answer states it",
        "question": "as the question states it",
        "declared": "as the audit declares it",
        "unresolved": "since nothing states one",
    },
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
    "verdict": {"settles": "good", "supports": "info", "not_determinable": "warn"},
    "change": {"added": "good", "changed": "warn", "withdrawn": "bad"},
}
# The values of these are codes that read well enough once their underscores are gone.
PLAIN_CODES = {"verdict", "change", "freshness_label"} | {
    name for name, field in SOURCE_FIELDS.items() if field.values
}


@register.filter
def worded(code: object, field: str) -> str:
    plain = str(code).replace("_", " ").capitalize() if field in PLAIN_CODES else str(code)
    return NAMES.get(field, {}).get(str(code), plain)


@register.filter
def chip(code: object, field: str) -> str:
    tone = TONES.get(field, {}).get(str(code), "neutral")
    return toned_chip(tone, worded(code, field))


@register.filter
def shown(value: object, field: str) -> str:
    """Any value of a fact or a source, in words."""
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, list | tuple):
        return ", ".join(worded(one, field) for one in value)
    return "" if value is None else worded(value, field)


@register.filter
def field_name(field: str) -> str:
    if field in SOURCE_FIELDS:
        return SOURCE_FIELDS[field].name
    return field.replace("_", " ").capitalize().replace("url", "URL")


@register.filter
def engine_fields(metadata: dict[str, object]) -> list[tuple[str, str]]:
    """What a source tells the verdict engine, in the order of its form."""
    given = (name for name in SOURCE_FIELDS if name in metadata)
    return [(field_name(name), shown(metadata[name], name)) for name in given]


@register.filter
def backing(rule: dict[str, Any]) -> str:
    return tiers.needs_in_words(rule)
