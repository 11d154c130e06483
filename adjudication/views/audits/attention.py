"""Work that nobody on the team can move, and the owner's ways out."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.template.response import TemplateResponse

from adjudication.actions import unblocking
from adjudication.blinding import access
from adjudication.queries import overview, presenters
from adjudication.views.base import audit_page, posted, refusals_on
from adjudication.views.forms import ReasonForm
from adjudication.views.http.paging import page_of
from ledger.models import Member, Role

WAYS_OUT = {
    "waive": (unblocking.waive, "The rule is lifted for {count} task{s}."),
    "forgo": (unblocking.forgo, "The audit goes on without {count} task{s}."),
    "exclude": (unblocking.exclude, "{count} answer{s} excluded."),
}


class WayOutForm(ReasonForm):
    way = forms.ChoiceField(choices=[(way, way) for way in WAYS_OUT])


@audit_page(Role.OWNER)
def attention(request: HttpRequest, member: Member) -> HttpResponse:
    context = {
        "blockages": overview.blockages(member),
        "warnings": overview.staffing_warnings(member),
        "knows_outcomes": access.knows_outcomes(member),
    }
    return TemplateResponse(request, "audits/attention/list.html", context)


@audit_page(Role.OWNER, methods="GET POST")
def blockage(request: HttpRequest, member: Member) -> HttpResponse:
    """The one that `?rule=` and `?stage=` name."""
    which = {name: request.GET.get(name, "") for name in ("rule", "stage")}
    held_up = overview.blockage(member, **which)
    if held_up is None:
        messages.info(request, unblocking.GONE)
        return redirect("attention", member.audit.slug)
    form = WayOutForm(posted(request))
    if form.is_valid():
        action, done = WAYS_OUT[form.cleaned_data["way"]]
        with refusals_on(form):
            count = action(actor=member, reason=form.cleaned_data["reason"], **which)
            messages.success(request, done.format(count=count, s=pluralize(count)))
            return redirect("attention", member.audit.slug)
    page = page_of(request, overview.blocked_answers(member, held_up))
    context = {
        "blockage": held_up,
        "form": form,
        "page": page,
        "answers": [presenters.answer(member, row) for row in page],
        "can_exclude": unblocking.excludable(held_up).exists(),
        "at_once": unblocking.AT_ONCE,
    }
    return TemplateResponse(request, "audits/attention/blockage.html", context)
