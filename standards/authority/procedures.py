"""Rule 4: a Commission decision belongs to the EMA opinion with its procedure number."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any


def pair_by_procedure(sources: Sequence[Mapping[str, Any]]) -> list[tuple[int, int]]:
    """The (decision, opinion) pairs among stored sources, as indexes. Dates play no part."""
    opinions = defaultdict(list)
    for index, number in _numbered(sources, "eu_ema", "regulatory_opinion"):
        opinions[number].append(index)
    decisions = _numbered(sources, "eu_ec", "authorisation_decision")
    return [(decision, opinion) for decision, number in decisions for opinion in opinions[number]]


def _numbered(
    sources: Sequence[Mapping[str, Any]], authority: str, evidence_class: str
) -> list[tuple[int, str]]:
    found = []
    for index, source in enumerate(sources):
        number = "".join((source.get("procedure_number") or "").upper().split())
        origin = (source.get("authority"), source.get("evidence_class"))
        if number and origin == (authority, evidence_class):
            found.append((index, number))
    return found
