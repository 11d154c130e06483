"""The list of sources under an answer, and the markers in the text that point into it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from standards.evidence.identifiers import find_identifiers
from standards.evidence.references import may_give_year, parse_reference
from standards.reading.footnotes import Footnotes, numbers_in


@dataclass(frozen=True, slots=True)
class Entry:
    label: str  # "3" for "[3] …"; empty in an unnumbered list.
    text: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Marker:
    """What is a citation only if its label is defined, as "[1, 5]", "(3)" or "²" need not be."""

    labels: tuple[str, ...]
    start: int
    end: int


_LINE = re.compile(r"[^\r\n]+")
HEADING = re.compile(
    r"^[#*_ ]{0,12}(?:(?:key |selected )?(?:references?|sources?|citations?)|bibliography"
    r"|works cited|footnotes|further reading|learn more|quellen|literatur|références|referencias"
    r"|fuentes|fonti|referências|kaynaklar|参考文献|参考资料|المراجع|المصادر)[*_:： ]{0,8}\r?$",
    re.IGNORECASE | re.MULTILINE,
)
_BRACKETED = re.compile(
    r"[ \t]{0,8}(?:[-*•] |(?i:sources?|references?): )?\*{0,2}"
    r"(?:\[\^?(?P<number>[0-9]{1,3})\^?\]\*{0,2}[:.]?|\[(?P<name>[^\[\]]{1,60})\]:)"
    r"[ \t]*(?![(\[]\^?\d|\()"
)
_NEXT_ON_LINE = re.compile(r" (?=\[[0-9]{1,3}\]:? )")
_LIST_ITEM = re.compile(r"[ \t]{0,8}(?:\(?(?P<number>[0-9]{1,3})[.)]|[-*•+])[ \t]+")
_NUMBERS = r"[0-9]{1,3}(?: ?[,;–-] ?[0-9]{1,3}){0,30}"
_MARKER = re.compile(
    rf"""\\?\[\^?(?P<square>{_NUMBERS.replace(" ", "[ ]")})\^?\\?\](?!\]?\()
      | \((?P<round>{_NUMBERS.replace(" ", "[ ]")})\)(?=[.,;]|\s*$)
      | (?:(?<=[^\W\d]{{3}})|(?<=[.,)]))(?P<raised>[⁰¹²³⁴-⁹]{{1,3}}(?:[,˒][⁰¹²³⁴-⁹]{{1,3}}){{0,30}})
      | \[(?P<named>[^\[\]\n]{{1,60}})\](?![(:])""",
    re.VERBOSE,
)


def find_entries(text: str, footnotes: Footnotes) -> Iterator[Entry]:
    under_heading = False
    markers, definitions, _ = footnotes
    # A number that has a definition does not point into a numbered list of products.
    marked = {source.key for marker in markers for source in marker.sources if not source.url}
    marked -= {definition.label for definition in definitions}
    for line in _LINE.finditer(text):
        if HEADING.match(line[0]):
            under_heading = True
        elif line[0].startswith("#"):
            under_heading = False
        elif bracketed := list(_bracketed_entries(line)):
            yield from bracketed
        elif entry := _list_entry(line, under_heading, marked):
            yield entry


def find_markers(text: str) -> Iterator[Marker]:
    for found in _MARKER.finditer(text):
        style = found.lastgroup or ""
        labels = [label_of(found[style])] if style == "named" else numbers_in(found[style])
        yield Marker(tuple(map(str, labels)), *found.span())


def label_of(marker: str) -> str:
    """Normalize "[1]", "[^1]" and "1" to the same label."""
    return marker.strip("[]【】()^.: ").casefold()


def _bracketed_entries(line: re.Match[str]) -> Iterator[Entry]:
    opening = _BRACKETED.match(line[0])
    if not opening or not _reads_as_entry(line[0][opening.end() :], opening):
        return
    cuts = [cut.end() for cut in _NEXT_ON_LINE.finditer(line[0], opening.end())]
    for start, end in zip([0, *cuts], [*cuts, len(line[0])], strict=True):
        if label := _BRACKETED.match(line[0], start, end):
            yield Entry(
                label_of(label["number"] or label["name"]),
                line[0][label.end() : end].strip(),
                line.start() + start,
                line.start() + end,
            )


def _reads_as_entry(rest: str, opening: re.Match[str]) -> bool:
    """Whether it is a reference entry, unlike "[1] showed that…" or "[Note]: see above"."""
    if _has_identifier(rest):
        return True
    is_footnote = "^" in opening[0]
    return bool(rest) and (is_footnote or (bool(opening["number"]) and not rest[0].islower()))


def _list_entry(line: re.Match[str], under_heading: bool, marked: set[str]) -> Entry | None:
    item = _LIST_ITEM.match(line[0])
    label = (item["number"] or "") if item else ""
    rest = line[0][item.end() if item else 0 :].strip()
    if under_heading:
        is_entry = bool(label) or _has_identifier(rest) or _is_reference(rest)
    else:
        is_entry = _is_reference(rest) or (label in marked and _is_only_a_link(rest))
    return Entry(label, rest, *line.span()) if is_entry else None


def _has_identifier(text: str) -> bool:
    return any(find_identifiers(text))


def _is_only_a_link(text: str) -> bool:
    last = max((identifier.end for identifier in find_identifiers(text)), default=0)
    return last > 0 and len(text) - last <= 2 and not any(find_markers(text))


def _is_reference(text: str) -> bool:
    """Whether it is a reference, and not prose such as "Shin et al. (2011) found that…"."""
    if not may_give_year(text):
        return False
    reference = parse_reference(text)
    if not (reference.author and reference.year and reference.title):
        return False
    lead_in = text.partition(reference.title[:12])[0]
    return not reference.title[0].islower() and not re.search(r"\b(?!and\b)[a-z]{4,} ", lead_in)
