"""Help with a seat's work. It is computed on masked text, so it reveals nothing more."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Annotated, Any, NamedTuple, TypedDict
from uuid import UUID

from django.http import Http404
from django.shortcuts import get_object_or_404

from adjudication.blinding import pack_gate
from adjudication.blinding.access import sees
from adjudication.models import Ranking, Seat, Stage
from adjudication.queries import hearings, own_work, paraphrases, seat_detail
from adjudication.queries.facts import EvidenceDict, FactFieldsDict, describe
from adjudication.queries.offers import (
    CandidateDict,
    LocatedSuggestionDict,
    Offers,
    OffsetsDict,
    offsets,
)
from adjudication.queries.recurring import Recurring, RecurringDict
from adjudication.queries.schema import doc
from adjudication.queries.seat_work import SeatItemDict, SeatWork, WorkDict, facts_named
from adjudication.workflow.stages import (
    Sees,
)
from ledger.errors import Conflict
from ledger.models import Claim, Fact, Item, Member
from ledger.packs import verdicts
from ledger.packs.readers import MOST_HITS, LockedPack
from ledger.record import files
from standards import reading
from standards.reading.qualifiers import KINDS

OFFERED_FACTS = 5
FACTS_BESIDE_A_GAP = 3


class MarkerDict(OffsetsDict):
    kind: Annotated[str, doc(choices=KINDS)]


class SeatEvidenceDict(EvidenceDict):
    passages: Annotated[list[OffsetsDict], doc("The parts of the excerpt that bear on the claim.")]
    ruling: verdicts.SourceVerdictDict | None


class SeatFactDict(FactFieldsDict):
    evidence: list[SeatEvidenceDict]


class ClaimAssistanceDict(RecurringDict):
    """A claim's facts, and your own earlier work on it."""

    id: UUID
    facts: Annotated[
        list[SeatFactDict],
        doc("At matching, the best ranked; later, those that its item names, and a gap's nearest."),
    ]


class SeatAssistanceDict(TypedDict):
    has_word_lists: Annotated[bool, doc("Without them, only digits are marked.")]
    layout: Annotated[reading.Layout, doc("The answer as a tree to draw, and as flat ranges.")]
    sentences: list[OffsetsDict]
    clauses: list[OffsetsDict]
    markers: list[MarkerDict]
    candidates: Annotated[list[CandidateDict], doc("At extraction: claims on offer, in order.")]
    suggestions: list[LocatedSuggestionDict]
    claims: list[ClaimAssistanceDict]
    deferred: Annotated[list[UUID], doc("The claims left empty because of `first`.")]
    reasons: Annotated[list[str], doc("Your own, on other answers.")]


class ExtractionWarningDict(TypedDict):
    rule: str
    kind: str
    message: str
    claim: Annotated[int | None, doc("Its place in the list that you sent.")]
    span: OffsetsDict | None


class CueDict(TypedDict):
    claim: Annotated[int | None, doc("Its place in your list; null: the prompt.")]
    kind: Annotated[str, doc("`negation`, `hedge`, `market`, or the domain of an expert.")]
    words: str


class _DraftClaim(NamedTuple):
    wording: str
    spans: list[reading.Span]


class SeatHelp:
    """What the holder of a seat may ask for while the seat is theirs to work on."""

    def __init__(self, member: Member, seat: Seat) -> None:
        if not seat_detail.is_workable(member, seat):
            raise Conflict("This work is no longer with you. What you typed is kept.")
        self.member, self.seat, self.answer = member, seat, seat.round.answer
        self.work = SeatWork(member, seat)
        self.mask, self.language = self.work.mask, self.answer.language
        self.text = self.work.shown.text

    def assistance(self, work: WorkDict, first: int | None = None) -> SeatAssistanceDict:
        """Adds to the seat's `work`. If `first` is given, only so many claims are filled in."""
        claims = [self.claims[one["id"]] for one in work["items"] if one["id"] in self.claims]
        filled = self.with_claims(claims[:first])
        deferred = claims[len(filled) :]
        text, language = self.text, self.language
        offers = Offers(self.member, self.seat) if sees(self.seat, Sees.SUGGESTIONS) else None
        return {
            "has_word_lists": reading.has_word_lists(language),
            "layout": reading.layout(text, work["answer"]["citations"]),
            "sentences": offsets(reading.sentences(text, language)),
            "clauses": offsets(reading.clauses(text, language)),
            "markers": [
                {"kind": kind, "start": start, "end": end}
                for kind, start, end in reading.markers(text, language)
            ],
            "candidates": offers.candidates() if offers else [],
            "suggestions": offers.suggestions() if offers else [],
            "claims": [*filled, *map(_left_out, deferred)],
            "deferred": [claim.id for claim in deferred],
            "reasons": own_work.reasons(self.member, self.seat, self.mask),
        }

    def warnings(self, claims: Sequence[Mapping[str, Any]]) -> list[ExtractionWarningDict]:
        drafts = [
            _DraftClaim(one["wording"], [(span["start"], span["end"]) for span in one["spans"]])
            for one in claims
        ]
        return [
            {
                "rule": found.rule,
                "kind": found.kind,
                "message": found.message,
                "claim": found.claim,
                "span": offsets([found.span])[0] if found.span else None,
            }
            for found in reading.extraction_warnings(self.text, drafts, self.language)
        ]

    def cues(self, claims: Sequence[Mapping[str, Any]]) -> list[CueDict]:
        """Those of no claim are the prompt's, which tell the field of whatever answers it."""
        found: list[CueDict] = [
            {"claim": place, "kind": cue.kind, "words": cue.words}
            for place, claim in enumerate(claims)
            for cue in reading.cues(claim["wording"], self._marked(claim["spans"]), self.language)
        ]
        of_prompt = reading.cues("", self.mask.text(self.answer.prompt), self.language)
        return found + [{"claim": None, "kind": cue.kind, "words": cue.words} for cue in of_prompt]

    def _marked(self, spans: Sequence[Mapping[str, int]]) -> str:
        return "\n".join(self.text[span["start"] : span["end"]] for span in spans)

    @cached_property
    def pack(self) -> LockedPack:
        pack = pack_gate.for_seat(self.member, self.seat)
        if pack is None:
            raise Http404
        return pack

    @cached_property
    def _items(self) -> dict[UUID, Item]:
        return {item.id: item for item in self.work.items}

    @cached_property
    def claims(self) -> dict[UUID, Claim]:
        claims = {item.id: item.claim for item in self._items.values() if item.claim}
        for claim in claims.values():
            claim.answer = self.answer
        return claims

    def claim(self, claim_id: UUID) -> Claim:
        if claim_id not in self.claims:
            raise Http404
        return self.claims[claim_id]

    def with_claims(self, claims: Sequence[Claim]) -> list[ClaimAssistanceDict]:
        """A mapper gets each claim's best-ranked facts; the others, those that its item names."""
        if not claims:
            return []
        if self.seat.stage == Stage.MATCHING:
            return self._help({claim: self._ranked(claim, OFFERED_FACTS) for claim in claims})
        entries = {one["id"]: one for one in self.work.entries}
        return self._help({claim: self._to_weigh(claim, entries[claim.id]) for claim in claims})

    def _help(self, keys: Mapping[Claim, Sequence[str]]) -> list[ClaimAssistanceDict]:
        """For each claim, the facts with these ids and the person's earlier work."""
        facts = self.pack.facts_by_key(key for own in keys.values() for key in own)
        items = [self._items[claim.id] for claim in keys]
        proposed = paraphrases.proposed(self.member, list(keys))
        recurring = Recurring(self.member, self.seat, self.pack, self.mask, proposed, items)
        return [
            {
                "id": claim.id,
                "facts": sorted(
                    (self._beside(claim, facts[key]) for key in own if key in facts),
                    key=_settles_nothing,
                ),
                **recurring.of(claim),
            }
            for claim, own in keys.items()
        ]

    def _to_weigh(self, claim: Claim, item: SeatItemDict) -> list[str]:
        """A gap comes with the nearest facts, or nobody could tell that the mapper missed one."""
        is_gap = item["match"] is not None and item["match"]["outcome"] == "gap"
        nearest = self._ranked(claim, FACTS_BESIDE_A_GAP) if is_gap else []
        return list(dict.fromkeys([*facts_named(item), *nearest]))

    @cached_property
    def _by_models(self) -> dict[str, list[str]]:
        return Ranking.by_claim(self.answer, self.pack.version)

    def _ranked(self, claim: Claim, limit: int) -> list[str]:
        """The models' order where a job has stored one, and after it the order by words."""
        stored = self._by_models.get(str(claim.id), [])
        if len(stored) >= limit:
            return stored[:limit]
        by_words = self.pack.index(self.language).rank(self.mask.text(claim.wording), limit)
        return list(dict.fromkeys([*stored, *by_words]))[:limit]

    def find(self, claim: Claim, query: str = "") -> list[str]:
        """The ids of the facts that a search finds; with no query, of all, the likeliest first."""
        search = self.pack.index(self.language)
        if query:
            return search.find(query)
        return list(dict.fromkeys([*self._ranked(claim, MOST_HITS), *search.keys]))

    def describe(self, claim: Claim, keys: Sequence[str]) -> list[SeatFactDict]:
        facts = self.pack.facts_by_key(keys)
        return [self._beside(claim, facts[key]) for key in keys if key in facts]

    def _beside(self, claim: Claim, fact: Fact) -> SeatFactDict:
        """A fact with, for each source, the passage that bears on the claim and its verdict."""
        described = describe(fact, self.pack)
        verdict = verdicts.explain(verdicts.judge(self.member.audit, claim, [fact]))
        rulings = {one["evidence"]: one for one in verdict["sources"]} if verdict else {}
        wording = self.mask.text(claim.wording)
        evidence: list[SeatEvidenceDict] = [
            {
                **one,
                "passages": offsets(
                    reading.relevant_passage(one["excerpt"], wording, self.language)
                ),
                "ruling": self.mask.within(rulings.get(one["id"])),
            }
            for one in described["evidence"]
        ]
        return {**described, "evidence": evidence}

    def snapshot(self, evidence_id: UUID) -> dict[str, Any]:
        in_pack = self.pack.evidence().exclude(snapshot={})
        stored: dict[str, Any] = get_object_or_404(in_pack, pk=evidence_id).snapshot
        return stored

    def attachment(self, appeal_id: UUID, number: int) -> files.StoredFileDict:
        """An appeal's file, counted from 1. The blind review on appeal comes before any of it."""
        if not sees(self.seat, Sees.APPEALS):
            raise Http404
        appeal = get_object_or_404(self.seat.round.appeals, pk=appeal_id)
        return files.numbered(hearings.attachments(appeal, self.mask), number)


def _left_out(claim: Claim) -> ClaimAssistanceDict:
    return {"id": claim.id, "facts": [], "same_as": [], "earlier_match": None}


def _settles_nothing(fact: SeatFactDict) -> bool:
    """Words alone rank a foreign record as high as the one that settles a medicine claim."""
    rulings = (source["ruling"] for source in fact["evidence"])
    return not any(ruling and ruling["verdict"] == "settles" for ruling in rulings)
