"""The operator's pages: what may leave the machine, and how each source is doing."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from adjudication.actions import outside
from adjudication.views.base import View, refusals_on
from adjudication.views.citations.forms import AccessForm, SourceForm
from adjudication.web.users import user_of
from ledger import sources
from ledger.models import CustomSource, OutsideAccess, User


def operator_page(*methods: str) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @require_http_methods(list(methods))
        @login_required
        @never_cache
        @wraps(view)
        def page(request: HttpRequest, **ids: Any) -> HttpResponseBase:
            outside.require_operator(user_of(request))
            return view(request, user_of(request), **ids)

        return page

    return decorate


@operator_page("GET", "HEAD", "POST")
def outside_settings(request: HttpRequest, user: User) -> HttpResponse:
    form = AccessForm(request.POST or None, OutsideAccess.current())
    if form.is_valid():
        with refusals_on(form):
            outside.set_access(user=user, **form.changes())
            messages.success(request, "The settings are saved.")
            return redirect("source_health")
    return TemplateResponse(request, "citations/outside_settings.html", {"form": form})


@operator_page("GET", "HEAD", "POST")
def source_health(request: HttpRequest, user: User) -> HttpResponse:
    if request.method == "POST":
        outside.start_probe(user=user)
        return redirect("source_health")
    context = {
        "access": OutsideAccess.current(),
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


@operator_page("GET", "HEAD", "POST")
def custom_source(request: HttpRequest, user: User, source_id: UUID | None = None) -> HttpResponse:
    source = get_object_or_404(CustomSource, pk=source_id) if source_id else None
    form = SourceForm(request.POST or None, source)
    if form.is_valid():
        with refusals_on(form):
            outside.save_source(user=user, source=source, **form.cleaned_data)
            messages.success(request, "The source is saved.")
            return redirect("source_health")
    return TemplateResponse(request, "citations/source.html", {"form": form, "source": source})


@operator_page("POST")
def remove_custom_source(request: HttpRequest, user: User, source_id: UUID) -> HttpResponse:
    outside.remove_source(user=user, source=get_object_or_404(CustomSource, pk=source_id))
    messages.success(request, "The source is removed. Its replies stay on record.")
    return redirect("source_health")
