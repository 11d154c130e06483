"""Citation markers, in each engine's form, and the link definitions that they point to.

The renderer, the mask and the citation parser all read them here, so they agree on the numbers.
"""

import re
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import regex

from standards.reading.markdown import fenced_code
from standards.reading.spans import Span, blank

_NUMBERS = r"[0-9]{1,3}(?:[ ]?[,;，、–-][ ]?\^?[0-9]{1,3}){0,30}+"
_TITLE = r"""(?:[ ]"(?P<title>[^\n]{0,1000}?)"|[ ]'[^'\n]{0,1000}+')?"""
# What follows a link's text. An address may hold one level of brackets.
DESTINATION = rf"\(<?(?P<url>(?:[^\s()<>]++|\([^\s()]{{0,200}}+\)){{0,9}}+)>?{_TITLE}\)"
LINK_TEXT = r"\[(?P<name>(?:[^\[\]\n]{1,400}+|\[[^\[\]\n]{0,100}+\]){0,5}+)\]"
_SOURCE_LINK = rf"{LINK_TEXT}(?:(?=\(<?https?:){DESTINATION}|\[(?P<label>[^\[\]\n]{{1,40}}+)\])"
_WORD = r"(?i:cite|citation|source|web|ref|doc|post|page|news|file|attached_file|search)"
_TURN = r"turn[0-9]{1,3}[a-z]{1,20}[0-9]{1,4}"
_PRIVATE = r"[\ue000-\uf8fe]"
# Most texts have no marker, and this is far quicker to rule out.
_SIGN = re.compile(r"[\[【［<¹²³⁴-⁹\ue000-\uf8fe]")
_TURN_SIGN = re.compile(_TURN)
# Looking at how a marker starts spares trying every form at every character.
_MARKER_START = rf"[`(<\[\\【［:¹²³⁴-⁹]|{_PRIVATE}|contentReference|cite|filecite|turn[0-9]"
_MARKER = regex.compile(
    rf"""(?x)
    (?= {_MARKER_START} ) (?:
      (?P<code> `[^`\n]{{1,2000}}+` )
    | (?<!\]) \( (?P<link>{_SOURCE_LINK}) (?: [,;]?[ ]? (?P<link>{_SOURCE_LINK}) ){{0,30}}+ \)
    | (?P<sup><sup>)? (?P<outer>\[)? \\?\[ \^? (?P<numbers>{_NUMBERS}) \^? \\?\]
      (?(outer) (?: (?=\(<?https?:){DESTINATION} )? \] )
      (?: (?=\(<?https?:){DESTINATION} | (?<=\^\]) \[[0-9]{{1,3}}\] )? (?(sup)</sup>)
    | <sup> (?P<numbers>{_NUMBERS}) </sup>
    | [【［] (?P<numbers>{_NUMBERS}) (?: † [^【】\n]{{0,200}}+ )? [】］]
    | \[ (?P<numbers>[0-9]{{1,3}}) † [^\[\]\n]{{0,200}}+ \]
    | (?<= [\p{{L}}%)][.,;!?] | 。 ) (?P<numbers> [¹²³⁴-⁹][⁰¹²³⁴-⁹]{{0,2}}+
      (?: [,˒][⁰¹²³⁴-⁹]{{1,3}}+ ){{0,30}}+ ) (?![\p{{Latin}}⁄/])
    | \\?\[ {_WORD} [:_ ]{{0,2}} (?P<numbers>{_NUMBERS})
      (?: ,[ ]? {_WORD} [:_ ]{{0,2}} (?P<numbers>{_NUMBERS}) ){{0,30}}+ \\?\]
    | [【\[] (?P<key> [^【】\[\]†\n]{{0,40}}+ † [^【】\[\]\n]{{1,200}}+ ) [】\]]
    | \[ \^ (?P<key>[\w-]{{1,40}}+) \]
    | (?: :?contentReference )? \[ (?P<key>oaicite:[0-9]{{1,3}}) \] (?: \{{index=[0-9]{{1,3}}\}} )?
    | <grok:render [^<>]{{0,300}}+> \s*+ <argument [^<>]{{0,80}}+> (?P<key>[0-9]{{1,4}})
      </argument> \s*+ </grok:render>
    | <cite[ ]index=" (?P<key>[^"<>]{{1,80}}+) "> | </cite> | \\?\[cite\\?_(?:start|end)\\?\]
    | \ue200 \w{{0,20}}entity \ue202 \[" [^"\n]{{0,80}}+ ",[ ]?" (?P<shown>[^"\n]{{1,200}}+)
      [^\ue200\ue201\n]{{0,400}}+ \ue201
    | \ue200 (?:file)?cite
      (?: \ue202 (?: L[0-9][L0-9-]*+ | (?P<key>[^\ue200-\ue202\s]{{1,80}}+) ) )++ \ue201
    | \ue200 [^\ue200\ue201\n]{{0,4000}}+ \ue201
    | {_PRIVATE}? (?:(?:file)?cite)? (?: {_PRIVATE}? (?P<key>{_TURN}) )++ {_PRIVATE}?
    | {_PRIVATE} (?: (?i:cite|ref|source) {_PRIVATE}? )? (?P<key>[\w:.-]{{1,40}}+) {_PRIVATE}
    | [\ue200-\ue206]
    | (?P<worded> {LINK_TEXT} {DESTINATION}
      | (?!\[\^?[0-9]) {LINK_TEXT} \[(?P<label>[^\[\]\n]{{1,40}}+)\] )
    )
    """
)
_ONE_LINK = regex.compile(_SOURCE_LINK)
_DEFINITION = regex.compile(
    rf"(?m)^[ ]{{0,3}}\[\^?(?P<label>[^\[\]\n^]{{1,60}}+)\^?\]:[ \t]*+"
    rf"<?(?P<url>(?i:https?)://[^\s<>]++)>?{_TITLE}[ \t]*+(?=\r?$)"
)
_RANGE = regex.compile(r"([0-9]+)(?: ?[–-] ?\^?([0-9]+))?")
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹˒", "0123456789,")
_BEFORE_INTERVAL = regex.compile(
    r"(?ri)(?:\b(?:in|of|is|are|to|from|between|within|range|interval|scale|CI|IQR)|[=∈]):?[ ]?$"
)
_LONGEST_RANGE = 50


class Source(NamedTuple):
    """What a marker points to. `key` is the engine's name for it, and `number` the reader's."""

    key: str
    number: int = 0
    url: str = ""  # Only if the marker itself has one.
    name: str = ""


class Footnote(NamedTuple):
    """One with no sources is only an engine's private markup."""

    start: int
    end: int
    sources: tuple[Source, ...] = ()


class Definition(NamedTuple):
    """A line such as `[1]: https://… "Title"`, which a reader never sees."""

    start: int
    end: int
    label: str
    url: str
    title: str


class Footnotes(NamedTuple):
    markers: list[Footnote]
    definitions: list[Definition]
    linked_labels: set[str]  # Those of links that are words of a sentence, as in "[terms][1]".


def find_footnotes(text: str) -> Footnotes:
    """A marker keeps its own number. Those that have none are numbered in order."""
    if not (_SIGN.search(text) or _TURN_SIGN.search(text)):
        return Footnotes([], [], set())
    prose = blank(text, fenced_code(text))
    definitions = [
        Definition(*found.span(), found["label"].casefold(), found["url"], found["title"] or "")
        for found in _DEFINITION.finditer(prose)
    ]
    prose = blank(prose, (one[:2] for one in definitions))
    defined = {one.label for one in definitions}
    markers: list[Footnote] = []
    linked, position = set(), 0
    while found := _MARKER.search(prose, position):
        position = found.end()
        if not found["worded"]:
            markers += _read(found)
        elif (label := (found["label"] or "").casefold()) in defined:
            linked.add(label)
        elif label:
            position = found.end("name")
    return Footnotes(_numbered(markers), definitions, linked)


def _read(found: regex.Match[str]) -> Iterator[Footnote]:
    start, end = found.span()
    if found["link"]:
        ends = [*found.ends("link")[:-1], end]
        for first, last, link in zip([start, *ends], ends, found.captures("link"), strict=False):
            yield Footnote(first, last, tuple(map(_linked, _ONE_LINK.finditer(link))))
    elif found["shown"]:
        yield from (Footnote(start, found.start("shown")), Footnote(found.end("shown"), end))
    elif found["numbers"]:
        numbers = numbers_in(",".join(found.captures("numbers")))
        if numbers and not _is_data(found, numbers):
            url = found["url"] or ""
            yield Footnote(start, end, tuple(Source(str(n), n, url) for n in numbers))
    elif not found["code"]:
        yield Footnote(start, end, tuple(Source(key.casefold()) for key in found.captures("key")))


def _linked(link: regex.Match[str]) -> Source:
    name, url = link["name"], link["url"] or ""
    key = (link["label"] or name.strip("[]^")).casefold()
    if regex.fullmatch(r"[0-9]{1,3}", key):
        return Source(key, int(key), url, name)
    return Source(url or key, 0, url, name)


def numbers_in(marker: str) -> list[int]:
    """Each number of "1, 3–5" or "²,³". A run that is too long to be of sources gives none."""
    written = _RANGE.findall(marker.translate(_RAISED))
    runs = (range(int(first), int(last or first) + 1) for first, last in written)
    return [number for run in runs if len(run) <= _LONGEST_RANGE for number in run]


def _is_data(found: regex.Match[str], numbers: list[int]) -> bool:
    """Whether plain brackets hold an interval or an index, as in "scores lie in [1, 5]"."""
    if not regex.fullmatch(r"\[[0-9 ,;–-]+\]", found[0]):
        return False
    before: Span = (max(0, found.start() - 12), found.start())
    is_interval = len(numbers) > 1 and _BEFORE_INTERVAL.search(found.string, *before)
    return 0 in numbers or bool(is_interval)


def _numbered(markers: list[Footnote]) -> list[Footnote]:
    sources = [source for marker in markers for source in marker.sources]
    taken = {source.number for source in sources}
    unnumbered = dict.fromkeys(source.key for source in sources if not source.number)
    given = dict(zip(unnumbered, (n for n in count(1) if n not in taken), strict=False))
    return [
        marker._replace(
            sources=tuple(s._replace(number=s.number or given[s.key]) for s in marker.sources)
        )
        for marker in markers
    ]
