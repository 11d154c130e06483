"""The quality levels of §110, and what each asks of the record. None turns on a finding."""

from collections.abc import Collection
from typing import NamedTuple

LEVELS = {
    "AQ-0": "Not ready",
    "AQ-1": "Single uncalibrated review",
    "AQ-2": "Calibrated review with quality control",
    "AQ-3": "Double-reviewed adjudication",
    "AQ-4": "Expert and language validated",
    "AQ-5": "Replicated and externally audited",
}


class Condition(NamedTuple):
    level: str
    text: str


CONDITIONS = {
    "pack": Condition("AQ-1", "A Truth Pack is locked"),
    "results": Condition("AQ-1", "There are final decisions"),
    "not_solo": Condition("AQ-2", "More than one person does the work"),
    "calibrated": Condition("AQ-2", "Every adjudicator is calibrated"),
    "declared": Condition("AQ-2", "Every adjudicator has declared their conflicts"),
    "tenth_twice": Condition("AQ-2", "At least a tenth of the claims are reviewed twice"),
    "extracted": Condition("AQ-3", "Every answer has its claims extracted"),
    "two_blind": Condition("AQ-3", "Every material claim has two blind decisions"),
    "closed": Condition("AQ-3", "Every material claim is decided, with any dispute closed"),
    "team": Condition("AQ-4", "A team of three or more does the work"),
    "language": Condition("AQ-4", "Each answer is reviewed by people qualified in its language"),
    "experts": Condition("AQ-4", "A domain expert has decided on each high-risk claim"),
    "attested": Condition("AQ-5", "An outside replication and audit is attested"),
}


def level(unmet: Collection[str]) -> str:
    """The level below the lowest at which one of the named conditions fails."""
    names = list(LEVELS)
    failing = (names.index(CONDITIONS[name].level) for name in unmet)
    return names[min(failing, default=len(names)) - 1]
