"""The sections of an audit that a member's roles lead to."""

from typing import Any

from django import template
from django.http import HttpRequest
from django.urls import NoReverseMatch, reverse

from adjudication.actions.sight import MAY_LOOK, MAY_OPEN_PACK
from ledger.models import WORKING_ROLES, Member, Role

register = template.Library()

EVERYBODY = tuple(Role)
SECTIONS = (
    ("Overview", "audit", EVERYBODY),
    ("Work", "work", WORKING_ROLES),
    ("Feedback", "feedback", (Role.ADJUDICATOR, Role.SENIOR)),
    ("Calibration", "calibration", (Role.OWNER, Role.ADJUDICATOR, Role.SENIOR)),
    ("Answers", "answers", (*MAY_LOOK, Role.CURATOR)),
    ("Truth Pack", "pack", MAY_OPEN_PACK),
    ("Ledger", "ledger", MAY_LOOK),
    ("Results", "results", MAY_LOOK),
    ("Results", "opened_results", (Role.APPELLANT,)),
    ("Appeals", "appeals", (*MAY_LOOK, Role.APPELLANT)),
    ("Manifests", "manifests", MAY_LOOK),
    ("People", "people", (Role.OWNER,)),
    ("Settings", "audit_settings", (Role.OWNER,)),
    ("Inbox", "inbox", EVERYBODY),
)


@register.inclusion_tag("audits/_nav.html")
def audit_navigation(request: HttpRequest, member: Member) -> dict[str, Any]:
    links = []
    for label, name, roles in SECTIONS:
        try:
            url = reverse(name, args=[member.audit.slug])
        except NoReverseMatch:
            continue
        if member.has(*roles):
            links.append({"label": label, "name": name, "url": url})
    above = (link for link in links if request.path.startswith(link["url"]))
    return {
        "links": links,
        "current": max(above, key=lambda link: len(link["url"]), default=None),
        "unread": member.notices.filter(is_read=False).count(),
    }
