"""Findings in plain words."""

from django import template

from ledger.reports.client import phrases
from standards.findings import wording
from standards.findings.shapes import Changes, FindingChange
from standards.reading.addresses import is_web_address

register = template.Library()
register.filter("is_web_address", is_web_address)
register.filter("readable", wording.readable)
register.filter("as_stated", wording.as_stated)
register.filter("market_name", phrases.market)

_WORDS = {
    "doubt": wording.DOUBTS,
    "kind": wording.KINDS,
    "priority": wording.PRIORITIES,
    "problem": wording.PROBLEMS,
    "role": wording.ROLES,
    "status": wording.FACT_STATUSES,
}


@register.filter
def in_words(name: str, vocabulary: str) -> str:
    return _WORDS[vocabulary][name]


@register.filter
def change_of(changes: Changes | None, finding_id: str) -> FindingChange | None:
    listed = changes["findings"] if changes else ()
    return next((one for one in listed if one["id"] == finding_id), None)


@register.simple_tag
def source_roles() -> dict[str, str]:
    return wording.ROLES
