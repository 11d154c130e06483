"""Questions to the lead, and their replies."""

from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from adjudication.actions import questions as actions
from adjudication.blinding.guidelines import READERS
from adjudication.blinding.questions import LEADS
from adjudication.queries import questions
from adjudication.views.base import audit_page, posted, refusals_on, reporting
from adjudication.views.forms import text_area
from adjudication.views.http.paging import page_of
from ledger.models import Member, QuestionReply
from ledger.models.limits import max_length

LONGEST = max_length(QuestionReply, "text")


class ReplyForm(forms.Form):
    text = forms.CharField(
        label="Your reply",
        max_length=LONGEST,
        widget=text_area(5),
        help_text="Explain the rule, and leave the decision to them. It goes on the record.",
    )


class AddReplyForm(forms.Form):
    text = forms.CharField(
        label="As a guideline",
        max_length=LONGEST,
        widget=text_area(4),
        help_text="It is added at the end. Word it so that it makes sense without the question.",
    )


@audit_page(*READERS)
def listed(request: HttpRequest, member: Member) -> HttpResponse:
    page = page_of(request, questions.listed(member))
    rows = questions.summaries(member, list(page))
    context = {"page": page, "rows": rows, "has_unopened": not all(row["words"] for row in rows)}
    return TemplateResponse(request, "guidelines/questions.html", context)


@audit_page(*LEADS, methods="POST")
def open_question(request: HttpRequest, member: Member, question_id: UUID) -> HttpResponse:
    actions.open_question(actor=member, question_id=question_id)
    return redirect("worker_question", member.audit.slug, question_id)


@audit_page(*READERS, methods="GET POST", writers=LEADS)
def question(request: HttpRequest, member: Member, question_id: UUID) -> HttpResponse:
    shown = questions.detail(member, question_id)
    # By the button, since a colleague may have replied after the page was sent.
    is_adding = "add" in request.POST if request.method == "POST" else shown["has_reply"]
    initial = {"text": shown["words"] and shown["words"]["reply"]}
    form = (AddReplyForm if is_adding else ReplyForm)(posted(request), initial=initial)
    if form.is_valid():
        act = actions.add_to_guidelines if is_adding else actions.reply
        done = "It is in the guidelines." if is_adding else "Your reply is in their inbox."
        with refusals_on(form), reporting(request, member, done):
            act(actor=member, question_id=question_id, **form.cleaned_data)
            return redirect("worker_question", member.audit.slug, question_id)
    context = {"shown": shown, "form": form, "is_adding": is_adding}
    return TemplateResponse(request, "guidelines/question.html", context)
