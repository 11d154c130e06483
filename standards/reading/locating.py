"""Where a claim stands in an answer, and which part of an excerpt bears on it."""

import math
from bisect import bisect_left
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import regex

from standards.reading.spans import Span
from standards.reading.splitting import clauses, sentences
from standards.reading.terms import Word, content_words, terms

_LEAD_IN = regex.compile(r"(?:[-*+•>]|#{1,6}|\d{1,3}[.)])[ \t]+")
_IN_A_WORD = regex.compile(r"\w")
_LEAST_SHARE = 0.2
_CARRIED_CREDIT = 0.6
_FURTHER_SHARE = 0.25
_MOST_PASSAGES = 3


class _Stretch(NamedTuple):
    span: Span
    words: list[Word]

    @property
    def terms(self) -> set[str]:
        return {word.term for word in self.words}


def likely_spans(text: str, wording: str, language: str) -> list[Span]:
    """The place in an answer that a draft claim was most likely taken from; empty if none."""
    quoted = wording.strip()
    if quoted and (verbatim := _first_place(quoted, text)):
        return [verbatim]
    stretches, parts = _read(text, language)
    weights = _weights(stretches, wording, language)
    best = _source(stretches, weights)
    if best is None or len(best.terms & weights.keys()) < _LEAST_SHARE * len(weights):
        return []
    inside = [part for part in parts if best.span[0] <= part.span[0] < best.span[1]]
    return _joined(text, _needed(inside, weights))


def _first_place(words: str, text: str) -> Span | None:
    """Where they stand as whole words. A pattern of them would take far longer to compile."""
    start = text.find(words)
    while start >= 0:
        end = start + len(words)
        if not (start and _IN_A_WORD.match(text, start - 1)) and not _IN_A_WORD.match(text, end):
            return start, end
        start = text.find(words, start + 1)
    return None


def relevant_passage(excerpt: str, claim: str, language: str) -> list[Span]:
    """The sentences of an excerpt to mark for a claim: the best, and any that add much to it."""
    stretches = _stretches(content_words(excerpt, language), sentences(excerpt, language))
    weights = _weights(stretches, claim, language)
    enough = _FURTHER_SHARE * math.fsum(weights.values())
    chosen: list[Span] = []
    while len(chosen) < _MOST_PASSAGES and (best := _best(stretches, weights)):
        if chosen and _weight(best, weights) < enough:
            break
        chosen.append(best.span)
        weights = _without(weights, best)
    return sorted(chosen)


@lru_cache(maxsize=8)
def _read(text: str, language: str) -> tuple[list[_Stretch], list[_Stretch]]:
    """A text's sentences and clauses. An answer is asked about once for each of its drafts."""
    words = content_words(text, language)
    return _stretches(words, sentences(text, language)), _stretches(words, clauses(text, language))


def _stretches(words: list[Word], spans: list[Span]) -> list[_Stretch]:
    starts = [word.start for word in words]
    return [
        _Stretch((start, end), words[bisect_left(starts, start) : bisect_left(starts, end)])
        for start, end in spans
    ]


def _weights(stretches: list[_Stretch], wording: str, language: str) -> dict[str, float]:
    """A word that many sentences have, such as the subject's name, says little of the place."""
    spread = Counter(term for stretch in stretches for term in stretch.terms)
    return {term: 1 / math.sqrt(spread[term] or 1) for term in terms(wording, language)}


def _weight(stretch: _Stretch, weights: dict[str, float]) -> float:
    return math.fsum(weights.get(term, 0) for term in stretch.terms)


def _without(weights: dict[str, float], stretch: _Stretch) -> dict[str, float]:
    found = stretch.terms
    return {term: weight for term, weight in weights.items() if term not in found}


def _best(stretches: list[_Stretch], weights: dict[str, float]) -> _Stretch | None:
    best = max(stretches, key=lambda stretch: _weight(stretch, weights), default=None)
    return best if best and _weight(best, weights) else None


def _source(stretches: list[_Stretch], weights: dict[str, float]) -> _Stretch | None:
    """The likeliest sentence. A draft spells out "it" in earlier words, which count in part."""
    scored = []
    earlier: set[str] = set()
    for stretch in stretches:
        if own := stretch.terms & weights.keys():
            carried = _CARRIED_CREDIT * math.fsum(weights[term] for term in earlier - own)
            scored.append((_weight(stretch, weights) + carried, stretch))
            earlier |= own
    return max(scored, key=lambda pair: pair[0])[1] if scored else None


def _needed(parts: list[_Stretch], weights: dict[str, float]) -> list[Span]:
    """The fewest clauses that hold nearly all of the claim's words found in the sentence.

    A clause taken only for the subject's name would bring another claim's qualifiers with it.
    """
    found = {term for part in parts for term in part.terms}
    weights = {term: weight for term, weight in weights.items() if term in found}
    negligible = _LEAST_SHARE * math.fsum(weights.values())
    chosen = []
    while math.fsum(weights.values()) > negligible and (best := _best(parts, weights)):
        chosen.append(best.span)
        weights = _without(weights, best)
    return sorted(chosen)


def _joined(text: str, parts: list[Span]) -> list[Span]:
    """Neighbouring clauses as one span, without a leading bullet or a trailing comma."""
    spans: list[Span] = []
    for start, end in parts:
        if spans and not text[spans[-1][1] : start].strip():
            start = spans.pop()[0]
        elif lead_in := _LEAD_IN.match(text, start, end):
            start = lead_in.end()
        spans.append((start, end))
    return [(start, start + len(text[start:end].rstrip(",;:،؛，；： "))) for start, end in spans]
