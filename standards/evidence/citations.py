"""Find an answer's citations and pair each with its sentences (§36, §37)."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from standards.evidence.citation_places import Place, Prose
from standards.evidence.identifiers import Identifier, Kind, find_identifiers
from standards.evidence.page_titles import is_obstacle
from standards.evidence.reference_lists import HEADING, Entry, find_entries, find_markers, label_of
from standards.evidence.references import Reference, parse_reference, reference_in_prose
from standards.reading import Span
from standards.reading.footnotes import Footnote, Source, find_footnotes
from standards.reading.markdown import fenced_code
from standards.reading.spans import blank

__all__ = ["Citation", "Kind", "Place", "find_citations"]


@dataclass(frozen=True, slots=True)
class Citation:
    """One cited work. It has no places if it is only listed, and no sentence points to it."""

    kind: Kind
    id: str = ""
    url: str = ""
    title: str = ""
    author: str = ""
    year: int | None = None
    marker: str = ""
    reference: str = ""  # Its entry in the answer's list of sources, as written.
    quote: str = ""  # The provider's own excerpt: a claim about the page, not evidence.
    places: tuple[Place, ...] = ()
    is_page_title: bool = False  # A crawler read the title off the page: it proves no mismatch.


@dataclass
class _Mention:
    citation: Citation
    spans: list[Span] = field(default_factory=list)
    entry_start: int = -1  # Where the text's own list defines it, if it does.


class _Targets:
    """Resolves markers to works. With a reference list in each section, the next one is used."""

    def __init__(self, defined: list[_Mention]) -> None:
        self._works: dict[tuple[str, int], dict[str, _Mention]] = {}
        self._starts: defaultdict[str, list[int]] = defaultdict(list)
        self._placed: defaultdict[Span, list[_Mention]] = defaultdict(list)
        for mention in defined:
            if mention.spans and not mention.citation.marker:
                self._placed[mention.spans[0]].append(mention)
            marker, start = mention.citation.marker, mention.entry_start
            self._works.setdefault((marker, start), {}).setdefault(mention.citation.id, mention)
            if start >= 0:
                self._starts[marker].append(start)

    def of(self, label: str, position: int) -> list[_Mention]:
        marker = f"[{label}]"
        found = list(self._works.get((marker, -1), {}).values())
        if starts := self._starts[marker]:
            below = min(bisect_left(starts, position), len(starts) - 1)
            found.extend(self._works[marker, starts[below]].values())
        return found

    def placed_on(self, footnote: Footnote, position: int) -> list[_Mention]:
        """Listed works whose span is the marker itself go to its sources in order."""
        works = self._placed.get((footnote.start, footnote.end), [])
        is_last = position == len(footnote.sources) - 1
        return works[position : None if is_last else position + 1]

    def is_placed_on(self, footnote: Footnote) -> bool:
        return (footnote.start, footnote.end) in self._placed


# Most answers cite nothing, and substring tests are far quicker than the patterns.
_SIGNS = ("[", "【", "http", "www.", "10.", "pmid", "pubmed", "nct0", "nct1", "nct ", "nct-")
_YEAR_OF_REFERENCE = re.compile(r"[(.,] ?(?:1[89]|20)[0-9]{2}[a-z]?[).;, ]")
_IMAGE = re.compile(r'!\[[^\[\]\n]*\]\([^()\s]*(?: "[^"\n]{0,400}")?\)')
_INLINE_CODE = re.compile(r"`[^`\n]*`")
_LINK_OPENING = re.compile(r"\[((?:[^\[\]\n]|\[[^\[\]\n]*\]){0,400})\]\(<?")
_LINK_CLOSING = re.compile(r'>?(?: "[^"\n]{0,400}")?\)')


def find_citations(text: str, listed: Iterable[Mapping[str, Any]] = ()) -> list[Citation]:
    """The works that `text` cites, in the order in which it first points to them.

    `listed` holds the citations that came with the answer, each with any of `url`, `title`,
    `marker`, `start`, `end`, `quote` and `is_page_title`.
    """
    listed = list(listed)
    found = find_footnotes(text)
    footnotes = found.markers
    if not (listed or footnotes or _may_cite(text)):
        return []
    visible = blank(text, fenced_code(text) + _spans(_IMAGE, text))
    entries = list(find_entries(visible, found if visible == text else find_footnotes(visible)))
    lists = [(entry.start, entry.end) for entry in entries] + _spans(HEADING, visible)
    body = blank(visible, lists)

    defined = [*_from_list(listed, len(text)), *_from_entries(entries)]
    targets = _Targets(defined)
    footnotes = [one for one in footnotes if body[one.start] != " "]
    noted = [(one.start, one.end) for one in footnotes]
    body = blank(body, noted)
    inline = list(_from_body(body))
    written = [span for mention in inline for span in mention.spans]
    markers = _follow_markers(blank(body, written + _spans(_INLINE_CODE, body)), targets)
    mentions = [*defined, *_follow_footnotes(footnotes, targets), *inline]

    prose = Prose(visible, noted + written + markers, lists)
    citations = [_placed(mention, prose) for mention in _merged(mentions)]
    citations.sort(key=lambda citation: citation.places[0].start if citation.places else len(text))
    return _with_authors_named_in_prose(citations, text)


def _may_cite(text: str) -> bool:
    lowered = text.lower()
    return any(sign in lowered for sign in _SIGNS) or bool(_YEAR_OF_REFERENCE.search(text))


def _spans(pattern: re.Pattern[str], text: str) -> list[Span]:
    return [found.span() for found in pattern.finditer(text)]


def _cite(identifier: Identifier) -> Citation:
    return Citation(identifier.kind, identifier.id, identifier.url)


def _described(citation: Citation, given: Reference) -> Citation:
    return replace(citation, title=given.title, author=given.author, year=given.year)


def _from_list(listed: list[Mapping[str, Any]], length: int) -> Iterator[_Mention]:
    # A bare list of links is numbered by position: "[1]" is its first.
    positional = not any(item.get("marker") or item.get("end") for item in listed)
    for number, item in enumerate(listed, start=1):
        url, title = str(item.get("url") or "").strip(), str(item.get("title") or "").strip()
        title = "" if url and is_obstacle(title) else title
        label = str(number) if positional else label_of(str(item.get("marker") or ""))
        start, end = item.get("start") or 0, item.get("end") or 0
        for citation in _works_in(url or title) if url or title else ():
            citation = replace(
                citation,
                title=title if url and title else citation.title,
                marker=f"[{label}]" if label else "",
                quote=str(item.get("quote") or ""),
                is_page_title=bool(title and item.get("is_page_title")),
            )
            yield _Mention(citation, [(start, end)] if 0 <= start < end <= length else [])


def _from_entries(entries: list[Entry]) -> Iterator[_Mention]:
    for entry in entries:
        for citation in _works_in(entry.text):
            marker = f"[{entry.label}]" if entry.label else ""
            yield _Mention(replace(citation, marker=marker), entry_start=entry.start)


def _works_in(reference: str) -> list[Citation]:
    """One work for each identifier: a reference may give a PMID and a DOI, and either be wrong."""
    identifiers = list(find_identifiers(reference))
    works = [_cite(identifier) for identifier in identifiers] or [Citation(Kind.REFERENCE)]
    if identifiers and identifiers[0].end - identifiers[0].start == len(reference):
        return works
    given = parse_reference(reference)
    return [replace(_described(work, given), reference=reference) for work in works]


def _from_body(body: str) -> Iterator[_Mention]:
    links = {opening.end(): opening for opening in _LINK_OPENING.finditer(body)}
    for identifier in find_identifiers(body):
        citation, span = _cite(identifier), (identifier.start, identifier.end)
        link = links.get(identifier.start)
        if link and (closing := _LINK_CLOSING.match(body, identifier.end)):
            span = (link.start(), closing.end())
            citation = _with_link_text(citation, link[1])
        yield _Mention(citation, [span])


def _with_link_text(citation: Citation, words: str) -> Citation:
    """Use the link text as the work's title only if it is formatted as a title."""
    if words.startswith(('"', "“")):
        return replace(citation, title=words.strip('"“”'))
    return citation


def _follow_footnotes(footnotes: list[Footnote], targets: _Targets) -> Iterator[_Mention]:
    """Add each marker's span to its target. Yield those that have none, with their own links."""
    for footnote in footnotes:
        start, end, sources = footnote
        for position, source in enumerate(sources):
            marker = f"[{source.number}]"
            if targets.is_placed_on(footnote) and not source.url:
                for target in targets.placed_on(footnote, position):
                    target.citation = replace(target.citation, marker=marker)
                continue
            pointed_at = [] if source.url else targets.of(source.key, start)
            for target in pointed_at:
                target.spans.append((start, end))
                target.citation = replace(target.citation, marker=marker)
            if not pointed_at:
                yield _Mention(replace(_linked_by(source), marker=marker), [(start, end)])


def _linked_by(source: Source) -> Citation:
    # In a link's brackets, an address is read to its end whatever its script.
    identifier = next(find_identifiers(f"]({source.url})"), None)
    if identifier is None:
        return Citation(Kind.REFERENCE)
    return _with_link_text(_cite(identifier), source.name)


def _follow_markers(body: str, targets: _Targets) -> list[Span]:
    """The spans of what is a marker only because it leads somewhere, such as "(3)"."""
    spans = []
    for marker in find_markers(body):
        span = (marker.start, marker.end)
        pointed_at = [each for label in marker.labels for each in targets.of(label, marker.start)]
        for target in pointed_at:
            target.spans.append(span)
        if pointed_at:
            spans.append(span)
    return spans


def _merged(mentions: list[_Mention]) -> list[_Mention]:
    """Merge citations of one work. An identifier given with two titles is kept twice."""
    works: dict[tuple[Kind, str, str], _Mention] = {}
    first_title: dict[tuple[Kind, str], str] = {}
    for mention in mentions:
        citation = mention.citation
        work = (citation.kind, citation.id or citation.reference or citation.marker)
        title = first_title.setdefault(work, citation.title)
        if citation.reference and citation.title:
            title = citation.title
        kept = works.setdefault((*work, title), mention)
        if kept is not mention:
            if citation.marker and not (kept.citation.marker and kept.spans):
                kept.citation = replace(kept.citation, marker=citation.marker)
            kept.spans.extend(mention.spans)
    return list(works.values())


def _placed(mention: _Mention, prose: Prose) -> Citation:
    places: dict[int, Place] = {}
    for start, end in sorted(mention.spans, key=lambda span: (-span[1], span[0])):
        place = prose.place(start, end)
        places.setdefault(place.sentence[1], place)
    return replace(mention.citation, places=tuple(sorted(places.values())))


def _with_authors_named_in_prose(citations: list[Citation], text: str) -> list[Citation]:
    """ "Shin et al. (2011) found… (PMID 21813367)" describes the sentence's only citation."""
    sharing = Counter(place.sentence for citation in citations for place in citation.places)
    described = []
    for citation in citations:
        if citation.places and not citation.reference and sharing[citation.places[0].sentence] == 1:
            place = citation.places[0]
            given = reference_in_prose(text[place.sentence[0] : max(place.sentence[1], place.end)])
            citation = replace(citation, author=given.author, year=given.year)
        described.append(citation)
    return described
