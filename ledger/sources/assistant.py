"""A model's suggestions, kept only where the text bears them out (§97).

Both functions raise `ValidationError` if no model is on or it is set up wrongly, and
`CouldNotLook`, an `OSError`, if its endpoint is down.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from ledger.models.sources import OutsideAccess
from ledger.sources.assistant_client import complete
from ledger.sources.assistant_prompts import CITATION_VERDICT, DRAFT_CLAIMS
from ledger.sources.queries import one_line
from standards.evidence.gate import Verdict
from standards.evidence.quotations import find_quotation, relevant_sentences
from standards.reading import Span, sentences

Item = TypeVar("Item")

# Ollama's default context is 4,000 tokens, and it drops the rest without saying so.
_MOST_CHARACTERS = 5000
_LONGEST_QUESTION = 1000


@dataclass(frozen=True)
class DraftClaim:
    wording: str
    span: Span


@dataclass(frozen=True)
class DraftVerdict:
    verdict: Verdict
    reason: str
    span: Span | None  # The quotation in the source. Only "unknown" may lack one.


@dataclass(frozen=True)
class Suggestions(Generic[Item]):
    model: str
    prompt_version: str
    kept: tuple[Item, ...]
    discarded: int  # An unusable reply counts as one.


def draft_claims(answer: str, question: str = "") -> Suggestions[DraftClaim]:
    access = OutsideAccess.current()
    drafts: list[DraftClaim | None] = []
    for start, end in _parts(answer):
        material = {"question": question[:_LONGEST_QUESTION], "answer": answer[start:end]}
        reply = complete(access, DRAFT_CLAIMS, material)
        if reply is None:
            drafts.append(None)
        else:
            drafts.extend(_draft(claim, material["answer"], start) for claim in reply["claims"])
    kept = tuple(dict.fromkeys(draft for draft in drafts if draft))
    return Suggestions(access.assistant_model, DRAFT_CLAIMS.version, kept, drafts.count(None))


def suggest_verdict(claim: str, source: str) -> Suggestions[DraftVerdict]:
    """One verdict at most."""
    access = OutsideAccess.current()
    material = {"claim": claim[:_LONGEST_QUESTION], "source": _abridged(source, claim)}
    reply = complete(access, CITATION_VERDICT, material)
    draft = _verdict(reply, source) if reply else None
    kept = (draft,) if draft else ()
    return Suggestions(access.assistant_model, CITATION_VERDICT.version, kept, 1 - len(kept))


def _draft(claim: dict[str, str], part: str, offset: int) -> DraftClaim | None:
    span, wording = find_quotation(part, claim["quotation"]), one_line(claim["wording"])
    return DraftClaim(wording, (offset + span[0], offset + span[1])) if span and wording else None


def _verdict(reply: dict[str, str], source: str) -> DraftVerdict | None:
    verdict, span = Verdict(reply["verdict"]), find_quotation(source, reply["quotation"])
    abstains = verdict is Verdict.UNKNOWN and not reply["quotation"].strip()
    return DraftVerdict(verdict, one_line(reply["reason"]), span) if span or abstains else None


def _parts(answer: str) -> Iterator[Span]:
    """Runs of whole sentences, each short enough for a small model."""
    start = end = 0
    for sentence in sentences(answer):
        if sentence[1] - start > _MOST_CHARACTERS and end > start:
            yield start, end
            start = sentence[0]
        end = sentence[1]
    if end > start:
        yield start, end


def _abridged(source: str, claim: str) -> str:
    if len(source) <= _MOST_CHARACTERS:
        return source
    chosen, room = [], _MOST_CHARACTERS
    for start, end in relevant_sentences(source, claim):
        if room > 0:
            chosen.append((start, min(end, start + room)))
            room -= end - start
    return "\n".join(source[start:end] for start, end in sorted(chosen))
