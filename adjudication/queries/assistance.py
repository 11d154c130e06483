"""An audit's use of a model, for its owner."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, TypedDict, cast
from uuid import UUID

from django.db.models import Q, QuerySet

from adjudication.blinding import access
from adjudication.queries.running_counts import Counts, RunningCount
from adjudication.queries.schema import doc
from ledger.models import (
    Answer,
    CitationVerdict,
    ClaimSet,
    Drafting,
    Member,
    Record,
    Suggestion,
    VerdictSuggestion,
)
from standards.evidence.assistance import OUTCOMES, suggestion_rates
from standards.evidence.self_review import self_review_statements

ORIGIN = ("id", "model", "prompt_version")
COUNTED: dict[type[Record], tuple[str, ...]] = {
    Drafting: (*ORIGIN, "discarded"),
    Suggestion: ORIGIN,
    VerdictSuggestion: (*ORIGIN, "verdict"),
    ClaimSet: ("suggestions", "candidates"),
    CitationVerdict: ("author", "round", "suggestion", "suggestion_outcome"),
}
TO_ANSWER = dict.fromkeys(COUNTED, "answer") | {VerdictSuggestion: "claim__answer"}
FIGURES = ("offered", "discarded", *OUTCOMES)


class SuggestionRateDict(TypedDict):
    task: Annotated[str, doc(choices=["candidates", "claims", "verdicts"])]
    model: Annotated[
        str, doc("Empty for candidates, and for drafts that came with the answers' file.")
    ]
    prompt_version: str
    offered: int
    discarded: int
    accepted: int
    edited: int
    declined: int


def _count(audit_id: UUID, answers: QuerySet[Answer], seq: int) -> Counts:
    models = {model.record_kind: model for model in COUNTED}

    def records(kind: str) -> Iterable[Mapping[str, Any]]:
        model = models[kind]
        rows = model._default_manager.filter(Q((f"{TO_ANSWER[model]}__in", answers)), seq__lte=seq)
        yield from rows.order_by("seq").values(*COUNTED[model]).iterator()

    return Counter(
        {
            (rate["task"], rate["model"], rate["prompt_version"], figure): rate[figure]
            for rate in suggestion_rates(records)
            for figure in FIGURES
        }
    )


OUTCOME_COUNT = RunningCount("suggestions", TO_ANSWER, _count)


def rates(member: Member) -> list[SuggestionRateDict] | None:
    """None for somebody who may not learn how their colleagues' work came out."""
    if not access.knows_outcomes(member):
        return None
    counts = OUTCOME_COUNT.current(member.audit_id)
    found = [
        {"task": task, "model": model, "prompt_version": version}
        | {figure: counts[task, model, version, figure] for figure in FIGURES}
        for task, model, version in sorted({key[:3] for key in counts})
    ]
    return cast(list[SuggestionRateDict], found)


def self_review(member: Member, model: str) -> str:
    """The owner learns that the model is under audit, and never which answers are its own."""
    return " ".join(self_review_statements([model], member.audit.engine_names))
