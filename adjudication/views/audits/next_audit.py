"""Starting the next audit from this one."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from adjudication.actions import next_audit as actions
from adjudication.actions.next_audit import Part
from adjudication.views.audits.terms_forms import NewAuditForm
from adjudication.views.base import audit_page, posted, refusals_on
from adjudication.views.forms import DayInput, ticks
from ledger.models import Audit, Member, Role
from standards.protocol.terms import Term

_MEANINGS = {
    Part.SETTINGS: "Scope, market and masked names; for the same target, its client and aliases.",
    Part.PROMPT_FAMILIES: "With their required elements.",
    Part.POLICY: "The version in force.",
    Part.GUIDELINES: "The latest versions. Those for reviewers may quote this audit's facts.",
    Part.PACK: "The last locked version, and the working copy. "
    "Whoever has seen it here counts as having seen it there.",
    Part.GOLD_CASES: "The approved ones, with their standards. None tests somebody who knows it.",
    Part.TEAM: "Active members in their roles, but no client or appellant. "
    "Each declares conflicts afresh.",
}


class NextAuditForm(forms.ModelForm[Audit]):
    slug = NewAuditForm.base_fields["slug"]
    take = ticks(
        {part.value: Term(str(part.label), meaning) for part, meaning in _MEANINGS.items()},
        label="What to take",
        required=False,
        initial=Part.values,
    )

    class Meta:
        model = Audit
        fields = ("title", "deadline", "target_entity", "staffing", "profile")
        widgets = {"deadline": DayInput}


@audit_page(Role.OWNER, methods="GET POST")
def next_audit(request: HttpRequest, member: Member) -> HttpResponse:
    shown = {name: getattr(member.audit, name) for name in ("target_entity", "staffing", "profile")}
    form = NextAuditForm(posted(request), initial=shown)
    if form.is_valid():
        with refusals_on(form):
            owner = actions.start(actor=member, **form.cleaned_data)
            messages.success(request, "This is the new audit. The earlier one is unchanged.")
            return redirect("audit", owner.audit.slug)
    return TemplateResponse(request, "audits/settings/next.html", {"form": form})
