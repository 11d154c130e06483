"""Results as they are read afterwards, with the facts that they rest on. Nobody is named."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Annotated, TypedDict, cast
from uuid import UUID

from adjudication.blinding import access, pack_gate
from adjudication.blinding.masks import UNMASKED, Mask, SpanDict
from adjudication.queries import presenters
from adjudication.queries.facts import FactDict, describe
from adjudication.queries.schema import Timestamp, doc
from adjudication.workflow.appeal_windows import AppealWindows
from ledger.models import (
    Answer,
    Decision,
    Disclosure,
    Exclusion,
    Item,
    Match,
    Member,
    Progress,
    Result,
    Role,
)
from ledger.sources.citations import sources_of
from standards.evidence.gate import Status, warning
from standards.protocol.items import KINDS
from standards.protocol.results import STATUSES

FORGONE = "The team had nobody who could settle it."


class FactReferenceDict(TypedDict):
    id: UUID
    key: str
    statement: str


class BackingDict(TypedDict, total=False):
    pack: Annotated[int, doc("The pack version. Not sent in lists.")]
    rests_on: list[FactReferenceDict]


class CitedFactDict(FactDict):
    version: int


CitedFacts = Annotated[list[CitedFactDict], doc("Those in `rests_on`, with their evidence.")]


class Backing:
    """The facts that some decisions and matches name, each as its own pack version has it."""

    def __init__(self, member: Member, citing: Iterable[Decision | Match]) -> None:
        self._is_outsider = member.has(Role.APPELLANT)
        keys: dict[UUID, set[str]] = defaultdict(set)
        for row in citing:
            keys[row.pack_id].update(row.facts)
        self._packs = pack_gate.behind_results(member, keys)
        self._facts = {pk: pack.facts_by_key(keys[pk]) for pk, pack in self._packs.items()}

    def of(self, row: Decision | Match) -> BackingDict:
        facts = (self._facts[row.pack_id][key] for key in row.facts)
        return {
            "pack": self._packs[row.pack_id].version.number,
            "rests_on": [{"id": f.id, "key": f.key, "statement": f.statement} for f in facts],
        }

    def described(self) -> list[CitedFactDict]:
        found: dict[UUID, CitedFactDict] = {
            fact.id: {**describe(fact, self._packs[pack_id]), "version": fact.version}
            for pack_id, facts in self._facts.items()
            for fact in facts.values()
        }
        ordered = sorted(found.values(), key=lambda fact: (fact["key"], fact["version"]))
        return [_for_outsider(fact) for fact in ordered] if self._is_outsider else ordered


def _for_outsider(fact: CitedFactDict) -> CitedFactDict:
    """The curator's notes and stored copies stay with the team."""
    rows = fact["evidence"]
    return {
        **fact,
        "evidence": [{**r, "notes": "", "snapshot": {}, "document": None} for r in rows],
    }


class ItemResultDict(presenters.DecisionDict, BackingDict):
    id: UUID
    version: int
    basis: Annotated[str, doc(choices=Result.Basis.values)]
    category: Annotated[str, doc("For claims only.")]
    reached_at: Timestamp
    appealable_until: Timestamp


def result(row: Result, mask: Mask, backing: Backing | None = None) -> ItemResultDict:
    decision = presenters.decision(row.decision, mask)
    return {
        "id": row.id,
        "version": row.version,
        "basis": row.basis,
        "category": row.category,
        "reached_at": row.created_at,
        "appealable_until": row.appealable_until,
        **decision,
        "reason": FORGONE if _was_forgone(row.decision) else decision["reason"],
        **(backing.of(row.decision) if backing else BackingDict()),
    }


def _was_forgone(decision: Decision) -> bool:
    """Whether the owner went on without a seat. Their reason is not for an appellant to read."""
    if decision.step != Decision.Step.LEFT_OPEN:
        return False
    notes = Disclosure.objects.filter(answer=decision.answer_id, kind=Disclosure.Kind.FORGONE)
    return notes.filter(note=decision.reason).exists()


class ItemSubjectDict(TypedDict):
    id: UUID
    answer: UUID
    kind: Annotated[str, doc(choices=KINDS)]
    wording: Annotated[str, doc("For claims only, like `centrality`.")]
    centrality: str
    status: Annotated[str | None, doc("Null if pending or withdrawn.", choices=STATUSES)]
    is_withdrawn: bool


def subject(row: Item, mask: Mask) -> ItemSubjectDict:
    """What an item is, and where it stands."""
    return {
        "id": row.id,
        "answer": row.answer_id,
        "kind": row.kind,
        "wording": mask.text(row.claim.wording) if row.claim else "",
        "centrality": row.claim.centrality if row.claim else "",
        "status": row.status,
        "is_withdrawn": row.state == Item.State.WITHDRAWN,
    }


class ItemWithResultDict(ItemSubjectDict):
    result: ItemResultDict | None


def item(row: Item, mask: Mask, backing: Backing | None = None) -> ItemWithResultDict:
    current = result(row.result, mask, backing) if row.result else None
    return {**subject(row, mask), "result": current}


class LedgerItemDict(ItemWithResultDict):
    answer_key: Annotated[str, doc("The answer's id in its file.")]
    engine: str


def ledger_row(member: Member, row: Item) -> LedgerItemDict:
    access.require_looking(member)
    answer = row.answer
    return {**item(row, UNMASKED), "answer_key": answer.key, "engine": answer.engine}


class BackedMatchDict(presenters.MatchDict, BackingDict):
    pass


def match(row: Match | None, backing: Backing) -> BackedMatchDict | None:
    shown = presenters.match(row)
    return {**shown, **backing.of(row)} if row and shown else None


class CheckedCitationDict(presenters.CitationDict):
    status: Annotated[str, doc(choices=[status.value for status in Status])]
    is_retracted: Annotated[bool, doc("Also where the status is `mismatch`.")]
    warning: Annotated[str, doc("Empty unless it is retracted, not found or another work.")]


def citations(answer: Answer, mask: Mask) -> list[CheckedCitationDict]:
    shown = mask.over(answer.text)
    return [
        {
            **presenters.citation(source.citation, shown, mask),
            "status": source.status.value,
            "is_retracted": source.is_retracted,
            "warning": warning(source.status, is_retracted=source.is_retracted),
        }
        for source in sources_of(answer)
    ]


class AnswerItemDict(ItemWithResultDict):
    spans: list[SpanDict]
    is_appealable: bool
    appeal_deadline: Annotated[
        Timestamp | None,
        doc("Later than `appealable_until` if the result was opened to you later."),
    ]
    match: Annotated[BackedMatchDict | None, doc("Always null for an appellant.")]


class AnswerResultsDict(TypedDict):
    items: list[AnswerItemDict]
    citations: list[CheckedCitationDict]
    facts: CitedFacts


def with_items(member: Member, answer: Answer, items: Sequence[Item]) -> AnswerResultsDict:
    """What a page about an answer shows of these items. Matches are for those who look."""
    mask, sees_matches = access.mask_for(member), access.is_looking(member)
    shown = mask.over(answer.text)
    decisions = [one.result.decision for one in items if one.result]
    matches = [one.match for one in items if sees_matches and one.match]
    backing = Backing(member, [*decisions, *matches])
    windows = AppealWindows(member, answer)
    views: list[AnswerItemDict] = [
        {
            **item(one, mask, backing),
            "spans": [shown.span(span) for span in one.claim.spans] if one.claim else [],
            "is_appealable": windows.is_open(one) and not member.audit.closed_at,
            "appeal_deadline": windows.end(one.result) if one.result else None,
            "match": match(one.match, backing) if sees_matches else None,
        }
        for one in items
    ]
    return {"items": views, "citations": citations(answer, mask), "facts": backing.described()}


class LedgerAnswerDict(presenters.AnswerTextDict):
    phase: Annotated[str, doc(choices=Progress.Phase.values)]
    key: str
    engine: str
    engine_version: str
    answered_at: str
    locale: str
    wave: str
    panel: str
    prompt_id: str
    prompt_version: str
    text_hash: str
    is_gold: bool


def ledger_answer_row(member: Member, answer: Answer) -> LedgerAnswerDict:
    """`presenters.answer` with its optional fields, which somebody who is looking always gets."""
    access.require_looking(member)
    return cast(LedgerAnswerDict, presenters.answer(member, answer))


class LedgerAnswerDetailDict(LedgerAnswerDict, AnswerResultsDict):
    behaviours: Annotated[list[presenters.BehaviourDict], doc("As the extractor marked them.")]
    exclusion: Annotated[str | None, doc("Why it was excluded.")]
    reasoning: Annotated[str, doc("The engine's reasoning and commentary, which is not judged.")]


def ledger_answer(member: Member, answer: Answer) -> LedgerAnswerDetailDict:
    """`answer` comes from `access.recorded_answers`."""
    items = list(answer.items.select_related("claim", "match", "result__decision"))
    exclusions = Exclusion.objects.filter(answer=answer).values_list("reason", flat=True)
    claim_set = answer.progress.claim_set
    return {
        **ledger_answer_row(member, answer),
        **with_items(member, answer, items),
        "behaviours": claim_set.behaviours if claim_set else [],
        "exclusion": exclusions.first(),
        "reasoning": answer.reasoning,
    }
