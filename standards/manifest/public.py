"""What the public edition shows of an answer. A field that is not named here stays out of it."""

from collections.abc import Iterable, Sequence
from typing import Any

from standards.authority import gate
from standards.figures.rates import derived_claims
from standards.manifest.citations import citation_warnings
from standards.records.answers import as_corrected, is_failed
from standards.records.bundles import Bundle, ItemState, Row

# A prompt, a file's own id or a panel can point to the participant who asked.
ANSWER_FIELDS = (
    "id",
    "text_hash",
    "answered_at",
    "engine",
    "engine_version",
    "language",
    "question_market",
    "wave",
    "prompt_family",
)
CLAIM_FIELDS = (
    "wording",
    "spans",
    "centrality",
    "origin",
    "type",
    "subject",
    "predicate",
    "value",
    "quantifier",
    "negation",
    "geographic_scope",
    "jurisdiction",
    "product_scope",
    "user_scope",
    "time_frame",
    "time",
    "attribution",
    "modality",
    "numbers",
    "risk",
    "domain",
)
RESULT_FIELDS = ("version", "basis", "category", "created_at", "appealable_until")


def only(row: Row, names: Iterable[str]) -> dict[str, Any]:
    return {name: row[name] for name in names}


def reported_as(decision: Row) -> str | None:
    verdict = decision["verdict"]
    return gate.reported_as(verdict["reply"], decision["value"]) if verdict else None


def answer(bundle: Bundle, states: Sequence[ItemState]) -> dict[str, Any]:
    derived = derived_claims(bundle, states)
    return {
        **only(as_corrected(bundle)["answer"][0], ANSWER_FIELDS),
        "is_excluded": "exclusion" in bundle,
        **({"is_failed": True} if is_failed(bundle) else {}),
        **({"is_cut_off": True} if bundle["answer"][0].get("is_cut_off") else {}),
        "items": [_item(current, is_derived=current.id in derived) for current in states],
        "citation_warnings": citation_warnings(bundle, states),
    }


def _item(current: ItemState, *, is_derived: bool) -> dict[str, Any]:
    result = None
    if current.result and current.decision:
        result = {
            **only(current.result, RESULT_FIELDS),
            **only(current.decision, ("value", "labels")),
            "reported_as": reported_as(current.decision),
            "is_derived": is_derived,
        }
    return {
        "id": current.id,
        "kind": current.kind,
        "status": current.status,
        "claim": current.claim and only(current.claim, CLAIM_FIELDS),
        "result": result,
    }
