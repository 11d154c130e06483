"""The owner's choice of which results each appellant sees."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from adjudication.actions.appeals import open_results
from adjudication.blinding import appeals
from adjudication.views.appeals.forms import OpeningForm
from adjudication.views.base import audit_page, posted, refusals_on
from ledger.models import Member, Role


@audit_page(Role.OWNER, Role.AUDITOR)
def appellants(request: HttpRequest, member: Member) -> HttpResponse:
    rows = [appeals.opening(member, appellant) for appellant in appeals.appellants(member)]
    return TemplateResponse(request, "appeals/openings.html", {"openings": rows})


@audit_page(Role.OWNER, methods="GET POST")
def opening(request: HttpRequest, member: Member, member_id: UUID) -> HttpResponse:
    appellant = appeals.appellant_for(member, member_id)
    current = appeals.opening(member, appellant)
    form = OpeningForm(posted(request), member, current)
    if form.is_valid():
        with refusals_on(form):
            open_results(actor=member, appellant=appellant, **form.opening)
            messages.success(request, f"What {appellant.user} sees has been set.")
            return redirect("openings", member.audit.slug)
    return TemplateResponse(request, "appeals/opening.html", {"opening": current, "form": form})
