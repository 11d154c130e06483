"""What a reviewer learns of their own reviews, once an answer is final."""

from typing import Annotated, TypedDict
from uuid import UUID

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet, TextField, Value
from django.db.models.functions import Cast, Replace
from django.shortcuts import get_object_or_404

from adjudication.blinding import access
from adjudication.blinding.masks import Mask
from adjudication.queries import changes, presenters, recorded
from adjudication.queries.history import History, ItemHistoryDict
from adjudication.queries.schema import doc
from ledger.models import AppealStep, Decision, Item, Member, Purpose, Result, Role

REVIEWERS = (Role.ADJUDICATOR, Role.SENIOR)


def results(member: Member, *, overruled: bool = False) -> QuerySet[Result]:
    own = Decision.objects.filter(author=member, amendment=None, set_aside=None).order_by("seq")
    found = access.reviewed_results(member)
    rulings = AppealStep.objects.filter(outcome=AppealStep.Outcome.REVISED)
    found = found.annotate(was_revised=Exists(rulings.filter(appeal__result=OuterRef("pk"))))
    if overruled:
        in_its_round = Exists(_overruled(access.reviews_behind(member)))
        found = found.filter(in_its_round | Q(was_revised=True))
    # Not joined: past eight tables PostgreSQL stops reordering joins, and reads every result.
    items = Item.objects.select_related("answer", "claim", "result__decision")
    return found.prefetch_related(
        Prefetch("item", items), Prefetch("item__decisions", own, to_attr="own_decisions")
    )


def _overruled(decisions: QuerySet[Decision]) -> QuerySet[Decision]:
    # The outer result lists ids as JSON text, and SQLite stores an id without its hyphens.
    listed, own = (
        Replace(Cast(source, TextField()), Value("-"), output_field=TextField())
        for source in (OuterRef("overruled"), "id")
    )
    return decisions.alias(listed=listed).filter(listed__contains=own)


def result_for(member: Member, result_id: UUID) -> Result:
    return get_object_or_404(results(member), pk=result_id)


def _own(row: Result) -> list[Decision]:
    return [one for one in vars(row.item)["own_decisions"] if one.round == row.decision.round]


class _OutcomeDict(TypedDict):
    prompt: str
    result: Annotated[recorded.ItemResultDict, doc("The one that your review went into.")]
    is_current: Annotated[bool, doc("False if a later result has replaced it.")]
    own: Annotated[presenters.DecisionDict, doc("Your first review of it, as last amended.")]
    was_overruled: bool
    was_revised_on_appeal: bool
    can_dissent: bool


def _outcome(row: Result, mask: Mask) -> _OutcomeDict:
    own = _own(row)
    return {
        "prompt": mask.text(row.item.answer.prompt),
        "result": recorded.result(row, mask),
        "is_current": row.id == row.item.result_id,
        "own": presenters.decision(own[0], mask),
        "was_overruled": any(str(one.id) in row.overruled for one in own),
        "was_revised_on_appeal": vars(row)["was_revised"],
        "can_dissent": any(one.purpose == Purpose.LIVE for one in own),
    }


class FeedbackDict(_OutcomeDict):
    item: recorded.ItemSubjectDict


def summary(member: Member, row: Result) -> FeedbackDict:
    """`row` comes from `results`."""
    mask = access.mask_for(member)
    return {"item": recorded.subject(row.item, mask), **_outcome(row, mask)}


class FeedbackDetailDict(_OutcomeDict):
    item: ItemHistoryDict
    differences: Annotated[list[changes.ChangedPartDict], doc("From your review to the result.")]


def detail(member: Member, row: Result) -> FeedbackDetailDict:
    mask = access.mask_for(member)
    return {
        **_outcome(row, mask),
        "item": History(member, row.item).view(),
        "differences": changes.of_decision(_own(row)[0], row.decision, mask),
    }
