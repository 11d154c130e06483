"""Opened results and appeals. An appellant is never told who decided anything."""

from collections.abc import Collection
from uuid import UUID

from django.db.models import Prefetch, QuerySet
from django.http import FileResponse, Http404
from django.shortcuts import get_object_or_404

from adjudication.blinding import access, findings, views_of
from adjudication.blinding.masks import UNMASKED
from adjudication.blinding.views_of import View
from ledger import files
from ledger.models import Answer, Appeal, AppealStep, Item, Member, Opening, Result, Role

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


def opening(member: Member, appellant: Member) -> View:
    """Which engines are open is for those who look, since appeals will come from those."""
    *_, latest = Opening(), *appellant.openings.all()
    return {
        "appellant": views_of.person(appellant),
        "everything": latest.everything,
        "engines": latest.engines if access.is_unblinded(member) or not latest.engines else None,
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
    found = access.opened_answers(member).filter(text__icontains=q)
    return found.prefetch_related(Prefetch("items", items))


def _answer(row: Answer) -> View:
    return {**views_of.answer_text(row, UNMASKED), "engine": row.engine}


def opened_summary(row: Answer) -> View:
    """`row` comes from `opened_answers`."""
    return {**_answer(row), "items": [findings.item(one, UNMASKED) for one in row.items.all()]}


def opened_answer(member: Member, answer: Answer) -> View:
    items = list(access.opened_items(member).filter(answer=answer))
    return {**_answer(answer), **findings.with_items(member, answer, items)}


def appeal_for(member: Member, appeal_id: UUID) -> Appeal:
    return get_object_or_404(access.appeals(member), pk=appeal_id)


def summary(row: Appeal) -> View:
    claim = row.result.item.claim if row.result else None
    return {
        "id": row.id,
        "answer": row.answer_id,
        "item": row.result and findings.subject(row.result.item, UNMASKED),
        "spans": claim.spans if claim else row.spans,
        "appellant": views_of.person(row.author),
        "party": row.party,
        "type": row.type,
        "filed_at": row.created_at,
        "state": row.state,
        "is_open": row.is_open,
    }


def detail(member: Member, row: Appeal) -> View:
    steps = list(row.steps.all())
    named = [row.result_id, *(result for step in steps for result in step.results)]
    found = Result.objects.filter(id__in=[pk for pk in named if pk]).order_by("item__rank")
    results = list(found.select_related("decision", "item__claim", "item__result"))
    backing = findings.Backing(member, [result.decision for result in results])
    views = {
        str(result.id): {
            **findings.subject(result.item, UNMASKED),
            "result": findings.result(result, UNMASKED, backing),
            "is_current": result.id == result.item.result_id,
        }
        for result in results
    }
    people = views_of.people(member) if access.is_unblinded(member) else {}
    return {
        **summary(row),
        "answer_text": _answer(row.answer),
        "citations": findings.citations(row.answer, UNMASKED),
        "grounds": row.grounds,
        "attachments": row.attachments,
        "contested": views.get(str(row.result_id)),
        "steps": [_step(step, people.get(step.author_id), views) for step in steps],
        "facts": backing.described(),
    }


def _step(row: AppealStep, by: View | None, results: dict[str, View]) -> View:
    return {
        "outcome": row.outcome,
        "at": row.created_at,
        "by": by,
        "reason": row.reason,
        "items": [view for result_id, view in results.items() if result_id in row.results],
    }


def attachment(member: Member, appeal_id: UUID, number: int) -> FileResponse:
    """They are numbered from 1."""
    attachments = appeal_for(member, appeal_id).attachments
    if not 1 <= number <= len(attachments):
        raise Http404
    return files.download(attachments[number - 1])
