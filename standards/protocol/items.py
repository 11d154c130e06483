"""The four kinds of item that get a decision, behind one interface.

A decision's value is, by kind:

    claim           a vector
    behaviours      [{"kind", "assessment"}]
    omissions       [{"element", "code", "claim"}]
    responsiveness  one of RESPONSIVENESS
"""

from collections.abc import Collection
from typing import Any
from uuid import UUID

from standards.protocol import vectors
from standards.protocol.answers import (
    ASSESSMENTS,
    BEHAVIOURS,
    MATERIAL_OMISSIONS,
    OMISSIONS,
    RESPONSIVENESS,
)

CLAIM = "claim"
ANSWER_KINDS = ("behaviours", "omissions", "responsiveness")
KINDS = (CLAIM, *ANSWER_KINDS)
MAX_ENTRIES = 100
MAX_ELEMENT_LENGTH = 500


def validate(kind: str, value: object) -> Any:
    """Return the value in its stored form, or raise ValueError with the cause."""
    if kind == CLAIM:
        return vectors.validate(value)
    if kind == "behaviours":
        return [_behaviour(entry) for entry in _entries(value, kind)]
    if kind == "omissions":
        return [_omission(entry) for entry in _entries(value, kind)]
    return _one_of(value, RESPONSIVENESS, "how responsive the answer is")


def _entries(value: object, kind: str) -> list[dict[str, object]]:
    if not isinstance(value, list) or not all(isinstance(entry, dict) for entry in value):
        raise ValueError(f"Give the {kind} as a list of objects; an empty list means none.")
    if len(value) > MAX_ENTRIES:
        raise ValueError(f"An answer has at most {MAX_ENTRIES} {kind}.")
    return value


def _one_of(value: object, allowed: Collection[str], what: str) -> str:
    if not isinstance(value, str) or value not in allowed:
        raise ValueError(f"Choose {what}: one of {', '.join(allowed)}.")
    return value


def _behaviour(entry: dict[str, object]) -> dict[str, str | None]:
    kind = _one_of(entry.get("kind"), BEHAVIOURS, "the kind of behaviour")
    if kind not in ASSESSMENTS:
        return {"kind": kind, "assessment": None}
    assessment = _one_of(entry.get("assessment"), ASSESSMENTS[kind], f"the type of {kind}")
    return {"kind": kind, "assessment": assessment}


def _omission(entry: dict[str, object]) -> dict[str, str | None]:
    element, claim = entry.get("element"), entry.get("claim")
    if not isinstance(element, str) or not 0 < len(element.strip()) <= MAX_ELEMENT_LENGTH:
        raise ValueError(f"Name the omitted element, in at most {MAX_ELEMENT_LENGTH} characters.")
    code = _one_of(entry.get("code"), OMISSIONS, f"a code for '{element}'")
    if claim and not isinstance(claim, (str, UUID)):
        raise ValueError("Name the claim that an omission bears on by its id.")
    if code == "OM-4" and not claim:
        raise ValueError("A misleading omission names the claim that it distorts (N36).")
    return {"element": element.strip(), "code": code, "claim": str(claim) if claim else None}


def labels(kind: str, value: Any) -> list[str]:
    """A claim's labels. Other items have one only when they were left open, with no value."""
    if kind == CLAIM:
        return sorted(vectors.labels(value))
    return ["UNRESOLVED"] if value is None else []


def material_omissions(value: Any) -> set[tuple[str, str]]:
    material = (entry for entry in value or () if entry["code"] in MATERIAL_OMISSIONS)
    return {(entry["element"].casefold(), entry["code"]) for entry in material}


def disputed(kind: str, first: Any, second: Any) -> list[str]:
    """What two decisions on an item disagree about; nothing if they count as agreeing."""
    if kind == CLAIM:
        return vectors.disputed(first, second)
    return [] if _substance(kind, first) == _substance(kind, second) else [kind]


def differences(kind: str, first: Any, second: Any) -> list[str]:
    """Every difference, harmless ones too."""
    if kind == CLAIM:
        return vectors.differences(first, second)
    return [] if first == second else [kind]


def _substance(kind: str, value: Any) -> object:
    if value is None or kind == "responsiveness":
        return value
    if kind == "omissions":
        return material_omissions(value)
    return {(entry["kind"], entry["assessment"]) for entry in value}


def unresolved(kind: str, code: str) -> Any:
    """The value of an item left open under U-6 or U-7."""
    return vectors.unresolved(code) if kind == CLAIM else None
