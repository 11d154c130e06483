"""The way back to the demo's choice of roles."""

from typing import Any

from django import template
from django.conf import settings

from ledger.models import Member

register = template.Library()


@register.inclusion_tag("demo/_switch.html")
def role_switch(member: Member | str) -> dict[str, Any]:
    """`member` is empty on a page that belongs to no audit."""
    audit = member.audit if isinstance(member, Member) and member.audit.is_sample else None
    return {"is_demo": settings.DEMO, "sample": audit}
