"""What an extractor is offered: candidates, and the drafts that came from a file or a model.

All of it is made from the masked answer and the extractor's own work, never from the pack (N44).
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Annotated, NamedTuple, TypedDict
from uuid import UUID

from django.core.exceptions import ValidationError

from adjudication.blinding.masks import Mask
from adjudication.models import Seat
from adjudication.queries import own_work
from adjudication.queries.schema import doc
from ledger.models import Member, Profile, Scope
from standards import reading
from standards.candidates import Candidate, Fields, candidates, split_wording, suggested_fields
from standards.candidates.names import Names
from standards.candidates.phrases import Phrase
from standards.candidates.recurring import Recurring
from standards.candidates.rewrites import overlap, rewrites
from standards.candidates.split_spans import split_spans
from standards.manifest.chain import text_hash

ID_LENGTH = 12

# Freezing records what became of each candidate, and so needs them again, under the audit's lock.
_cached_candidates = lru_cache(maxsize=64)(candidates)


class OffsetsDict(TypedDict):
    start: int
    end: int


class CandidateDict(TypedDict):
    id: Annotated[str, doc("For a claim's `candidates`, and for `declined_candidates`.")]
    wording: str
    spans: list[OffsetsDict]
    in_scope: bool
    borrowed: Annotated[list[OffsetsDict], doc("Parts of the wording from around the spans.")]
    fields: Annotated[Fields, doc("Suggested values for the claim's record.")]
    origin: Annotated[str, doc(choices=["rules", "own_work"])]
    rewritten_by: Annotated[list[UUID], doc("The suggestions that are offered in its place.")]


class LocatedSuggestionDict(TypedDict):
    id: UUID
    spans: Annotated[list[OffsetsDict], doc("Its own, or else the likeliest. May be empty.")]
    in_scope: bool


class PartDict(TypedDict):
    wording: str
    spans: list[OffsetsDict]


class _Draft(NamedTuple):
    id: UUID
    wording: str
    spans: list[reading.Span]


class Offers:
    def __init__(self, member: Member, seat: Seat) -> None:
        self.member, self.seat = member, seat
        self.audit, self.answer = member.audit, seat.round.answer
        self.mask, self.language = Mask(self.audit), self.answer.language
        self.shown = self.mask.over(self.answer.text)
        self.text = self.shown.text
        self.is_medicine = self.audit.profile == Profile.MEDICINE
        self.names = Names(self.audit.entity_names, "", self.language)

    def candidates(self) -> list[CandidateDict]:
        """In reading order."""
        return [self._described(one, origin) for one, origin in self._candidates]

    def suggestions(self) -> list[LocatedSuggestionDict]:
        return [
            {"id": one.id, "spans": offsets(one.spans), "in_scope": self._is_in_scope(one)}
            for one in self._drafts
        ]

    def fields(self, wording: str, subject: str) -> Fields:
        """`subject` is the one that the claim was offered with, which a rewording may have lost."""
        if not subject or subject.casefold() not in wording.casefold():
            subject = self.names.target_in(Phrase.at(wording)).text
        return suggested_fields(wording, subject, self.language, is_medicine=self.is_medicine)

    def split(
        self, wording: str, cursor: int, subject: str, spans: Sequence[OffsetsDict]
    ) -> list[PartDict]:
        try:
            wordings = split_wording(wording, cursor, self.language, subject)
        except ValueError as error:
            raise ValidationError({"cursor": str(error)}) from error
        marked = [(span["start"], span["end"]) for span in spans]
        parts = split_spans(self.text, marked, wording, cursor)
        return [
            {"wording": words, "spans": offsets(own)}
            for words, own in zip(wordings, parts, strict=True)
        ]

    @cached_property
    def _candidates(self) -> list[tuple[Candidate, str]]:
        given = (self.text, self.language, tuple(self.audit.entity_names))
        prompt = self.mask.text(self.answer.prompt)
        by_rules = _cached_candidates(*given, is_medicine=self.is_medicine, prompt=prompt)
        recurring = Recurring(*given, is_medicine=self.is_medicine)
        earlier = own_work.extractions(self.member, self.seat, self.mask, recurring.sentences)
        own = recurring.as_split_before(by_rules, earlier)
        taken = [span for one in own for span in one.spans]
        found = [(one, "rules") for one in by_rules if not overlap(one.spans, taken)]
        found += [(one, "own_work") for one in own]
        return sorted(found, key=lambda pair: pair[0].spans[0][0])

    @cached_property
    def _drafts(self) -> list[_Draft]:
        """A correction starts from the frozen set, and has no drafts."""
        if self.answer.progress.claim_set_id:
            return []
        found = []
        for one in self.answer.suggestions.all():
            wording = self.mask.text(one.wording)
            spans = [self.shown.to_shown(span["start"], span["end"]) for span in one.spans]
            likely = spans or reading.likely_spans(self.text, wording, self.language)
            found.append(_Draft(one.id, wording, likely))
        return found

    def _described(self, candidate: Candidate, origin: str) -> CandidateDict:
        places = rewrites(candidate, self._drafts, self.text, self.language)
        return {
            "id": text_hash(f"{candidate.spans[0]} {candidate.wording}")[:ID_LENGTH],
            "wording": candidate.wording,
            "spans": offsets(candidate.spans),
            "in_scope": self.audit.scope == Scope.ALL or candidate.in_scope,
            "borrowed": offsets(candidate.borrowed),
            "fields": candidate.fields,
            "origin": origin,
            "rewritten_by": [self._drafts[at].id for at in places],
        }

    def _is_in_scope(self, draft: _Draft) -> bool:
        """In doubt it is: only a draft of text that is known to be about others is folded away."""
        if self.audit.scope == Scope.ALL or self.names.mention_target(draft.wording):
            return True
        near = [one for one, _ in self._candidates if overlap(one.spans, draft.spans)]
        return not near or any(one.in_scope for one in near)


def offsets(spans: Sequence[reading.Span]) -> list[OffsetsDict]:
    return [{"start": start, "end": end} for start, end in spans]
