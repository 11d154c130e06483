import pytest

from standards.protocol import labels
from standards.protocol.results import category, status
from tests.standards.protocol.cases import vector


@pytest.mark.parametrize(
    ("codes", "expected"),
    [
        ("F-1 M-3", "supported"),
        ("F-2", "supported"),
        ("F-3", "partly_supported"),
        ("F-4 C-3", "attributed_only"),
        ("F-5 M-5", "unknown"),
        ("F-7 U-2 C-8", "unknown"),
        ("F-6", "adverse"),
        ("F-5 A-3", "adverse"),
        ("F-1 C-7", "adverse"),
        ("F-1 U-3", "unresolved"),
        ("F-0 U-6", "unresolved"),
        ("F-8", "not_applicable"),
    ],
)
def test_the_category_of_a_decision(codes, expected):
    assert category(labels(vector(codes))) == expected


def test_a_claim_with_no_decision_is_pending():
    assert category([]) == "pending"


@pytest.mark.parametrize("reported_as", ["unknown", "hedged"])
def test_the_verdict_engines_word_prevails_over_an_adverse_label(reported_as):
    assert category({"WRONG-ENTITY"}, reported_as) == reported_as


def test_each_status_prevails_over_those_after_it():
    holding = dict.fromkeys(["suspended", "under_appeal", "revised", "window_open"], True)
    seen = [status(**holding)]
    for name in list(holding):
        holding[name] = False
        seen.append(status(**holding))
    assert seen == ["SUSPENDED", "UNDER APPEAL", "REVISED", "PROVISIONAL", "FINAL"]
