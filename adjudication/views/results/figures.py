"""The pages that show an audit's figures: rates, agreement and reviewers."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from adjudication.actions import quality
from adjudication.actions.looking import MAY_LOOK
from adjudication.queries import figures
from adjudication.queries.browsing import UNSET
from adjudication.queries.figure_types import FiguresDict, RatesDict
from adjudication.queries.waves import WaveReader
from adjudication.views.base import ViewFunction, audit_page
from adjudication.views.filters import FACET_NAMES, RatesFilter
from adjudication.views.results.breakdowns import breakdown
from ledger.models import Member
from standards.figures.rates import ASPECT_CODES, DECIDED_CATEGORIES, ERROR_LABELS, MOST_GROUPS
from standards.protocol.answers import MATERIAL_OMISSIONS
from standards.protocol.vectors import FLAGS

Context = dict[str, Any]

TABS = {
    "findings": "Findings",
    "sources": "Sources",
    "questions": "Questions",
    "results": "Rates",
    "results_waves": "Waves",
    "results_crossing": "Cross-table",
    "results_agreement": "Agreement",
    "results_reviewers": "Reviewers",
    "results_quality": "Quality level",
}


def with_figures(
    request: HttpRequest, member: Member, template: str, show: Callable[[FiguresDict], Context]
) -> HttpResponse:
    """A tab of the results. `show` gives its context, once there are figures."""
    latest = figures.latest(member)
    context = {"latest": latest, "tabs": TABS}
    if latest.figures is None:
        return TemplateResponse(request, "results/base.html", context)
    return TemplateResponse(request, template, context | show(latest.figures))


def figures_page(template: str) -> Callable[[Callable[..., Context]], ViewFunction]:
    """Turn `context(request, member, figures)` into a tab that has nothing to post."""

    def decorate(context: Callable[..., Context]) -> ViewFunction:
        @audit_page(*MAY_LOOK)
        @wraps(context)
        def page(request: HttpRequest, member: Member) -> HttpResponse:
            return with_figures(request, member, template, partial(context, request, member))

        return page

    return decorate


@figures_page("results/rates.html")
def rates(request: HttpRequest, member: Member, found: FiguresDict) -> Context:
    wave, groups = request.GET.get("wave"), found["results"]["by"]
    groups["wave"] = figures.in_wave_order(found, groups["wave"])
    results = _of_wave(WaveReader(member, found), wave) if wave else found["results"]
    table = breakdown(dict(results), request.GET)
    waves = [group["value"] or UNSET for group in groups["wave"]]
    return {
        "wave_filter": RatesFilter(request.GET, waves) if len(waves) > 1 else None,
        "table": table,
        "quality": figures.quality(found),
        "facets": FACET_NAMES,
        "categories": DECIDED_CATEGORIES,
        "error_labels": ERROR_LABELS,
        "flags": sorted(FLAGS.intersection(table.whole.figures["flags"])),
        "omissions": sorted(MATERIAL_OMISSIONS),
        "responsiveness": ASPECT_CODES["responsiveness"],
        "most_groups": MOST_GROUPS,
    }


def _of_wave(reader: WaveReader, wave: str) -> RatesDict:
    try:
        return reader.results(wave)
    except ValidationError as unknown:
        raise Http404 from unknown


@figures_page("results/agreement.html")
def agreement(request: HttpRequest, member: Member, found: FiguresDict) -> Context:
    areas = found["agreement"]["areas"]
    chosen = next((one for one in areas if one["area"] == request.GET.get("area")), areas[0])
    is_measured = any(one["before"]["raw"]["n"] for one in areas)
    return {**found["agreement"], "chosen": chosen, "is_measured": is_measured}


@figures_page("results/reviewers.html")
def reviewers(request: HttpRequest, member: Member, found: FiguresDict) -> Context:
    rows = figures.reviewers(member, found["reviewers"])
    return {
        "reviewers": rows,
        "trends": [one for one in rows if len(one["trend"]["waves"]) > 1],
    }


@audit_page(*MAY_LOOK, methods="POST")
def refresh(request: HttpRequest, member: Member) -> HttpResponse:
    quality.refresh_figures(actor=member)
    back = request.POST.get("back", "")
    is_ours = back.startswith(request.path.removesuffix("results/refresh/")) and back.isprintable()
    return redirect(back) if is_ours else redirect("results", member.audit.slug)
