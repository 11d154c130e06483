"""How a source and a question to it are described."""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass, field

import httpx

from ledger.imports.characters import storable
from ledger.models.sources import OutsideAccess
from ledger.sources.network import Reply
from standards.evidence.works import Work

_BLOCK_END = re.compile(r"</(?:\w+:)?(?:p|title|sec)>|<br ?/?>")
_SUPERSCRIPT = re.compile(r"<(?:\w+:)?sup>")
_TAG = re.compile(r"</?[A-Za-z][\w:-]*(?: [\w:-]+=[^<>]*)? ?/?>")
# Once unescaped, only these are taken for tags: "<LOD>" may be the author's own text.
_FORMATTING = re.compile(
    r"</?(?:\w+:)?(?:p|title|sec|br|i|b|em|strong|italic|bold|su[bp]|scp?|span|div|h[1-6])"
    r"(?: [\w:-]+=[^<>]*)? ?/?>"
)
_ENTITY = re.compile(r"&#?\w+;")


@dataclass(frozen=True)
class Query:
    """`read` gives the works in a reply, or None for the source's exact way of saying "not found".

    On any other shape it raises, as indexing into the wrong shape does by itself.
    """

    subject: str
    url: str
    read: Callable[[Reply], list[Work] | None]
    parameters: dict[str, str] = field(default_factory=dict)
    gap: float = 0  # Where this kind of request has a lower limit than the source's others.


@dataclass(frozen=True)
class Source:
    name: str
    label: str
    gap: float  # Seconds between one reply and the next request.
    self_test: Query
    is_self_test_record: Callable[[Work], bool]
    credentials: Callable[[OutsideAccess], dict[str, str]] = lambda access: {}
    accept: str = "application/json"
    transport: Callable[[], httpx.BaseTransport | None] = lambda: None


def titled(fragment: str) -> Callable[[Work], bool]:
    return lambda work: fragment.casefold() in work.title.casefold()


def expect(condition: object) -> None:
    if not condition:
        raise ValueError("unexpected shape")


def one_line(text: str) -> str:
    return " ".join(storable(text).split())


def without_markup(fragment: str) -> str:
    """Abstracts come with undeclared prefixes, which an XML parser refuses.

    Some publishers escape their markup a second time, so a second layer is taken off too.
    """
    once = (html.unescape(block) for block in _blocks(fragment, _TAG))
    twice = (block for outer in once for block in _blocks(outer, _FORMATTING))
    lines = (one_line(_ENTITY.sub(lambda found: html.unescape(found[0]), one)) for one in twice)
    return "\n".join(line for line in lines if line)


def _blocks(fragment: str, tag: re.Pattern[str]) -> list[str]:
    return [tag.sub("", block) for block in _BLOCK_END.split(_SUPERSCRIPT.sub("^", fragment))]


def partial_date(*parts: int | None) -> str:
    """2011, 2011-12 or 2011-12-05: as far as the parts are known."""
    known = parts[: parts.index(None)] if None in parts else parts
    return "-".join(f"{part:02d}" for part in known)
