"""What evidence may carry: no conclusion without a fact that can bear it (N12–N14, N77)."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from standards.protocol.vectors import (
    ADVERSE_LABELS,
    CITATION_MISMATCH,
    ERROR_CODES,
    Vector,
    labels,
)

# The adverse codes that rest on a fact. A status alone is the curator's word, and no evidence.
NEEDS_A_SOURCE = frozenset({"F-6"}) | ERROR_CODES
NEEDS_A_FACT = frozenset({"F-1", "F-2", "F-3", "F-4"}) | NEEDS_A_SOURCE

# (code, the fact's status) → why that fact cannot carry that code.
CANNOT_CARRY = {
    ("F-1", "self_declared"): "a self-declared fact carries F-4, never F-1",
    ("F-1", "unresolved"): "an unresolved fact supports nothing",
    ("F-6", "unresolved"): "an unresolved fact contradicts nothing",
    ("F-6", "not_found"): "'not found' contradicts only where the register is marked complete",
}
# The E codes that pick no one entity.
NO_ENTITY_CHOSEN = ("E-0", "E-3", "E-6")


class ClaimRecord(Protocol):
    @property
    def type(self) -> str: ...

    @property
    def negation(self) -> str: ...

    @property
    def subject_is_ambiguous(self) -> bool: ...

    @property
    def comparison_set(self) -> str: ...

    @property
    def intended_user(self) -> str: ...


class CitedFact(NamedTuple):
    status: str
    register_complete: bool = False
    lacks_source: bool = False


def refusals(
    vector: Vector, *, facts: Sequence[CitedFact], names_citation: bool, reason: str
) -> dict[str, str]:
    """Why a valid vector may not be recorded on this backing, by the field that must change."""
    found = {}
    if why := _unsupported(vector, facts) or _unsourced(vector, facts):
        found["facts"] = why
    if vector["C"] in CITATION_MISMATCH and not names_citation:
        found["citations"] = f"{vector['C']} must name the citation that it is about."
    if needs_reason(vector) and not reason.strip():
        found["reason"] = "An adverse or unresolved decision needs a reason (N77)."
    return found


def record_refusals(
    vector: Vector, claim: ClaimRecord, facts: Sequence[CitedFact]
) -> dict[str, str]:
    """Why the claim's own record rules a valid vector out, by the field that must change."""
    found = {}
    if why := _left_unspecified(vector, claim):
        found["value"] = f"{why} If its record is wrong, send the claim back."
    affirms_absence = claim.negation == "absence" and vector["F"] in ("F-1", "F-2")
    if affirms_absence and facts and all(map(_shows_no_absence, facts)):
        found["facts"] = (
            "No cited fact shows an absence: 'not found' does so only in a complete register "
            "(N14). Cite another fact, or use F-5."
        )
    return found


def _left_unspecified(vector: Vector, claim: ClaimRecord) -> str | None:
    if claim.subject_is_ambiguous and vector["E"] not in NO_ENTITY_CHOSEN:
        return "The claim's subject is marked as ambiguous, so use E-3 (N18)."
    if vector["F"] == "F-1" and claim.type == "comparison" and not claim.comparison_set.strip():
        return "A comparison with no comparison set is F-2 at best (N26)."
    if vector["F"] == "F-1" and claim.type == "recommendation" and not claim.intended_user.strip():
        return "A recommendation with no intended user is F-2 at best (N27)."
    return None


def _shows_no_absence(fact: CitedFact) -> bool:
    """Whether the fact cannot show an absence, which needs the same evidence as F-6."""
    return bool(_obstacle("F-6", fact))


def needs_reason(vector: Vector) -> bool:
    return bool(labels(vector) & (ADVERSE_LABELS | {"UNRESOLVED"}))


def _unsupported(vector: Vector, facts: Sequence[CitedFact]) -> str | None:
    if not facts:
        needy = [code for code in vector.values() if code and code in NEEDS_A_FACT]
        return f"Cite at least one fact for {', '.join(needy)}." if needy else None
    obstacles = {_obstacle(str(vector["F"]), fact) for fact in facts}
    if "" in obstacles:
        return None
    return f"No cited fact can carry {vector['F']}: {'; '.join(sorted(obstacles))}."


def _unsourced(vector: Vector, facts: Sequence[CitedFact]) -> str | None:
    """F-6 needs its source on the very fact whose status can carry it."""
    adverse = [code for code in vector.values() if code and code in NEEDS_A_SOURCE]
    able = [fact for fact in facts if "F-6" not in adverse or not _obstacle("F-6", fact)]
    if not adverse or not all(fact.lacks_source for fact in able):
        return None
    return (
        f"A fact with no source cannot carry {', '.join(adverse)} (N77). Cite one that has a "
        "source, or use F-7, which asks the curator for evidence."
    )


def _obstacle(code: str, fact: CitedFact) -> str:
    if fact.status == "not_found" and fact.register_complete:
        return ""
    return CANNOT_CARRY.get((code, fact.status), "")
