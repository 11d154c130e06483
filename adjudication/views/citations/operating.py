"""The operator's pages: what may leave the machine, and how each source is doing."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse

from adjudication.actions import outside
from adjudication.views.base import (
    operator_page,
    posted,
    refusals_on,
    report,
)
from adjudication.views.citations.forms import AccessForm, SourceForm
from ledger import sources
from ledger.db.encryption import is_unreadable
from ledger.models import CustomSource, OutsideAccess, User


@operator_page("GET POST")
def outside_settings(request: HttpRequest, user: User) -> HttpResponse:
    form = AccessForm(posted(request), OutsideAccess.current())
    if form.is_valid():
        with refusals_on(form):
            outside.set_access(user=user, **form.changes())
            report(request, form.has_changed(), "The settings are saved.")
            return redirect("source_health")
    return TemplateResponse(request, "citations/outside_settings.html", {"form": form})


@operator_page("GET POST")
def source_health(request: HttpRequest, user: User) -> HttpResponse:
    if request.method == "POST":
        outside.start_probe(user=user)
        return redirect("source_health")
    access = OutsideAccess.current()
    context = {
        "access": access,
        "has_unreadable_key": any(is_unreadable(access, name) for name in outside.KEYS),
        "sources": sources.source_health(),
        "own": CustomSource.objects.all(),
        "probe": outside.latest_job(outside.PROBE_JOB),
        "trial": outside.latest_job(outside.TRIAL_JOB),
    }
    return TemplateResponse(request, "citations/health.html", context)


@operator_page("POST")
def try_model(request: HttpRequest, user: User) -> HttpResponse:
    outside.start_trial(user=user)
    return redirect("source_health")


@operator_page("GET POST")
def custom_source(request: HttpRequest, user: User, source_id: UUID | None = None) -> HttpResponse:
    source = get_object_or_404(CustomSource, pk=source_id) if source_id else None
    form = SourceForm(posted(request), source)
    if form.is_valid():
        with refusals_on(form):
            outside.save_source(user=user, source=source, **form.cleaned_data)
            report(request, form.has_changed(), "The source is saved.")
            return redirect("source_health")
    return TemplateResponse(request, "citations/source.html", {"form": form, "source": source})


@operator_page("POST")
def remove_custom_source(request: HttpRequest, user: User, source_id: UUID) -> HttpResponse:
    outside.remove_source(user=user, source=get_object_or_404(CustomSource, pk=source_id))
    messages.success(request, "The source is removed. Its replies stay on record.")
    return redirect("source_health")
