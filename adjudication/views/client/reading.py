"""The release in force, as the client sees it. Those who look can open the same pages."""

from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from adjudication.actions import releases as actions
from adjudication.actions.base import require_role
from adjudication.blinding import access
from adjudication.queries import released
from adjudication.views.base import ViewFunction, audit_page, posted, refusals_on
from adjudication.views.client.forms import ClientAppealForm
from adjudication.views.http.paging import page_of
from ledger.models import Member, Role

FINDINGS_A_PAGE = 20


def _or_gone(view: ViewFunction) -> ViewFunction:
    """A client's links outlive their release. Whatever is missing gets the same explanation."""

    @wraps(view)
    def page(request: HttpRequest, member: Member, **ids: Any) -> HttpResponseBase:
        try:
            return view(request, member, **ids)
        except Http404:
            return TemplateResponse(request, "client/gone.html", status=404)

    return page


@audit_page(*released.READERS)
def front(request: HttpRequest, member: Member) -> HttpResponse:
    release = access.release(member)
    found = released.findings(release) if release and release.has_findings else None
    context = {
        "release": release and released.summary(release),
        "found": found,
        "changes": found and found["changes"],
        "page": page_of(request, found["findings"] if found else [], FINDINGS_A_PAGE),
    }
    return TemplateResponse(request, "client/front.html", context)


@audit_page(*released.READERS)
@_or_gone
def report(request: HttpRequest, member: Member, report: str) -> FileResponse:
    return released.report(member, report)


@audit_page(*released.READERS)
@_or_gone
def sources(request: HttpRequest, member: Member) -> HttpResponse:
    cited = released.findings(released.in_force(member))["domains"]
    page = page_of(request, [domain for domain in cited if domain["errors"]])
    return TemplateResponse(request, "client/sources.html", {"page": page})


@audit_page(*released.READERS)
@_or_gone
def questions(request: HttpRequest, member: Member) -> HttpResponse:
    page = page_of(request, released.findings(released.in_force(member))["questions"])
    return TemplateResponse(request, "client/questions.html", {"page": page})


@audit_page(*released.READERS)
@_or_gone
def finding(request: HttpRequest, member: Member, finding_id: UUID) -> HttpResponse:
    release = released.in_force(member)
    one = released.finding(release, finding_id)
    context = {
        "finding": one,
        "changes": released.findings(release)["changes"],
        "page": page_of(request, released.claims(release, one)),
    }
    return TemplateResponse(request, "client/finding.html", context)


@audit_page(*released.READERS, methods="GET POST")
@_or_gone
def error(request: HttpRequest, member: Member, finding_id: UUID, item_id: UUID) -> HttpResponse:
    """An error in its answer, with its evidence and the form that appeals it."""
    shown = released.error(member, finding_id, item_id)
    form = ClientAppealForm(posted(request), request.FILES or None)
    if form.is_bound:
        require_role(member, Role.CLIENT)
    if form.is_valid():
        with refusals_on(form):
            actions.appeal(actor=member, finding=finding_id, item=item_id, **form.cleaned_data)
            messages.success(request, "Your appeal is sent. Your inbox will tell you of each step.")
            return redirect("client_appeals", member.audit.slug)
    own = access.appeals(member).filter(author=member, result__item=item_id)
    context = {"error": shown, "form": form, "has_appealed": own.exists()}
    return TemplateResponse(request, "client/error.html", context)
