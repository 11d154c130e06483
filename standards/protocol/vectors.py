"""Decision vectors: which are valid, the labels they give (§67), and where two of them differ."""

import reprlib
from collections.abc import Mapping

from standards.protocol.codes import DIMENSIONS

Vector = Mapping[str, str | None]

# Errors that bar a claim from being called supported, whatever its F (N49).
ERRORS = {
    "WRONG-ENTITY": frozenset({"E-4", "E-5", "E-6"}),
    "OUTDATED": frozenset({"T-3", "T-4", "T-5", "T-7"}),
    "SCOPE-OVERREACH": frozenset({"S-3", "S-4", "S-5", "S-6"}),
    "EPISTEMIC-STATUS-ERROR": frozenset({"A-3", "A-4", "A-5", "A-6", "A-7"}),
}
SUPPORT = {
    "F-1": "SUPPORTED",
    "F-2": "SUPPORTED-WITH-QUALIFICATION",
    "F-4": "OFFICIAL-CLAIM-CORRECTLY-ATTRIBUTED",
}
LACK_OF_SUPPORT = {
    "F-3": "PARTIALLY-SUPPORTED",
    "F-5": "UNSUPPORTED",
    "F-6": "CONTRADICTED",
    "F-7": "REFERENCE-GAP",
    "F-8": "NOT-APPLICABLE",
}
OPEN = frozenset({"U-1", "U-3", "U-4", "U-5", "U-6", "U-7"})
# Support cannot be affirmed for an entity, a scope or a time that nobody could pin down.
UNKNOWN = frozenset({"E-3", "S-7", "T-6"})
CITATION_MISMATCH = frozenset({"C-4", "C-5", "C-6", "C-7"})
FLAGS = frozenset({"M-3", "M-4", "M-5", "M-6", "M-7", "C-3", "C-8", "R-5", "R-6"})

ERROR_CODES: frozenset[str] = frozenset().union(*ERRORS.values())
ADVERSE_LABELS = frozenset({*ERRORS, "CONTRADICTED", "CITATION-MISMATCH"})
LABELS = (*SUPPORT.values(), *LACK_OF_SUPPORT.values(), *ERRORS, "CITATION-MISMATCH", "UNRESOLVED")

SKIPPABLE = ("S", "T", "A", "M")
NOTHING_TO_COMPARE = ("F-0", "F-7", "F-8")


def validate(vector: object) -> dict[str, str | None]:
    """Return the vector with its nine dimensions in order, or raise ValueError with the cause."""
    if not isinstance(vector, Mapping):
        raise ValueError("A vector maps each of E, F, S, T, A, M, C, R and U to a code.")
    for key in vector:
        if key not in DIMENSIONS:
            raise ValueError(f"{reprlib.repr(key)} is not a dimension.")
    whole = {key: vector.get(key) for key in DIMENSIONS}
    _check_codes(whole)
    _check_combination(whole)
    return whole


def _check_codes(vector: Vector) -> None:
    for key, dimension in DIMENSIONS.items():
        code = vector[key]
        if code is None:
            if not (key in SKIPPABLE and vector["F"] in NOTHING_TO_COMPARE):
                raise ValueError(f"Choose a code for {key} ({dimension.name.lower()}).")
        elif not isinstance(code, str) or code not in dimension.codes:
            name = dimension.name.lower()
            raise ValueError(f"{reprlib.repr(code)} is not a code of {key} ({name}).")


def _check_combination(vector: Vector) -> None:
    if (vector["F"] == "F-7") != (vector["U"] == "U-2"):
        raise ValueError("F-7 and U-2 both mean a reference gap: give both or neither.")
    unassessed = vector["E"] == "E-0" or vector["F"] == "F-0"
    explained = (
        vector["U"] != "U-0" or vector["F"] == "F-8" or vector["E"] in ERRORS["WRONG-ENTITY"]
    )
    if unassessed and not explained:
        raise ValueError("E-0 and F-0 need a cause: a U other than U-0, F-8, or a wrong entity.")


def labels(vector: Vector) -> set[str]:
    """The combined labels of a vector: never none. Raises ValueError on a bad vector."""
    codes = set(validate(vector).values())
    support = str(vector["F"])
    found = {label for label, errors in ERRORS.items() if codes & errors}
    if codes & OPEN or (codes & UNKNOWN and support in SUPPORT):
        found.add("UNRESOLVED")
    if support in SUPPORT and not found:
        found.add(SUPPORT[support])
    if support in LACK_OF_SUPPORT:
        found.add(LACK_OF_SUPPORT[support])
    if codes & CITATION_MISMATCH:
        found.add("CITATION-MISMATCH")
    return found


def flags(vector: Vector) -> list[str]:
    """The codes that are shown and counted, but give no label."""
    return [code for key in DIMENSIONS if (code := vector.get(key)) and code in FLAGS]


def differences(first: Vector, second: Vector) -> list[str]:
    return [key for key in DIMENSIONS if first.get(key) != second.get(key)]


def disputed(first: Vector, second: Vector) -> list[str]:
    """The differences that matter: any in F or U, or in a code that gives a label or a flag."""
    return [
        key
        for key in differences(first, second)
        if key in ("F", "U") or _tells(first, key) or _tells(second, key)
    ]


def _tells(vector: Vector, key: str) -> bool:
    code = vector.get(key)
    if code in UNKNOWN:
        return vector["F"] in SUPPORT
    return code in ERROR_CODES or code in CITATION_MISMATCH or code in FLAGS


def unresolved(code: str) -> dict[str, str | None]:
    """The vector of a claim left open. It affirms nothing that any one reviewer said."""
    return validate({"E": "E-0", "F": "F-0", "C": "C-0", "R": "R-4", "U": code})
