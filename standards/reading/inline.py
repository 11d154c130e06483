"""Offsets for the inline Markdown of one line, which the parser's tokens do not carry."""

from typing import TypedDict

import regex
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, link
from markdown_it.token import Token

_STYLES = {"strong": "strong", "em": "emphasis", "s": "strikethrough", "a": "link"}
_LONGEST_STYLED_LINE = 20_000


class Range(TypedDict):
    kind: str
    start: int
    end: int


def _link_with_end(state: StateInline, silent: bool) -> bool:
    found = link(state, silent)
    if found and not silent:
        state.tokens[-1].meta["end"] = state.pos
    return found


_PARSER = MarkdownIt("zero").enable(["backticks", "emphasis", "escape", "link", "strikethrough"])
_PARSER.disable("text_join")
_PARSER.inline.ruler.at("link", _link_with_end)


def inline_ranges(text: str, start: int, end: int) -> tuple[list[Range], list[Range]]:
    """The styled ranges of a line, and the ranges that are syntax."""
    styled: list[Range] = []
    syntax: list[Range] = []
    if end - start > _LONGEST_STYLED_LINE:
        return styled, syntax
    line, opened, cursor = text[start:end], [], 0
    for token in _PARSER.parseInline(line)[0].children or []:
        after = _end_of(token, line, cursor)
        left, right, cursor = start + cursor, start + after, after
        syntax += _syntax(token, left, right)
        if token.nesting == 1:
            opened.append(right)
        elif token.nesting == -1:
            styled.append(Range(kind=_STYLES[token.tag], start=opened.pop(), end=left))
        elif token.type == "code_inline":
            fence = len(token.markup)
            styled.append(Range(kind="code", start=left + fence, end=right - fence))
    return sorted(styled, key=lambda style: (style["start"], -style["end"])), syntax


def _end_of(token: Token, line: str, start: int) -> int:
    if token.type == "link_open":
        return start + len("[")
    if token.type == "link_close":
        return int(token.meta["end"])
    if token.type == "code_inline":
        closing = regex.compile(rf"(?<!`){token.markup}(?!`)").search(
            line, start + len(token.markup)
        )
        return closing.end() if closing else len(line)
    return start + len(token.content if token.type == "text" else token.markup)


def _syntax(token: Token, start: int, end: int) -> list[Range]:
    if token.type == "code_inline":
        hidden = [(start, start + len(token.markup)), (end - len(token.markup), end)]
    elif token.type == "text_special" and token.content != token.markup:
        hidden = [(start, start + len("\\"))]
    elif token.tag == "a":
        # Where a link leads is part of what the answer cites, so it stays in sight.
        return [Range(kind="dim", start=start, end=end)]
    else:
        hidden = [(start, end)] if token.nesting else []
    return [Range(kind="hide", start=left, end=right) for left, right in hidden]
