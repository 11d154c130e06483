"""What each version of the rules does, so that a manifest is verified under the one that it names.

A correction that changes what the same record adds up to gets a field here. Its default is the
present rule, and the versions before it turn it off.
"""

from dataclasses import dataclass

from standards.protocol import RULES_VERSION


@dataclass(frozen=True)
class Rules:
    # "Adverse core claim" is out of the answers that have a core claim, and not out of all.
    needs_core_claim: bool = True
    # Error rates come with the share that could be checked.
    states_coverage: bool = True
    # A calibration counts only on cases whose standard the person had not seen.
    needs_unseen_cases: bool = True
    # A person's own first reviews of the gold answers can calibrate them.
    marks_first_reviews: bool = True
    # A medicine claim needs a proposition, or the word that it has none, to be judged.
    gates_every_claim: bool = True
    # A manifest says which claims were to be extracted, and gives the target's aliases.
    states_scope: bool = True
    # A manifest counts the claims whose results differ. `standards.sameness` is part of this rule.
    compares_results: bool = True
    # A manifest has the findings, the sources and the questions for the client.
    states_findings: bool = True
    # Results count the answers that were cut off.
    states_cut_off: bool = True
    # Results say how many of the excluded answers are failed captures.
    states_failed: bool = True


CURRENT = Rules()
VERSIONS = {
    1: Rules(
        needs_core_claim=False,
        states_coverage=False,
        needs_unseen_cases=False,
        marks_first_reviews=False,
        gates_every_claim=False,
        states_scope=False,
        compares_results=False,
        states_findings=False,
        states_cut_off=False,
        states_failed=False,
    ),
    RULES_VERSION: CURRENT,
}
