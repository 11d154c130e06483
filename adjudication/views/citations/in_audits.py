"""An audit's citations and its use of a model, for those who run it."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse

from adjudication.actions import assistance, lookups
from adjudication.queries.assistance import rates, self_review
from adjudication.queries.citations import managed_citation, managed_citations
from adjudication.views.base import audit_page, posted, refusals_on, reporting
from adjudication.views.citations.forms import AssistanceForm, PasteForm
from adjudication.views.filters import CitationFilter
from adjudication.views.http.paging import page_of
from ledger.models import Assistance, Member, OutsideAccess, Role
from standards.evidence.assistance import OUTCOMES


@audit_page(methods="GET POST")
def answer_citations(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method == "POST":
        lookups.start_lookups(actor=member)
        return redirect("answer_citations", member.audit.slug)
    form = CitationFilter(request.GET)
    status = form.chosen.get("status", "")
    page = page_of(request, managed_citations(member, status))
    context = {
        "form": form,
        "status": status,
        "page": page,
        "citations": [managed_citation(member, row) for row in page],
        "job": lookups.latest_job(member.audit),
        "lookups_enabled": OutsideAccess.current().lookups_enabled,
        "manages": member.has(*lookups.MANAGERS),
    }
    return TemplateResponse(request, "citations/list.html", context)


@audit_page(methods="GET POST", writers=lookups.MANAGERS)
def answer_citation(request: HttpRequest, member: Member, citation_id: UUID) -> HttpResponse:
    row = get_object_or_404(managed_citations(member), pk=citation_id)
    form = PasteForm(posted(request))
    if form.is_valid():
        said = "The text is on record.", "That text was on record already."
        with refusals_on(form), reporting(request, member, *said):
            lookups.paste_text(actor=member, citation=row.id, **form.cleaned_data)
            return redirect(request.path)
    context = {
        "citation": managed_citation(member, row),
        "form": form,
        "manages": member.has(*lookups.MANAGERS),
    }
    return TemplateResponse(request, "citations/citation.html", context)


@audit_page(Role.OWNER, methods="GET POST")
def audit_assistant(request: HttpRequest, member: Member) -> HttpResponse:
    chosen, model = assistance.in_force(member.audit), assistance.available_model()
    initial = {name: getattr(chosen, name) for name in AssistanceForm.base_fields}
    form = AssistanceForm(posted(request), initial=initial)
    if form.is_valid():
        said = "Your choice is saved.", "Your choice stays as it was."
        with refusals_on(form), reporting(request, member, *said):
            assistance.set_assistance(actor=member, **form.cleaned_data)
            return redirect(request.path)
    found = rates(member)
    context = {
        "form": form,
        "model": model,
        "is_paused": Assistance.current(member.audit).is_on and not chosen.is_on,
        "self_review": self_review(member, model),
        "job": assistance.latest_job(member.audit),
        "rates": None if found is None else [_with_outcomes(row) for row in found],
    }
    return TemplateResponse(request, "citations/assistant.html", context)


def _with_outcomes(row: Mapping[str, Any]) -> dict[str, Any]:
    outcomes = [row[name] for name in OUTCOMES]
    return {**row, "outcomes": outcomes, "answered": sum(outcomes)}
