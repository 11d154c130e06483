"""The curator's to-do list: claims on which the pack is silent."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.defaultfilters import pluralize
from django.template.response import TemplateResponse

from adjudication.actions import gaps as filling
from adjudication.actions.facts import CURATORS
from adjudication.blinding import pack_gate
from adjudication.queries import gaps as grouped
from adjudication.queries import pack
from adjudication.views.base import posted, refusals_on
from adjudication.views.filters import FactFilter
from adjudication.views.http.paging import page_of
from adjudication.views.pack.base import pack_page
from adjudication.views.pack.forms import FactForm, PassageField
from ledger.models import Member
from ledger.packs import readers
from standards.protocol.facts import STATUSES

FACTS_OFFERED = 10
LINES = 20
# Those that a fact can have when a document states it.
QUOTED_STATUSES = {code: STATUSES[code] for code in ("verified", "reported", "self_declared")}


class PlaceForm(forms.Form):
    """The last line of the page before. A page number would skip lines as gaps are filled."""

    after = forms.UUIDField()
    count = forms.IntegerField(min_value=1)


class PassageForm(forms.Form):
    document = forms.UUIDField()
    page = forms.IntegerField(min_value=1)
    excerpt = PassageField()
    statement = PassageField(required=False)
    status = forms.ChoiceField(choices=[(code, code) for code in QUOTED_STATUSES])


@pack_page(*CURATORS)
def gaps(request: HttpRequest, member: Member) -> HttpResponse:
    linked, place = "linked" in request.GET, PlaceForm(request.GET)
    after = (place.cleaned_data["after"], place.cleaned_data["count"]) if place.is_valid() else None
    listed = grouped.Groups(member, linked=linked, after=after)
    groups = listed[: LINES + 1]
    context = {
        "lines": grouped.with_passages(member, groups[:LINES]),
        "has_next": len(groups) > LINES,
        "is_later_page": after is not None,
        "linked": linked,
        **_surroundings(member, listed),
    }
    return TemplateResponse(request, "pack/gaps.html", context)


@pack_page(*CURATORS, methods="GET POST")
def fill(request: HttpRequest, member: Member, item_id: UUID) -> HttpResponse:
    """GET searches the documents for other words than the claim's."""
    item, form = get_object_or_404(pack.gaps(member), pk=item_id), PassageForm(request.POST)
    if request.method != "POST":
        return _line(request, member, item.id)
    if form.is_valid():
        with refusals_on(form):
            filled = filling.fill_from_passage(actor=member, gap=item.id, **form.cleaned_data)
            if "HX-Request" in request.headers:
                return _line(request, member, item.id, filled=filled)
            _report(request, filled)
            return redirect("pack_gaps", member.audit.slug)
    return _line(request, member, item.id, form=form)


def _line(request: HttpRequest, member: Member, gap: UUID, **context: Any) -> HttpResponse:
    """One line for htmx to swap in, or else a page with only that line."""
    query = FactFilter(request.GET).chosen.get("q", "")
    (line,) = grouped.with_passages(member, [grouped.same_as(member, [gap])[gap]], query)
    context |= {"query": query, **_surroundings(member, grouped.Groups(member))}
    if "HX-Request" not in request.headers:
        return TemplateResponse(request, "pack/gaps.html", {"lines": [line], **context})
    context |= {"line": line, "is_swapped": True}
    return TemplateResponse(request, "pack/_gap_line.html", context)


def _surroundings(member: Member, listed: grouped.Groups) -> dict[str, Any]:
    return {
        "counts": listed.counts(),
        "has_documents": pack_gate.documents(member).all().exists(),
        "statuses": QUOTED_STATUSES,
    }


def _report(request: HttpRequest, filled: filling.Filled, advice: str = "") -> None:
    count = len(filled.claims)
    linked = f"{filled.fact.key} is linked to {count:,} claim{pluralize(count)}."
    messages.success(request, f"{linked} {advice}".strip())
    if filled.too_early:
        early = f"The fact came into force after {filled.too_early:,} of them"
        messages.warning(request, f"{early}, which the next lock will not reopen.")


@pack_page(*CURATORS, methods="GET POST")
def gap(request: HttpRequest, member: Member, item_id: UUID) -> HttpResponse:
    item = get_object_or_404(pack.gaps(member), pk=item_id)
    form = FactForm(posted(request), None, member.audit.target_entity)
    if form.is_valid():
        with refusals_on(form):
            filled = filling.fill(actor=member, gap=item.id, **form.cleaned_data)
            _report(request, filled, "Now add its evidence.")
            return redirect("draft_fact", member.audit.slug, filled.fact.id)
    search = FactFilter(request.GET)
    unlinked = pack_gate.working_copy(member).facts().exclude(gaps=item.id)
    context = {
        "gap": pack.gap(member, item),
        "repeats": len(grouped.same_as(member, [item.id])[item.id].claims) - 1,
        "form": form,
        "search": search,
        "page": page_of(request, readers.search(unlinked, **search.chosen), FACTS_OFFERED),
    }
    return TemplateResponse(request, "pack/gap.html", context)


@pack_page(*CURATORS, methods="POST")
def link(request: HttpRequest, member: Member, item_id: UUID, draft_fact_id: UUID) -> HttpResponse:
    fact = pack_gate.working_copy(member).fact(draft_fact_id)
    if "unlink" not in request.POST:
        _report(request, filling.link(actor=member, gap=item_id, fact=fact))
        return redirect("pack_gap", member.audit.slug, item_id)
    filling.unlink(actor=member, gap=item_id, fact=fact)
    if "HX-Request" in request.headers:
        return _line(request, member, item_id, unlinked=fact)
    return redirect("pack_gap", member.audit.slug, item_id)
