"""Locking the working copy, and reading what was locked."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from adjudication.actions import packs
from adjudication.actions.facts import CURATORS
from adjudication.actions.pack_plans import Plan
from adjudication.blinding import pack_gate
from adjudication.queries import pack
from adjudication.queries.facts import describe
from adjudication.views.base import posted, refusals_on
from adjudication.views.filters import FactFilter
from adjudication.views.http.paging import page_of
from adjudication.views.pack.base import pack_page
from adjudication.views.pack.forms import LockForm
from adjudication.workflow import attention
from ledger.models import Member
from ledger.packs import readers
from ledger.record import files


@pack_page(*CURATORS, methods="GET POST")
def lock(request: HttpRequest, member: Member) -> HttpResponse:
    form = LockForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            locked = packs.lock_pack(actor=member, **form.cleaned_data)
            messages.success(request, f"Version {locked.number} is locked.")
            return redirect("pack_version", member.audit.slug, locked.number)
    plan = packs.plan_for(member)
    form.fields["reason"].required = plan.version.number > 1
    context = {"form": form, "plan": plan, **_part_of_plan(request, member, plan)}
    context["lacks_blind_reviewers"] = attention.lacks_blind_reviewers(member.audit)
    return TemplateResponse(request, "pack/lock.html", context)


def _part_of_plan(request: HttpRequest, member: Member, plan: Plan) -> dict[str, Any]:
    match request.GET.get("show"):
        case "reopens":
            page = page_of(request, plan.reopens)
            return {"show": "reopens", "page": page, "claims": pack.claims(member, page.rows)}
        case "shortfalls":
            return {"show": "shortfalls", "page": page_of(request, plan.version.shortfalls)}
        case _:
            return {"show": "changes", "page": page_of(request, plan.changes)}


@pack_page()
def versions(request: HttpRequest, member: Member) -> HttpResponse:
    page = page_of(request, pack_gate.locked_versions(member).all())
    return TemplateResponse(request, "pack/versions.html", {"page": page})


@pack_page()
def version(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    return version_page(request, member, number)


def version_page(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    locked = pack_gate.locked_versions(member).get(number)
    context = {"version": locked.version, **_part_of_version(request, locked)}
    return TemplateResponse(request, "pack/version.html", context)


def _part_of_version(request: HttpRequest, locked: readers.LockedPack) -> dict[str, Any]:
    match request.GET.get("show"):
        case "changes":
            written = page_of(request, locked.changed_facts())
            changes = locked.changes(written.rows)
            return {"show": "changes", "page": written, "changes": changes}
        case "shortfalls":
            return {"show": "shortfalls", "page": page_of(request, locked.version.shortfalls)}
        case "policy":
            return {"show": "policy"}
    search = FactFilter(request.GET)
    found = readers.search(locked.facts(), **search.chosen)
    page = page_of(request, found)
    facts = [describe(fact, locked) for fact in page]
    return {"show": "facts", "page": page, "facts": facts, "search": search}


@pack_page()
def locked_fact(request: HttpRequest, member: Member, fact_id: UUID) -> HttpResponse:
    fact = pack.locked_fact(member, fact_id, request.GET.get("version", ""))
    versions, draft = pack_gate.locked_versions(member), None
    if pack.curates(member):
        draft = pack_gate.working_copy(member).facts().filter(key=fact["key"]).first()
    context = {
        "fact": fact,
        "version": versions.get(fact["version"]).version,
        "history": versions.history(fact["key"]),
        "draft": draft,
    }
    return TemplateResponse(request, "pack/locked_fact.html", context)


@pack_page()
def snapshot(request: HttpRequest, member: Member, evidence_id: UUID) -> HttpResponseBase:
    return files.download(pack.snapshot(member, evidence_id))
