"""An answer's sources as the holder of a seat compares them with a claim."""

from typing import Annotated, TypedDict
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404

from adjudication.blinding.access import sees
from adjudication.blinding.masks import Mask, SpanDict
from adjudication.models import Seat, Stage
from adjudication.queries import seat_detail
from adjudication.queries.citations import CitedSourceDict, SourceTextDict, VerdictName, source
from adjudication.queries.schema import doc
from adjudication.workflow import outcomes, seats
from adjudication.workflow.stages import Sees
from ledger.errors import Conflict
from ledger.models import (
    Citation,
    CitationVerdict,
    Claim,
    Item,
    Member,
    VerdictSuggestion,
)
from ledger.sources import citations
from ledger.sources.citations import Source
from standards.evidence.gate import (
    Verdict,
    suggested_code,
    suggested_relation,
)
from standards.evidence.quotations import relevant_sentences
from standards.protocol.claims import CITATION_RELATIONS
from standards.protocol.codes import CODES

OFFERED = 3


def seat_citations(member: Member, seat: Seat) -> QuerySet[Citation]:
    """Extractors get no sources: what a source says could shape how they word a claim."""
    if not sees(seat, Sees.PACK):
        raise Http404
    if not seat_detail.is_workable(member, seats.with_round(seat.id)):
        raise Conflict("This work is no longer with you.")
    return Citation.objects.filter(answer=seat.answer_id).prefetch_related("checks")


def seat_claim(member: Member, seat: Seat, claim_id: UUID) -> Item:
    seat_citations(member, seat)
    for item in seats.with_round(seat.id).items():
        if item.claim_id == claim_id:
            return item
    raise Http404


class SourceQuotationDict(SpanDict):
    """Code points into one of the citation's `texts`."""

    source: UUID


class CitationVerdictDict(TypedDict):
    verdict: VerdictName
    quotation: SourceQuotationDict | None


class ColleagueVerdictDict(CitationVerdictDict):
    reviewer: int


class SuggestedVerdictDict(CitationVerdictDict):
    id: UUID
    reason: str


class SuggestedCodeDict(TypedDict):
    suggested_relation: Annotated[str, doc(choices=CITATION_RELATIONS)] | None
    suggested_code: str | None
    suggested_code_name: str | None


class ClaimCitationDict(CitedSourceDict, SuggestedCodeDict):
    relevant: Annotated[list[str], doc("The source's nearest sentences.")]
    own: CitationVerdictDict | None
    others: Annotated[list[ColleagueVerdictDict], doc("Only once a dispute is shown.")]
    suggestion: Annotated[SuggestedVerdictDict | None, doc("A model's.")]


def claim_citations(member: Member, seat: Seat, claim_id: UUID) -> list[ClaimCitationDict]:
    """Each of the answer's citations, as it bears on one claim of the seat."""
    comparison = _Comparison(member, seat, seat_claim(member, seat, claim_id))
    return [comparison.view(Source.of(row)) for row in seat_citations(member, seat)]


class _Comparison:
    def __init__(self, member: Member, seat: Seat, item: Item) -> None:
        assert item.claim is not None
        self.member, self.seat, self.item = member, seat, item
        self.claim: Claim = item.claim
        self.mask = Mask(member.audit)
        self.positions = self._visible_positions()
        # Of this round alone: one's own earlier verdict would give a repeat case away.
        verdicts = seat.round.answer.citation_verdicts.filter(
            claim=self.claim, round=seat.round.number, author__in=[member.id, *self.positions]
        )
        self.verdicts = citations.latest_of_each(verdicts.select_related("source"))
        suggestions = self.claim.verdict_suggestions.exclude(verdict="").select_related("source")
        self.suggestions = {row.source.citation_id: row for row in suggestions}

    def _visible_positions(self) -> dict[UUID, int]:
        if not sees(self.seat, Sees.POSITIONS):
            return {}
        return {
            decision.author_id: decision.position
            for decision in outcomes.current_decisions(self.seat.round)
            if decision.item_id == self.item.id and decision.author_id != self.member.id
        }

    def view(self, found: Source) -> ClaimCitationDict:
        citation, view = found.citation, source(found, self.mask)
        given = {row.author_id: row for row in self.verdicts if row.citation_id == citation.id}
        own, suggestion = given.pop(self.member.id, None), self.suggestions.get(citation.id)
        others: list[ColleagueVerdictDict] = [
            {"reviewer": self.positions[a], **self._verdict(row)} for a, row in given.items()
        ]
        return {
            **view,
            "relevant": self._relevant(view["texts"]),
            "own": self._verdict(own) if own else None,
            "others": sorted(others, key=lambda one: one["reviewer"]),
            "suggestion": self._suggestion(suggestion) if suggestion else None,
            **self._suggested(found, Verdict(own.verdict) if own else None),
        }

    def _relevant(self, texts: list[SourceTextDict]) -> list[str]:
        text = "\n\n".join(one["text"] for one in texts)
        wording = self.mask.text(self.claim.wording)
        spans = relevant_sentences(text, wording)[:OFFERED] if text else []
        return [text[start:end] for start, end in spans]

    def _suggested(self, found: Source, verdict: Verdict | None) -> SuggestedCodeDict:
        relation = suggested_relation(found.status, verdict, is_retracted=found.is_retracted)
        linked = citations.linked_relation(self.item, found.citation)
        code = suggested_code(relation if verdict else linked, found.status)
        if self.seat.stage == Stage.MATCHING:
            code = None
        return {
            "suggested_relation": relation,
            "suggested_code": code,
            "suggested_code_name": code and CODES[code].name,
        }

    def _suggestion(self, row: VerdictSuggestion) -> SuggestedVerdictDict:
        """With no model's name, so that reviewers see no difference under N76."""
        return {"id": row.id, "reason": self.mask.text(row.reason), **self._verdict(row)}

    def _verdict(self, row: CitationVerdict | VerdictSuggestion) -> CitationVerdictDict:
        quotation: SourceQuotationDict | None = None
        if row.source and row.quotation:
            shown = self.mask.over(row.source.text)
            quotation = {"source": row.source.id, **shown.span(row.quotation)}
        return {"verdict": row.verdict, "quotation": quotation}
