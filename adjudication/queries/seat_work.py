"""The work in a seat (§56): the answer, and whatever else its stage may see.

It never says which round a seat is in, or why: a second round, a gold case and a repeat all look
like a first review.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Annotated, TypedDict
from uuid import UUID

from django.db.models import QuerySet
from django.db.models.functions import Upper
from django.db.models.lookups import Exact

from adjudication.blinding import pack_gate
from adjudication.blinding.access import sees
from adjudication.blinding.masks import Mask, SpanDict
from adjudication.models import Seat
from adjudication.queries import hearings, presenters, referrals
from adjudication.queries.facts import FactDict, describe
from adjudication.queries.schema import doc
from adjudication.workflow import freezing, outcomes
from adjudication.workflow.stages import (
    Sees,
)
from ledger.db.prepared import first, prepared
from ledger.models import Citation, Decision, Item, Member, PromptFamily
from ledger.packs import verdicts
from ledger.packs.readers import LockedPack
from ledger.sources import citations
from standards.evidence.gate import gap_code, share_a_sentence, warning
from standards.protocol import together
from standards.protocol.items import KINDS


class SeatAnswerDict(presenters.AnswerTextDict):
    required_elements: list[str]
    citations: list[presenters.CitationDict]


class SuggestionDict(TypedDict):
    id: UUID
    wording: str
    spans: list[SpanDict]


class FaultDict(TypedDict):
    claim: UUID | None
    fault: str
    spans: list[SpanDict]


class PositionDict(presenters.DecisionDict):
    reviewer: int
    is_own: bool
    is_latest: bool


class ReferralDict(TypedDict):
    qualification: str
    reason: str


class SeatItemDict(TypedDict):
    id: Annotated[UUID, doc("A claim's item has the claim's id.")]
    kind: Annotated[str, doc(choices=KINDS)]
    match: presenters.MatchDict | None
    verdict: verdicts.VerdictDict | None
    as_gap: Annotated[
        dict[str, str | None] | None,
        doc(
            "The vector that confirms the mapper's gap, if the claim can be judged to be one. C "
            "follows from the mapper's citations, and is null where one may be at fault."
        ),
    ]
    positions: list[PositionDict]
    disputed: list[str]
    referrals: Annotated[list[ReferralDict], doc("For a senior: the experts called so far.")]
    earlier_result: presenters.DecisionDict | None


class _Extraction(TypedDict):
    suggestions: list[SuggestionDict]
    faults: list[FaultDict]
    candidates: list[presenters.ClaimSetDict]


class _Judging(TypedDict):
    items: list[SeatItemDict]
    facts: Annotated[list[FactDict], doc("Those that the items name.")]
    pack: int | None


class WorkDict(_Extraction, _Judging):
    profile: str
    entities: list[str]
    scope: Annotated[str, doc("`target`: only claims about the entities are extracted; or `all`.")]
    declared_market: list[str]
    qualification: str
    answer: SeatAnswerDict
    claim_set: presenters.ClaimSetDict | None
    appeals: list[hearings.HeardAppealDict]
    correction: Annotated[
        list[hearings.CorrectedClaimDict],
        doc("For a ruling, which keeps or removes each of these."),
    ]


def facts_named(item: SeatItemDict) -> list[str]:
    """The ids of the facts that an item names, the mapper's first."""
    parts = (item["match"], item["earlier_result"], *item["positions"])
    return list(dict.fromkeys(key for part in parts if part for key in part["facts"]))


@prepared
def _family(audit_id: UUID, name: str) -> QuerySet[PromptFamily]:
    families = PromptFamily.objects.filter(audit_id=audit_id)
    return families.filter(Exact(Upper("name"), Upper(name)))


@prepared
def _citations(answer_id: UUID) -> QuerySet[Citation]:
    return Citation.objects.filter(answer_id=answer_id)


class SeatWork:
    def __init__(self, member: Member, seat: Seat) -> None:
        self.member, self.seat, self.round = member, seat, seat.round
        self.audit, self.answer = member.audit, seat.round.answer
        # Masked even for somebody who has looked, so that every seat has the same offsets.
        self.mask = Mask(self.audit)
        self.shown = self.mask.over(self.answer.text)

    def describe(self) -> WorkDict:
        return {
            "profile": self.audit.profile,
            "entities": self.audit.entity_names,
            "scope": self.audit.scope,
            "declared_market": self.audit.declared_market,
            "qualification": self.seat.qualification,
            "answer": self._answer(),
            "claim_set": self._claim_set(),
            **self._extraction(),
            **self._judging(),
            "appeals": self._appeals(),
            "correction": self._correction(),
        }

    @cached_property
    def items(self) -> list[Item]:
        return self.seat.items()

    @cached_property
    def entries(self) -> list[SeatItemDict]:
        """The items as they are sent, before their verdicts are added."""
        decisions = self._visible_decisions()
        return [
            self._item(item, [d for d in decisions if d.item_id == item.id]) for item in self.items
        ]

    def _claim_set(self) -> presenters.ClaimSetDict | None:
        frozen = self.answer.progress.claim_set
        if frozen is None:
            return None
        loaded = (item.claim for item in self.items if item.claim)
        return presenters.claim_set(frozen, self.shown, self.mask, loaded)

    def _answer(self) -> SeatAnswerDict:
        family = first(_family(self.audit.id, self.answer.prompt_family))
        citations = _citations(self.answer.id)
        return {
            **presenters.answer_text(self.answer, self.mask),
            "required_elements": family.required_elements if family else [],
            "citations": [presenters.citation(one, self.shown, self.mask) for one in citations],
        }

    def _extraction(self) -> _Extraction:
        extracting, choosing = sees(self.seat, Sees.SUGGESTIONS), sees(self.seat, Sees.RIVAL_SETS)
        correcting = extracting and self.answer.progress.claim_set_id is not None
        candidates = freezing.candidates(self.round) if choosing else []
        return {
            "suggestions": self._suggestions() if extracting and not correcting else [],
            "faults": self._faults() if correcting else [],
            "candidates": [presenters.claim_set(one, self.shown, self.mask) for one in candidates],
        }

    def _suggestions(self) -> list[SuggestionDict]:
        return [
            {
                "id": one.id,
                "wording": self.mask.text(one.wording),
                "spans": [self.shown.span(span) for span in one.spans],
            }
            for one in self.answer.suggestions.all()
        ]

    def _faults(self) -> list[FaultDict]:
        """What to correct, from a closed list. An appeal's grounds could carry a verdict."""
        sent_back = self.answer.send_backs.filter(round=self.round.number).order_by("seq")
        faults: list[FaultDict] = [
            {"claim": one.claim_id, "fault": one.fault, "spans": []} for one in sent_back
        ]
        return faults + [
            {
                "claim": appeal.result.item.claim_id if appeal.result else None,
                "fault": "second_look" if appeal.result else "missing",
                "spans": [self.shown.span(span) for span in appeal.spans],
            }
            for appeal in self.round.appeals.order_by("seq")
        ]

    def _judging(self) -> _Judging:
        pack = pack_gate.for_seat(self.member, self.seat)
        if pack is None:
            return {"items": [], "facts": [], "pack": None}
        return {
            "items": self.entries,
            "facts": self._facts(pack, self.items, self.entries),
            "pack": pack.version.number,
        }

    def _visible_decisions(self) -> list[Decision]:
        if sees(self.seat, Sees.POSITIONS):
            return outcomes.current_decisions(self.round)
        if self.seat.state == Seat.State.DONE or sees(self.seat, Sees.EARLIER_RESULT):
            return outcomes.current_decisions_of(self.member, self.round)
        return []

    def _item(self, item: Item, decisions: Sequence[Decision]) -> SeatItemDict:
        latest = {decision.position: decision for decision in decisions}
        is_ruling = sees(self.seat, Sees.EARLIER_RESULT)
        earlier = item.result.decision if item.result and is_ruling else None
        return {
            "id": item.id,
            "kind": item.kind,
            "match": presenters.match(item.match) if sees(self.seat, Sees.MATCHES) else None,
            "verdict": None,
            "as_gap": self._as_gap(item) if sees(self.seat, Sees.MATCHES) else None,
            "positions": [
                {
                    "reviewer": decision.position,
                    "is_own": decision.author_id == self.member.id,
                    "is_latest": decision == latest[decision.position],
                    **presenters.decision(decision, self.mask),
                }
                for decision in sorted(decisions, key=lambda one: (one.position, one.seq))
            ],
            "disputed": outcomes.disputed(item, list(latest.values())),
            "referrals": [
                {"qualification": one.qualification, "reason": self.mask.text(one.reason)}
                for one in self._referrals
                if one.item == str(item.id)
            ],
            "earlier_result": presenters.decision(earlier, self.mask) if earlier else None,
        }

    def _as_gap(self, item: Item) -> dict[str, str | None] | None:
        if not (item.claim and item.match and item.match.outcome == "gap"):
            return None
        value = together.gap(subject_is_ambiguous=item.claim.subject_is_ambiguous)
        # A medicine claim that is hedged, or is a recommendation, must be F-8.
        is_refused = verdicts.refusals(value, verdicts.judge(self.audit, item.claim, []))
        return None if is_refused else value | {"C": gap_code(self._cited(item))}

    def _cited(self, item: Item) -> Iterator[tuple[str | None, bool]]:
        """The relation of each citation that is linked or in the sentence, and if it is faulty."""
        assert item.claim is not None
        assert item.match is not None
        for source in self._sources:
            citation = source.citation
            relation = citations.linked_relation(item, citation)
            is_open = str(citation.id) not in item.match.unrelated_citations
            if relation or (is_open and share_a_sentence(citation.places, item.claim.spans)):
                yield relation, bool(warning(source.status, is_retracted=source.is_retracted))

    @cached_property
    def _sources(self) -> list[citations.Source]:
        return citations.sources_of(self.answer)

    @cached_property
    def _referrals(self) -> list[referrals.Referral]:
        """Those of this round, for its senior. An expert would learn of the dispute from them."""
        if not sees(self.seat, Sees.REFERRALS):
            return []
        begun = outcomes.current_decisions(self.round)[0].seq
        return [one for one in referrals.of_answer(self.answer) if one.event.seq > begun]

    def _facts(
        self, pack: LockedPack, items: Sequence[Item], entries: Sequence[SeatItemDict]
    ) -> list[FactDict]:
        """Describe the facts that the entries name, and add each claim's verdict."""
        facts = pack.facts_by_key(key for entry in entries for key in facts_named(entry))
        for item, entry in zip(items, entries, strict=True):
            if item.claim and verdicts.applies(self.audit, item.claim):
                keys = entry["match"]["facts"] if entry["match"] else []
                verdict = verdicts.judge(
                    self.audit, item.claim, [facts[k] for k in keys if k in facts]
                )
                entry["verdict"] = self.mask.within(verdicts.explain(verdict))
        return [describe(fact, pack) for fact in facts.values()]

    def _appeals(self) -> list[hearings.HeardAppealDict]:
        heard = self.round.appeals.order_by("seq") if sees(self.seat, Sees.APPEALS) else []
        return [hearings.appeal(one, self.shown, self.mask) for one in heard]

    def _correction(self) -> list[hearings.CorrectedClaimDict]:
        is_ruling = sees(self.seat, Sees.EARLIER_RESULT)
        return hearings.correction(self.round, self.mask) if is_ruling else []
