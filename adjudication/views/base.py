"""What all pages share: who may open them, and how a refusal is shown."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from typing import Any
from urllib.parse import urlencode
from uuid import NAMESPACE_URL, uuid5

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from adjudication.actions.base import require_role
from adjudication.actions.outside import require_operator
from adjudication.actions.queue import MustDeclare
from adjudication.blinding import access
from adjudication.blinding.pack_gate import MustOpenPack
from adjudication.views import editing
from adjudication.views.http.users import user_of
from ledger.errors import Conflict
from ledger.models import Event, Member
from ledger.record import chain

ViewFunction = Callable[..., HttpResponseBase]

UNCHANGED = "Nothing was changed, so there was nothing to save."

# The user can resolve each of these refusals on one page, so redirect there.
FIRST_STEPS = {access.MustLook: "look", MustOpenPack: "open_pack", MustDeclare: "declaration"}


def account_page(methods: str = "GET") -> Callable[[ViewFunction], ViewFunction]:
    """A page for whoever is signed in, which no cache may keep."""
    allow = require_http_methods(methods.replace("GET", "GET HEAD").split())
    return lambda view: allow(login_required(never_cache(_one_edit_at_a_time(view))))


def _one_edit_at_a_time(view: ViewFunction) -> ViewFunction:
    """Hold the audit's lock, or else the page's, from an `EditForm`'s comparison to its save."""

    @wraps(view)
    def page(request: HttpRequest, **ids: Any) -> HttpResponseBase:
        if not editing.is_edit(request):
            return view(request, **ids)
        if "slug" in ids:
            lock_id = access.member_for(request.user, ids["slug"]).audit_id
        else:
            lock_id = uuid5(NAMESPACE_URL, request.path)
        try:
            with chain.locked(lock_id):
                return view(request, **ids)
        except Http404:
            # The form cannot be shown again, and going back would not bring its text back either.
            context = {"typed": editing.typed_in(request), "slug": ids.get("slug")}
            return TemplateResponse(request, "edit_gone.html", context, status=404)

    return page


def audit_page(
    *roles: str, methods: str = "GET", writers: Sequence[str] = ()
) -> Callable[[ViewFunction], ViewFunction]:
    """Turn `view(request, member, …)` into a page for members with any of the roles.

    With no roles given, it is for all but a client. `writers` are the roles that may post, where
    those are fewer. Its `TemplateResponse` is given `member`.
    """

    def decorate(view: ViewFunction) -> ViewFunction:
        @account_page(methods)
        @wraps(view)
        def page(request: HttpRequest, slug: str, **ids: Any) -> HttpResponseBase:
            member = access.member_for(request.user, slug)
            require_role(member, *roles)
            if writers and request.method == "POST":
                require_role(member, *writers)
            try:
                response = view(request, member, **ids)
            except tuple(FIRST_STEPS) as refusal:
                return _first_step(request, member, FIRST_STEPS[type(refusal)])
            if isinstance(response, TemplateResponse):
                response.context_data = {"member": member, **(response.context_data or {})}
            return response

        return page

    return decorate


def operator_page(methods: str = "GET") -> Callable[[ViewFunction], ViewFunction]:
    """Turn `view(request, operator, …)` into a page for whoever operates the server."""

    def decorate(view: ViewFunction) -> ViewFunction:
        @account_page(methods)
        @wraps(view)
        def page(request: HttpRequest, **ids: Any) -> HttpResponseBase:
            require_operator(user_of(request))
            return view(request, user_of(request), **ids)

        return page

    return decorate


def _first_step(request: HttpRequest, member: Member, name: str) -> HttpResponse:
    query = "" if request.method == "POST" else f"?{urlencode({'next': request.get_full_path()})}"
    return redirect(reverse(name, args=[member.audit.slug]) + query)


def posted(request: HttpRequest) -> QueryDict | None:
    """A form's data. Unlike `request.POST or None`, it binds a form with nothing ticked."""
    return request.POST if request.method == "POST" else None


@contextmanager
def refusals_on(form: BaseForm) -> Iterator[None]:
    """Show an action's refusal beside the fields that it names, and keep what was typed."""
    try:
        yield
    except Conflict as error:
        form.add_error(None, str(error))
    except ValidationError as error:
        for field, texts in error.update_error_dict({}).items():
            form.add_error(field if field in form.fields else NON_FIELD_ERRORS, texts)


@contextmanager
def reporting(
    request: HttpRequest, member: Member, done: str, otherwise: str = UNCHANGED
) -> Iterator[None]:
    """Show the message `done` only if the block put something on the record."""
    last_seq, _ = chain.head(member.audit_id)
    yield
    events = Event.objects.filter(audit_id=member.audit_id, seq__gt=last_seq, actor=member)
    report(request, events.exists(), done, otherwise)


def report(request: HttpRequest, changed: bool, done: str, otherwise: str = UNCHANGED) -> None:
    if changed:
        messages.success(request, done)
    else:
        messages.info(request, otherwise)
