"""Two extractions of one answer as a table of ratings (GEO-1000 §88)."""

from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Iterable, Sequence

import regex

from standards.agreement.ratings import Rating

_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]"
_WORD = regex.compile(rf"{_UNSPACED}\p{{M}}*|[\w--{_UNSPACED}]+", regex.V1)


def boundary_ratings(
    text: str,
    first: Iterable[Sequence[int]],
    second: Iterable[Sequence[int]],
    answer: Hashable = None,
) -> list[Rating]:
    """For each word and extraction, whether a span `begins` there, or it is `inside` or `outside`.

    Units are `(answer, offset)` and raters 1 and 2. Rating words means that a space or a full
    stop at the edge of a span is no disagreement.
    """
    words = [match.span() for match in _WORD.finditer(text)]
    return [
        ((answer, start), rater, place)
        for rater, spans in enumerate([first, second], 1)
        for (start, _), place in zip(words, _places(words, spans), strict=True)
    ]


def _places(words: list[tuple[int, int]], spans: Iterable[Sequence[int]]) -> list[str]:
    places = ["outside"] * len(words)
    beginnings = []
    for start, end in spans:
        first = bisect_right(words, start, key=lambda word: word[1])
        last = bisect_left(words, end, key=lambda word: word[0])
        if first < last:
            places[first:last] = ["inside"] * (last - first)
            beginnings.append(first)
    for first in beginnings:
        places[first] = "begins"
    return places
