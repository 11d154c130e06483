"""The findings, each with its claims; the sources; and the questions for the client."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from adjudication.actions import findings as editing
from adjudication.actions.looking import MAY_LOOK
from adjudication.queries import figures, findings
from adjudication.queries.figure_types import FiguresDict
from adjudication.queries.waves import WaveReader
from adjudication.views.base import audit_page, posted, refusals_on, reporting
from adjudication.views.editing import EditForm
from adjudication.views.filters import FindingFilter, OneWaveFilter
from adjudication.views.forms import LinesField, text_area
from adjudication.views.http.paging import page_of
from adjudication.views.results.figures import Context, figures_page, with_figures
from ledger.models import FindingChange, Member
from standards.findings.questions import MOST_QUESTIONS
from standards.findings.shapes import Finding, FindingClaim, Found
from standards.findings.topics import OMISSION

PAGE_SIZE = 25


class JudgementForm(EditForm, forms.ModelForm[FindingChange]):
    class Meta:
        model = FindingChange
        fields = editing.JUDGEMENT
        widgets = {"action": text_area(3), "note": text_area(2)}

    def __init__(self, data: Any, finding: Finding) -> None:
        super().__init__(data, initial=dict(finding))
        priority: Any = self.fields["priority"]
        priority.choices = [("", "Not set"), *priority.choices[1:]]


class SplitForm(forms.Form):
    title = FindingChange._meta.get_field("title").formfield(label="Title of the new finding")
    # Its boxes stand beside the claims.
    claims = forms.Field(required=False, widget=forms.MultipleHiddenInput)

    def __init__(self, data: Any) -> None:
        super().__init__(data, auto_id="split_%s")

    def clean_claims(self) -> list[UUID]:
        return _ids(self.cleaned_data["claims"])


class OwnSitesForm(EditForm):
    sites = LinesField(
        label="The client's own sites",
        required=False,
        help_text="One a line: a domain, such as example.com, or a part of another site, such as "
        "linkedin.com/company/example. A domain takes in its subdomains.",
    )


def _ids(texts: Iterable[str]) -> list[UUID]:
    return [forms.UUIDField().clean(text) for text in texts]


def _sent(request: HttpRequest, button: str) -> Any:
    """The data of one of a page's forms."""
    return request.POST if request.POST.get("do") == button else None


def _found_in(member: Member, counted: FiguresDict, wave: str) -> Found:
    try:
        return findings.found(member, counted, wave)
    except ValidationError as unknown:
        raise Http404 from unknown


@figures_page("findings/list.html")
def listing(request: HttpRequest, member: Member, counted: FiguresDict) -> Context:
    form = FindingFilter(request.GET, counted["wave_order"])
    wanted = form.chosen
    wave = wanted.pop("wave", "")
    found = _found_in(member, counted, wave)
    results = WaveReader(member, counted).results(wave) if wave else counted["results"]
    return {
        "found": found,
        "form": form,
        "page": page_of(request, findings.matching(found, **wanted), PAGE_SIZE),
        "wave": wave,
        "changes": findings.changes(member, counted, wave),
        "overall": results["overall"],
        "may_edit": findings.may_edit(member),
    }


@audit_page(*findings.EDITORS, methods="POST")
def merge(request: HttpRequest, member: Member) -> HttpResponse:
    """The first that somebody has described keeps its title; failing that, the first."""
    ticked = request.POST.getlist("findings")
    chosen = [one for one in findings.found(member)["findings"] if one["id"] in ticked]
    kept = next(filter(_is_described, chosen), chosen[0] if chosen else None)
    if kept is None or len(ticked) < 2:
        messages.info(request, "Tick two or more findings to merge them.")
        return redirect("findings", member.audit.slug)
    form = forms.Form({})
    with refusals_on(form):
        editing.merge(actor=member, finding_id=kept["id"], others=ticked)
        messages.success(request, "They are one finding now. You can separate them again below.")
        return redirect("finding", member.audit.slug, kept["id"])
    messages.error(request, " ".join(map(str, form.non_field_errors())))
    return redirect("findings", member.audit.slug)


def _is_described(one: Finding) -> bool:
    return one["title"] != one["default_title"] or any(
        (one["priority"], one["action"], one["note"])
    )


@audit_page(*MAY_LOOK, methods="GET POST", writers=findings.EDITORS)
def finding(request: HttpRequest, member: Member, finding_id: UUID) -> HttpResponse:
    current = findings.current_id(member, finding_id)
    if current != str(finding_id) and request.method != "POST":
        return redirect("finding", member.audit.slug, current)
    latest = figures.latest(member)
    shown = findings.one_of(findings.found(member, latest.figures), finding_id)
    judgement = JudgementForm(_sent(request, "describe"), shown)
    split = SplitForm(_sent(request, "split"))
    if done := _describe(request, member, shown, judgement) or _split(
        request, member, shown, split
    ):
        return done
    page = page_of(request, findings.answers_with(member, shown), PAGE_SIZE)
    may_edit = findings.may_edit(member)
    context = {
        "latest": latest,
        "finding": shown,
        "changes": findings.changes(member, latest.figures),
        "page": page,
        "claims": sorted(findings.claims(member, shown, page.rows), key=_by_wording),
        "judgement": judgement,
        "split": split,
        "may_split": may_edit and shown["kind"] != OMISSION and shown["variant_count"] > 1,
        "ticked": request.POST.getlist("claims"),
        "may_edit": may_edit,
    }
    return TemplateResponse(request, "findings/finding.html", context)


def _by_wording(claim: FindingClaim) -> tuple[str, str, str]:
    return claim["wording"].casefold(), claim["engine"], claim["answered_at"]


def _describe(
    request: HttpRequest, member: Member, shown: Finding, form: JudgementForm
) -> HttpResponse | None:
    if form.is_valid():
        with refusals_on(form), reporting(request, member, "The finding is saved."):
            editing.describe(actor=member, finding_id=shown["id"], **form.cleaned_data)
            return redirect("finding", member.audit.slug, shown["id"])
    return None


def _split(
    request: HttpRequest, member: Member, shown: Finding, form: SplitForm
) -> HttpResponse | None:
    if form.is_valid():
        with refusals_on(form):
            new = editing.split(actor=member, finding_id=shown["id"], **form.cleaned_data)
            messages.success(request, "The claims are split off. To undo that, merge the two.")
            if figures.is_small(member.audit):
                return redirect("finding", member.audit.slug, new)
            return redirect("findings", member.audit.slug)
    return None


@audit_page(*findings.EDITORS, methods="POST")
def separate(request: HttpRequest, member: Member, finding_id: UUID) -> HttpResponse:
    editing.separate(actor=member, finding_id=finding_id, other=request.POST.get("other", ""))
    messages.success(request, "They are separate findings again.")
    return redirect("findings", member.audit.slug)


@figures_page("findings/questions.html")
def questions(request: HttpRequest, member: Member, counted: FiguresDict) -> Context:
    found = counted["findings"]
    return {
        "found": found,
        "page": page_of(request, found["questions"]),
        "most": MOST_QUESTIONS,
    }


@audit_page(*MAY_LOOK, methods="GET POST", writers=findings.EDITORS)
def sources(request: HttpRequest, member: Member) -> HttpResponse:
    form = OwnSitesForm(posted(request), initial={"sites": findings.own_sites(member)})
    if form.is_valid():
        with refusals_on(form), reporting(request, member, "The client's own sites are saved."):
            editing.set_own_sites(actor=member, **form.cleaned_data)
            return redirect("sources", member.audit.slug)

    def show(counted: FiguresDict) -> Context:
        waves = OneWaveFilter(request.GET, counted["wave_order"])
        wave = waves.chosen.get("wave", "")
        found = _found_in(member, counted, wave)
        return {
            "waves": waves,
            "wave": wave,
            "found": found,
            "page": page_of(request, found["domains"], PAGE_SIZE),
            "titles": {one["id"]: one["title"] for one in found["findings"]},
            "form": form,
            "may_edit": findings.may_edit(member),
        }

    return with_figures(request, member, "findings/sources.html", show)
