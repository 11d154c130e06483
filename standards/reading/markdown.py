"""An answer's Markdown as ranges over the unchanged text, for a browser to style."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NotRequired, TypedDict

import regex
from markdown_it import MarkdownIt
from markdown_it.token import Token

from standards.reading.inline import Range, inline_ranges
from standards.reading.spans import Span, trimmed

# Reference definitions and HTML are left off, so that they show as the text they are.
_PARSER = MarkdownIt("zero").enable(["blockquote", "fence", "heading", "hr", "list", "table"])
_LEAVES = {
    "paragraph_open": "paragraph",
    "heading_open": "heading",
    "tr_open": "table_row",
    "fence": "code",
    "hr": "rule",
}
_LIST_MARKER = regex.compile(r"(?:[-*+]|\d{1,9}[.)])(?:[ \t]+|$)")
_LEAD_IN = regex.compile(rf"[ \t>]*+{_LIST_MARKER.pattern}")


class Block(TypedDict):
    kind: str
    start: int
    end: int
    level: int
    cells: NotRequired[list[Range]]


class Layout(TypedDict):
    blocks: list[Block]
    inline: list[Range]
    syntax: list[Range]


def layout(text: str) -> Layout:
    """Blocks that tile the text, the styled ranges in them, and the ranges that are syntax."""
    result = Layout(blocks=[], inline=[], syntax=[])
    prose: list[Span] = []
    for block, tokens in _leaves(text):
        result["blocks"].append(block)
        for start, end in _contents(text, block, tokens):
            prose.append((start, end))
            if block["kind"] != "code":
                styled, syntax = inline_ranges(text, start, end)
                result["inline"] += styled
                result["syntax"] += syntax
    result["syntax"] += _between(text, prose)
    result["syntax"].sort(key=lambda mark: mark["start"])
    result["blocks"] = _tiled(result["blocks"], len(text))
    return result


def fenced_code(text: str) -> list[Span]:
    """The code blocks, with their fences."""
    if "```" not in text and "~~~" not in text:
        return []
    return [(block["start"], block["end"]) for block, _ in _leaves(text) if block["kind"] == "code"]


def _leaves(text: str) -> list[tuple[Block, list[Token]]]:
    """Each innermost block, with the tokens that hold its text."""
    line_starts = [0, *(match.end() for match in regex.finditer(r"\r\n|\r|\n", text)), len(text)]
    leaves: list[tuple[Block, list[Token]]] = []
    containers: list[str] = []
    for token in _PARSER.parse(text):
        if token.type in _LEAVES and token.map:
            kind, level = _kind(token, containers)
            start, end = (line_starts[line] for line in token.map)
            leaves.append((Block(kind=kind, start=start, end=end, level=level), []))
        if token.type in ("inline", "fence"):
            leaves[-1][1].append(token)
        if token.nesting == 1:
            containers.append(token.tag)
        elif token.nesting == -1:
            containers.pop()
    return leaves


def _kind(token: Token, containers: list[str]) -> tuple[str, int]:
    kind = _LEAVES[token.type]
    if kind == "heading":
        return kind, len(token.markup)
    if kind == "table_row":
        return kind, containers.count("thead")
    if kind == "paragraph" and "li" in containers:
        return "list_item", containers.count("li")
    if kind == "paragraph" and "blockquote" in containers:
        return "quote", containers.count("blockquote")
    return kind, 0


def _contents(text: str, block: Block, tokens: list[Token]) -> list[Span]:
    """Where each line or cell of a block's text stands. The parser gives only line numbers."""
    cursor = block["start"]
    lines = [line.strip() for token in tokens for line in token.content.split("\n")]
    if block["kind"] == "code":
        cursor = text.find(tokens[0].markup, cursor) + len(tokens[0].markup + tokens[0].info)
    elif block["kind"] == "list_item" and (lead_in := _LEAD_IN.match(text, cursor, block["end"])):
        cursor = lead_in.end()
    elif block["kind"] == "table_row":
        lines = [line.replace("|", r"\|") for line in lines]
    spans = []
    for line in lines:
        start = text.find(line, cursor, block["end"])
        if start >= 0:
            cursor = start + len(line)
            spans.append((start, cursor))
    if block["kind"] == "table_row":
        block["cells"] = [Range(kind="cell", start=start, end=end) for start, end in spans]
    return [(start, end) for start, end in spans if start < end]


def _between(text: str, prose: list[Span]) -> Iterator[Range]:
    """The syntax outside all prose. Whatever could carry meaning is dimmed, never hidden."""
    for (_, start), (end, _) in pairwise([(0, 0), *prose, (len(text), len(text))]):
        for line in regex.compile(r"[^\r\n]+").finditer(text, start, end):
            if line[0].strip():
                is_meant = regex.search(r"[^\s#>|:`~*_-]", line[0]) or _is_bullet(text, line.span())
                yield Range(kind="dim" if is_meant else "hide", start=line.start(), end=line.end())


def _is_bullet(text: str, span: Span) -> bool:
    return bool(_LIST_MARKER.match(text[slice(*trimmed(text, *span))].lstrip("> ")))


def _tiled(blocks: list[Block], length: int) -> list[Block]:
    """The blocks, each stretched over the blank lines after it."""
    if not blocks:
        return [Block(kind="paragraph", start=0, end=length, level=0)] if length else []
    blocks[0]["start"] = 0
    for block, following in pairwise(blocks):
        block["end"] = following["start"]
    blocks[-1]["end"] = length
    return blocks
