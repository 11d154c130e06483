"""The shape shared by the protocol's vocabularies."""

from collections.abc import Mapping
from typing import NamedTuple


class Term(NamedTuple):
    name: str
    meaning: str


Vocabulary = Mapping[str, Term]


def choices(vocabulary: Vocabulary) -> list[tuple[str, str]]:
    return [(code, term.name) for code, term in vocabulary.items()]
