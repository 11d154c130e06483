"""The quality level with its checklist, and the outside attestation."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse

from adjudication.actions import quality
from adjudication.actions.looking import MAY_LOOK
from adjudication.blinding import access
from adjudication.queries import figures
from adjudication.queries.figure_types import FiguresDict
from adjudication.views.base import audit_page, posted, refusals_on
from adjudication.views.forms import DayInput, ReasonForm, text_area
from adjudication.views.results.figures import Context, figures_page
from ledger.models import Attestation, Member
from standards.protocol.levels import CONDITIONS, LEVELS


class AttestationForm(forms.ModelForm[Attestation]):
    class Meta:
        model = Attestation
        fields = quality.ATTESTED
        widgets = {
            "attested_on": DayInput(),
            "replication": text_area(3),
            "outside_audit": text_area(3),
        }


@figures_page("results/quality.html")
def level(request: HttpRequest, member: Member, found: FiguresDict) -> Context:
    team = figures.reviewers(member, found["reviewers"])
    conditions = [
        {**one, "text": CONDITIONS[one["name"]].text, "level_name": LEVELS[one["level"]]}
        for one in found["quality"]["conditions"]
    ]
    return {
        **figures.quality(found),
        "to_recalibrate": sum(one["is_calibrated"] and one["must_recalibrate"] for one in team),
        "conditions": conditions,
        "next_level": next((one["level"] for one in conditions if not one["is_met"]), None),
        "attestations": [figures.attestation(row) for row in figures.attestations(member)],
    }


@audit_page(*MAY_LOOK, methods="GET POST")
def attest(request: HttpRequest, member: Member) -> HttpResponse:
    access.require_looking(member)
    form = AttestationForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            quality.attest(actor=member, **form.cleaned_data)
            messages.success(request, "The attestation is on record.")
            return redirect("results_quality", member.audit.slug)
    return TemplateResponse(request, "results/attest.html", {"form": form})


@audit_page(*MAY_LOOK, methods="GET POST")
def retract(request: HttpRequest, member: Member, attestation_id: UUID) -> HttpResponse:
    attestation = get_object_or_404(figures.attestations(member), pk=attestation_id)
    form = ReasonForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            quality.retract(actor=member, attestation=attestation, **form.cleaned_data)
            messages.success(request, "The attestation is retracted.")
            return redirect("results_quality", member.audit.slug)
    context = {"form": form, "attestation": figures.attestation(attestation)}
    return TemplateResponse(request, "results/retract.html", context)
