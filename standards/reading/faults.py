"""Likely faults of extraction (GEO-1000 §7–10). They warn the extractor and never block."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

import regex

from standards.reading.lexicon import any_of, entries
from standards.reading.markets import markets
from standards.reading.qualifiers import APPROXIMATION, Marker, gist, markers
from standards.reading.spans import Span, merged
from standards.reading.splitting import CITATION_MARKER, clauses, sentences
from standards.reading.terms import all_terms, content_words, terms

_QUALIFIER_RULES = {
    "attribution": "N11",
    "quantifier": "N16",
    "number": "N24",
    "negation": "N10",
    "hedge": "N10",
    "date": "N10",
}
_CITATION = regex.compile(CITATION_MARKER)
_NO_STATEMENT = regex.compile(r"^#|^```|[?؟？:：][*_]*$")
_SHORTEST_STATEMENT = 2
_LONGEST_TRIVIAL_SUBJECT = 3


class Claim(Protocol):
    @property
    def wording(self) -> str: ...

    @property
    def spans(self) -> Sequence[Sequence[int]]: ...


@dataclass(frozen=True)
class ExtractionWarning:
    """`claim` is a position in the claims given; `span` is the stretch of the answer meant."""

    rule: str
    kind: str
    message: str
    claim: int | None = None
    span: Span | None = None


def extraction_warnings(
    text: str, claims: Sequence[Claim], language: str
) -> list[ExtractionWarning]:
    """The warnings of each claim in turn, then the stretches that no claim touches."""
    marked = markers(text, language)
    warnings: list[ExtractionWarning] = []
    seen: dict[tuple[str, ...], int] = {}
    for position, claim in enumerate(claims):
        qualifiers = _inside(marked, claim)
        warnings += _dropped_qualifiers(text, qualifiers, claim.wording, position, language)
        warnings += _wording_faults(claim.wording, position, language)
        first = seen.setdefault(tuple(all_terms(claim.wording, language)), position)
        if first != position:
            message = "An earlier claim has the same wording. Add this span to that claim."
            warnings.append(ExtractionWarning("N06", "duplicate", message, position))
    return warnings + _unclaimed(text, claims, language)


def _inside(marked: list[Marker], claim: Claim) -> Iterator[Marker]:
    for start, end in merged((span[0], span[1]) for span in claim.spans):
        first = bisect_right(marked, start - 1, key=lambda marker: marker.start)
        yield from marked[first : bisect_right(marked, end, key=lambda marker: marker.end)]


def _dropped_qualifiers(
    text: str, qualifiers: Iterator[Marker], wording: str, position: int, language: str
) -> Iterator[ExtractionWarning]:
    for kind, start, end in _missing(text, list(qualifiers), wording, language):
        phrase = text[start:end]
        message = f"The wording leaves out the {kind} “{phrase}”. Keep it, or narrow the span."
        rule = "N25" if gist(phrase, kind, language) == APPROXIMATION else _QUALIFIER_RULES[kind]
        yield ExtractionWarning(rule, "dropped_qualifier", message, position, (start, end))


def _missing(text: str, qualifiers: list[Marker], wording: str, language: str) -> list[Marker]:
    gists = {
        gist(wording[start:end], kind, language) for kind, start, end in markers(wording, language)
    }
    words = set(all_terms(wording, language))

    def is_kept(marker: Marker) -> bool:
        phrase = text[marker.start : marker.end]
        return gist(phrase, marker.kind, language) in gists or words.issuperset(
            all_terms(phrase, language)
        )

    missing = [marker for marker in qualifiers if not is_kept(marker)]
    if any(marker.kind == "date" and is_kept(marker) for marker in qualifiers):
        # Each period is a claim of its own (N20), so keeping one date of several is right.
        return [marker for marker in missing if marker.kind != "date"]
    return missing


def _wording_faults(wording: str, position: int, language: str) -> Iterator[ExtractionWarning]:
    named = markets(wording, language)
    if len(named) > 1:
        message = f"This names several markets ({', '.join(named)}). Make a claim for each."
        yield ExtractionWarning("N20", "several_markets", message, position)
    if len(sentences(wording, language)) > 1:
        message = "This has several sentences. Split it if one could be true and another false."
        yield ExtractionWarning("N04", "compound", message, position)
    if len(all_terms(wording, language)) < _SHORTEST_STATEMENT:
        message = "This is too short to be judged alone. Say what is claimed about what."
        yield ExtractionWarning("N05", "fragment", message, position)
    elif _is_cut_from_a_sentence(wording, language):
        message = "This begins in mid-sentence. Reword it so that it names its subject."
        yield ExtractionWarning("N05", "fragment", message, position)
    elif _is_trivial(wording, language):
        message = "This says only that something exists. Fold it into the claim that it serves."
        yield ExtractionWarning("N07", "trivial", message, position)


def _is_cut_from_a_sentence(wording: str, language: str) -> bool:
    """Lower case tells "and is large" from a sentence that opens with "Although"."""
    conjunction = any_of(entries(language, "conjunctions"))
    return regex.match(rf"(?V1)\s*+(?=\p{{Ll}}){conjunction}", wording) is not None


def _is_trivial(wording: str, language: str) -> bool:
    predicate = regex.search(rf"(?iV1){any_of(entries(language, 'trivial'))}\W*+$", wording)
    if predicate is None:
        return False
    subject = wording[: predicate.start()]
    is_plain = not markers(subject, language)
    return is_plain and len(terms(subject, language)) <= _LONGEST_TRIVIAL_SUBJECT


def _unclaimed(text: str, claims: Sequence[Claim], language: str) -> list[ExtractionWarning]:
    claimed = merged((span[0], span[1]) for claim in claims for span in claim.spans)
    message = "No claim covers this text. Add one if it says something material."
    return [
        ExtractionWarning("N01", "unclaimed", message, span=stretch)
        for stretch in _untouched(text, claimed, language)
        if _states_something(text[slice(*stretch)], language)
    ]


def _untouched(text: str, claimed: list[Span], language: str) -> Iterator[Span]:
    """Runs of clauses, within a sentence, that no claimed span reaches into."""
    sentence_starts = {start for start, _ in sentences(text, language)}
    run: Span | None = None
    for start, end in clauses(text, language):
        nearest = bisect_right(claimed, start, key=lambda span: span[1])
        is_claimed = nearest < len(claimed) and claimed[nearest][0] < end
        if run and (is_claimed or start in sentence_starts):
            yield run
            run = None
        if not is_claimed:
            run = (run[0] if run else start, end)
    if run:
        yield run


def _states_something(stretch: str, language: str) -> bool:
    prose = _CITATION.sub("", stretch).strip()
    is_long_enough = len(content_words(prose, language)) >= _SHORTEST_STATEMENT
    return is_long_enough and not _NO_STATEMENT.search(prose)
