"""An answer's text with its claims marked: `{% highlighted answer.text claims %}`."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

register = template.Library()

Spanned = Mapping[str, Any]


@register.simple_tag
def highlighted(text: str, claims: Sequence[Spanned]) -> SafeString:
    """Each claim has `spans` into `text`. A mark's `data-claims` counts them from 1.

    Marks add no text and isolate nothing, so they cannot reorder words of mixed direction.
    """
    pieces = (_piece(text[start:end], numbers) for start, end, numbers in _runs(text, claims))
    return mark_safe("".join(pieces))


def _runs(text: str, claims: Sequence[Spanned]) -> Iterator[tuple[int, int, list[int]]]:
    """Cut the text at every span's edges, since spans may overlap and elements may not."""
    spans = [
        (span["start"], span["end"], number)
        for number, claim in enumerate(claims, 1)
        for span in claim["spans"]
    ]
    edges = sorted({0, len(text), *(edge for span in spans for edge in span[:2])})
    for start, end in pairwise(edges):
        yield start, end, sorted({n for first, last, n in spans if first <= start < last})


def _piece(text: str, numbers: list[int]) -> str:
    # HTML folds a literal CRLF into LF, which would shift every offset after it.
    shown = mark_safe(escape(text).replace("\r", "&#13;"))
    if not numbers:
        return shown
    overlap = mark_safe(' class="overlap"' if len(numbers) > 1 else "")
    return format_html(
        '<mark{} data-claims="{}">{}</mark>', overlap, " ".join(map(str, numbers)), shown
    )
