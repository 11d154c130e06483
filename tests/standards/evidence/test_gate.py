import pytest

from standards.evidence.gate import (
    Status,
    Verdict,
    agreed,
    gate,
    suggested_code,
    suggested_relation,
)
from standards.protocol.claims import CITATION_RELATIONS


@pytest.mark.parametrize(
    ("status", "verdict", "passing"),
    [
        ("found", "partial", True),
        ("found", "unknown", True),
        ("supplied", "supports", True),
        ("found", "contradicts", False),
        ("live", "unrelated", False),
        ("not_found", None, False),
        ("mismatch", "supports", False),
        ("found", None, None),
        ("could_not_look", "supports", None),
        ("not_verified", "unknown", None),
        ("not_checked", None, None),
    ],
)
def test_the_gate_has_three_values(status, verdict, passing):
    assert gate([(Status.FOUND, Verdict.SUPPORTS), (status, verdict)]) is passing


def test_one_failure_settles_the_gate_while_other_pairs_are_open():
    assert gate([(Status.COULD_NOT_LOOK, None), (Status.FOUND, Verdict.UNRELATED)]) is False


def test_each_relation_suggests_its_code():
    codes = [suggested_code(relation, Status.FOUND) for relation in CITATION_RELATIONS]
    assert codes == ["C-1", "C-2", "C-3", "C-4", "C-6", "C-5", None, None]
    assert suggested_code("NO_CITATION") == "C-0"
    assert suggested_code("NO_CITATION", required=True) == "C-8"


def test_only_a_citation_shown_to_be_wrong_suggests_c7():
    adverse = {status for status in Status if suggested_code("INACCESSIBLE", status) == "C-7"}
    assert adverse == {"not_found", "mismatch"}


def test_a_verdict_suggests_a_relation_unless_it_is_unknown():
    assert [suggested_relation(Status.FOUND, verdict) for verdict in Verdict] == [
        *("DIRECTLY_SUPPORTS", "PARTIALLY_SUPPORTS", "CONTRADICTS", "IRRELEVANT", None)
    ]


def test_peers_verdicts_stand_unless_the_gate_would_differ():
    assert agreed([Verdict.PARTIAL, Verdict.SUPPORTS]) is Verdict.PARTIAL
    assert agreed([Verdict.UNRELATED, Verdict.CONTRADICTS]) is Verdict.UNRELATED
    assert agreed([Verdict.SUPPORTS, Verdict.SUPPORTS, Verdict.CONTRADICTS]) is None
