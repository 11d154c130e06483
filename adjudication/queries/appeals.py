"""Opened results and appeals. An appellant is never told who decided anything."""

from collections.abc import Collection, Sequence
from typing import Annotated, TypedDict
from uuid import UUID

from django.db.models import Prefetch, Q, QuerySet
from django.http import FileResponse, Http404
from django.shortcuts import get_object_or_404

from adjudication.blinding import access
from adjudication.blinding.masks import UNMASKED, SpanDict
from adjudication.queries import presenters, recorded
from adjudication.queries.presenters import PersonDict
from adjudication.queries.schema import Timestamp, UUIDString, doc
from adjudication.workflow import hearings
from ledger.db.search import has_words
from ledger.models import Answer, Appeal, AppealStep, Item, Member, Opening, Result, Role
from ledger.record import files
from standards.protocol.parties import APPEAL_PARTIES, APPEAL_TYPES

READERS = (Role.OWNER, Role.AUDITOR, Role.APPELLANT)


def appellants(owner: Member) -> list[Member]:
    members = owner.audit.members.filter(is_active=True).select_related("user")
    openings = Prefetch("openings", Opening.objects.order_by("seq"))
    return [one for one in members.prefetch_related(openings) if one.has(Role.APPELLANT)]


def appellant_for(owner: Member, member_id: UUID) -> Member:
    for appellant in appellants(owner):
        if appellant.id == member_id:
            return appellant
    raise Http404


class OpeningDict(TypedDict):
    appellant: PersonDict
    everything: bool
    engines: list[str] | None
    answers: list[UUIDString]
    opened_at: Timestamp | None


def opening(member: Member, appellant: Member) -> OpeningDict:
    """The opening. Its engines are shown only to those who look, since appeals will reveal them."""
    *_, latest = Opening(), *appellant.openings.all()
    return {
        "appellant": presenters.person(appellant),
        "everything": latest.everything,
        "engines": latest.engines if access.is_looking(member) or not latest.engines else None,
        "answers": latest.answers,
        "opened_at": latest.created_at,
    }


def answer_keys(member: Member, ids: Collection[str]) -> list[str]:
    return sorted(access.recorded_answers(member).filter(pk__in=ids).values_list("key", flat=True))


def answer_ids(member: Member, keys: Collection[str]) -> dict[str, UUID]:
    return dict(access.recorded_answers(member).filter(key__in=keys).values_list("key", "pk"))


def opened_answers(member: Member, *, q: str = "") -> QuerySet[Answer]:
    decided = Item.objects.filter(result__isnull=False).exclude(state=Item.State.WITHDRAWN)
    items = decided.select_related("claim", "result__decision")
    found = access.opened_answers(member).filter(has_words(q, "text"))
    return found.prefetch_related(Prefetch("items", items))


class OpenedTextDict(presenters.AnswerTextDict):
    engine: str


class OpenedSummaryDict(OpenedTextDict):
    items: list[recorded.ItemWithResultDict]


class OpenedAnswerDict(OpenedTextDict, recorded.AnswerResultsDict):
    pass


def _answer(row: Answer) -> OpenedTextDict:
    return {**presenters.answer_text(row, UNMASKED), "engine": row.engine}


def opened_summary(row: Answer) -> OpenedSummaryDict:
    """`row` comes from `opened_answers`."""
    return {**_answer(row), "items": [recorded.item(one, UNMASKED) for one in row.items.all()]}


def opened_answer(member: Member, answer: Answer) -> OpenedAnswerDict:
    items = list(access.opened_items(member).filter(answer=answer))
    return {**_answer(answer), **recorded.with_items(member, answer, items)}


def appeal_for(member: Member, appeal_id: UUID) -> Appeal:
    return get_object_or_404(access.appeals(member), pk=appeal_id)


class AppealSummaryDict(TypedDict):
    id: UUID
    answer: UUID
    item: Annotated[recorded.ItemSubjectDict | None, doc("Null for a missed claim.")]
    spans: Annotated[list[SpanDict], doc("The text that it is about.")]
    appellant: PersonDict
    party: Annotated[str, doc(choices=APPEAL_PARTIES)]
    type: Annotated[str, doc(choices=APPEAL_TYPES)]
    filed_at: Timestamp
    state: Annotated[str, doc(choices=["filed", *AppealStep.Outcome.values])]
    is_open: bool


def summary(row: Appeal) -> AppealSummaryDict:
    claim = row.result.item.claim if row.result else None
    return {
        "id": row.id,
        "answer": row.answer_id,
        "item": recorded.subject(row.result.item, UNMASKED) if row.result else None,
        "spans": claim.spans if claim else row.spans,
        "appellant": presenters.person(row.author),
        "party": row.party,
        "type": row.type,
        "filed_at": row.created_at,
        "state": row.state,
        "is_open": row.is_open,
    }


class AppealedItemDict(recorded.ItemWithResultDict):
    is_current: Annotated[bool, doc("False if a later result has replaced this one.")]


class AppealStepDict(TypedDict):
    outcome: Annotated[str, doc(choices=AppealStep.Outcome.values)]
    at: Timestamp
    by: Annotated[PersonDict | None, doc("Always null for an appellant.")]
    reason: str
    items: Annotated[list[AppealedItemDict], doc("With the results that a ruling gave.")]
    removed: Annotated[list[recorded.ItemSubjectDict], doc("Claims that a ruling removed.")]
    before: Annotated[
        list[AppealedItemDict],
        doc("The results that a ruling replaced, other than the contested one."),
    ]


class AppealDict(AppealSummaryDict):
    answer_text: OpenedTextDict
    citations: list[recorded.CheckedCitationDict]
    grounds: str
    attachments: list[files.StoredFileDict]
    contested: AppealedItemDict | None
    steps: list[AppealStepDict]
    later: Annotated[
        list[AppealedItemDict],
        doc("Current results that something else has put in place of these."),
    ]
    waits_for: Annotated[str | None, doc("Null once it has ended.", choices=hearings.Wait.values)]
    facts: recorded.CitedFacts


def detail(member: Member, row: Appeal) -> AppealDict:
    steps = list(row.steps.all())
    named = {str(row.result_id), *(result for step in steps for result in step.results)}
    history = list(_history(row, steps))
    later = _later(member, row, [one for one in history if str(one.id) not in named])
    before = {step: _replaced_by(step, history, row) for step in steps}
    shown = {*later, *(result for found in before.values() for result in found)}
    results = [one for one in history if str(one.id) in named or one in shown]
    backing = recorded.Backing(member, [result.decision for result in results])
    items: dict[str, AppealedItemDict] = {
        str(result.id): {
            **recorded.subject(result.item, UNMASKED),
            "result": recorded.result(result, UNMASKED, backing),
            "is_current": result.id == result.item.result_id,
        }
        for result in results
    }
    people = presenters.people(member) if access.is_looking(member) else {}
    return {
        **summary(row),
        "answer_text": _answer(row.answer),
        "citations": recorded.citations(row.answer, UNMASKED),
        "grounds": row.grounds,
        "attachments": row.attachments,
        "contested": items.get(str(row.result_id)),
        "steps": [_step(step, people.get(step.author_id), items, before[step]) for step in steps],
        "later": [items[str(result.id)] for result in later],
        "waits_for": hearings.wait_of(row),
        "facts": backing.described(),
    }


def _history(appeal: Appeal, steps: Sequence[AppealStep]) -> QuerySet[Result]:
    """Every result of the items that the appeal contested or was ruled on."""
    given = [result for step in steps for result in step.results]
    named = Result.objects.filter(Q(id__in=given) | Q(appeals=appeal))
    results = Result.objects.filter(item__in=named.values("item")).order_by("item__rank", "version")
    return results.select_related("decision", "item__claim", "item__result")


def _later(member: Member, appeal: Appeal, others: Sequence[Result]) -> list[Result]:
    """Those of the results that are current, provided that the member may still read them."""
    current = [result for result in others if result.id == result.item.result_id]
    if not current or access.is_looking(member):
        return current
    return current if access.opened_answers(member).filter(pk=appeal.answer_id).exists() else []


def _replaced_by(step: AppealStep, history: Sequence[Result], appeal: Appeal) -> list[Result]:
    """What the ruling confirmed or revised, where that was no longer the contested result."""
    earlier = {(one.item_id, one.version - 1) for one in history if str(one.id) in step.results}
    replaced = (one for one in history if (one.item_id, one.version) in earlier)
    return [one for one in replaced if one.id != appeal.result_id]


def _step(
    row: AppealStep,
    by: PersonDict | None,
    results: dict[str, AppealedItemDict],
    before: Sequence[Result],
) -> AppealStepDict:
    removed = Item.objects.filter(id__in=row.removed).select_related("claim", "result")
    return {
        "outcome": row.outcome,
        "at": row.created_at,
        "by": by,
        # Lapses were once stored with the team's own reason for excluding the answer.
        "reason": "" if row.outcome == AppealStep.Outcome.LAPSED else row.reason,
        "items": [item for result_id, item in results.items() if result_id in row.results],
        "removed": [recorded.subject(item, UNMASKED) for item in removed],
        "before": [results[str(result.id)] for result in before],
    }


def attachment(member: Member, appeal_id: UUID, number: int) -> FileResponse:
    return files.download(files.numbered(appeal_for(member, appeal_id).attachments, number))
