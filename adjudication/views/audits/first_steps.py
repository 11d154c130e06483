"""The deliberate steps that come before other pages: looking, opening the pack, declaring."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.http import url_has_allowed_host_and_scheme

from adjudication.actions import declarations, looking
from adjudication.actions.audits import TEAM_ROLES
from adjudication.blinding import pack_gate
from adjudication.queries import roster
from adjudication.views.base import audit_page, posted, refusals_on, reporting
from adjudication.views.editing import EditForm
from adjudication.views.forms import CommaField, text_area, ticks
from ledger.models import Member
from standards.protocol.parties import CONFLICTS


class DeclarationForm(EditForm):
    languages = CommaField(
        label="Languages that you read well", help_text="Names or codes, such as “English, de, ar”."
    )
    qualifications = ticks(
        declarations.QUALIFICATIONS,
        label="Fields in which you are an expert",
        required=False,
    )
    other_qualifications = forms.CharField(required=False, widget=text_area(2))
    conflicts = ticks(CONFLICTS, label="Tick each that applies to you", required=False)
    note = forms.CharField(
        required=False,
        widget=text_area(2),
        help_text="Describe each conflict that you ticked. The owner and auditors read this.",
    )


def _onwards(request: HttpRequest, member: Member, otherwise: str = "audit") -> HttpResponse:
    wanted = request.GET.get("next", "")
    if wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, allowed_hosts=None):
        return redirect(wanted)
    return redirect(otherwise, member.audit.slug)


@audit_page(*looking.MAY_LOOK, methods="GET POST")
def look(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method == "POST":
        looking.look(actor=member)
        return _onwards(request, member)
    return TemplateResponse(request, "audits/look.html")


@audit_page(*looking.MAY_LOOK, methods="POST")
def stop_looking(request: HttpRequest, member: Member) -> HttpResponse:
    done = "You are blind again, for answers imported from now on."
    with reporting(request, member, done, otherwise="You had stopped looking already."):
        looking.stop_looking(actor=member)
    return _onwards(request, member)


@audit_page(*pack_gate.MAY_OPEN_PACK, methods="GET POST")
def open_pack(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method == "POST":
        looking.open_pack(actor=member, knowingly=True)
        return _onwards(request, member, "pack")
    return TemplateResponse(request, "audits/open_pack.html")


@audit_page(*TEAM_ROLES, methods="GET POST")
def declaration(request: HttpRequest, member: Member) -> HttpResponse:
    latest = declarations.latest_declaration(member)
    form = DeclarationForm(
        posted(request), initial=latest.as_json() if latest else roster.abilities(member)
    )
    if form.is_valid():
        with refusals_on(form):
            declarations.declare(actor=member, **form.cleaned_data)
            messages.success(request, "Your declaration is on record.")
            return _onwards(request, member)
    return TemplateResponse(request, "audits/declaration.html", {"form": form, "latest": latest})
