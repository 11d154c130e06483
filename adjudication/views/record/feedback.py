"""How a reviewer's own reviews came out."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from adjudication.actions.decisions import add_dissent
from adjudication.actions.reuse import note_result_read
from adjudication.queries import feedback
from adjudication.views import filters
from adjudication.views.base import audit_page, posted, refusals_on
from adjudication.views.forms import text_area
from adjudication.views.http.paging import page_of
from ledger.models import Dissent, Member
from ledger.models.limits import max_length


class DissentForm(forms.Form):
    text = forms.CharField(
        label="Your objection",
        max_length=max_length(Dissent, "text"),
        widget=text_area(3),
        help_text="It stays on the record beside the result, and does not change it.",
    )


@audit_page(*feedback.REVIEWERS)
def reviews(request: HttpRequest, member: Member) -> HttpResponse:
    chosen = filters.FeedbackFilter(request.GET).chosen
    page = page_of(request, feedback.results(member, **chosen))
    rows = [feedback.summary(member, row) for row in page]
    context = {"page": page, "rows": rows, **chosen}
    return TemplateResponse(request, "record/feedback.html", context)


@audit_page(*feedback.REVIEWERS, methods="GET POST")
def review(request: HttpRequest, member: Member, result_id: UUID) -> HttpResponse:
    result = feedback.result_for(member, result_id)
    note_result_read(actor=member, result=result)
    form = DissentForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            add_dissent(actor=member, result=result, **form.cleaned_data)
            messages.success(request, "Your dissent is on the record.")
            return redirect(request.path)
    context = {**feedback.detail(member, result), "form": form}
    return TemplateResponse(request, "record/feedback_result.html", context)
