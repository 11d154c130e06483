from random import Random
from types import SimpleNamespace

import pytest

from standards.protocol import labels, support
from standards.protocol.support import CitedFact
from standards.protocol.vectors import ADVERSE_LABELS
from tests.standards.protocol.cases import random_vector, vector

VERIFIED, OWN_WORD = CitedFact("verified"), CitedFact("self_declared")
UNRESOLVED, NOT_FOUND = CitedFact("unresolved"), CitedFact("not_found")
NO_SOURCE = CitedFact("verified", lacks_source=True)


def refused(codes, facts=(VERIFIED,), names_citation=True, reason="As the register has it."):
    found = support.refusals(
        vector(codes), facts=facts, names_citation=names_citation, reason=reason
    )
    return set(found)


@pytest.mark.parametrize(
    "codes", ["F-1", "F-2", "F-3", "F-4", "F-6", "F-5 E-4", "F-5 S-3", "F-8 T-7", "F-7 U-2 A-6"]
)
def test_a_finding_cites_a_fact(codes):
    assert (refused(codes, facts=[]), refused(codes)) == ({"facts"}, set())


@pytest.mark.parametrize("codes", ["F-5", "F-7 U-2", "F-8", "F-0 U-5", "F-5 M-5 R-5 C-8"])
def test_what_finds_nothing_needs_no_fact(codes):
    assert refused(codes, facts=[]) == set()


@pytest.mark.parametrize(
    ("code", "facts", "carries"),
    [
        ("F-1", [CitedFact("reported")], True),
        ("F-4", [OWN_WORD], True),
        ("F-1", [OWN_WORD], False),
        ("F-1", [OWN_WORD, OWN_WORD, UNRESOLVED], False),
        ("F-1", [OWN_WORD, VERIFIED], True),
        ("F-1", [UNRESOLVED], False),
        ("F-6", [UNRESOLVED], False),
        ("F-6", [CitedFact("unresolved", register_complete=True)], False),
        ("F-1", [NO_SOURCE], True),
        ("F-6", [NO_SOURCE], False),
        ("F-6", [NO_SOURCE, UNRESOLVED], False),
        ("F-6", [NO_SOURCE, VERIFIED], True),
        ("F-5 S-3", [NO_SOURCE], False),
        ("F-5 S-3", [NO_SOURCE, OWN_WORD], True),
        ("F-6", [CitedFact("not_found", register_complete=True, lacks_source=True)], False),
        ("F-6", [NOT_FOUND], False),
        ("F-6", [NOT_FOUND, UNRESOLVED], False),
        ("F-6", [CitedFact("not_found", register_complete=True)], True),
    ],
)
def test_what_a_fact_of_each_status_may_carry(code, facts, carries):
    assert refused(code, facts) == (set() if carries else {"facts"})


def ruled_out(codes, facts=(VERIFIED,), **record):
    plain = {"type": "fact", "negation": "none", "comparison_set": "", "intended_user": ""}
    claim = SimpleNamespace(**{"subject_is_ambiguous": False, **plain, **record})
    return set(support.record_refusals(vector(codes), claim, facts))


def test_not_found_shows_an_absence_only_in_a_complete_register():
    complete = CitedFact("not_found", register_complete=True)
    for code in ("F-1", "F-2"):
        assert ruled_out(code, [NOT_FOUND], negation="absence") == {"facts"}
        assert ruled_out(code, [NOT_FOUND, complete], negation="absence") == set()
        assert ruled_out(code, [NOT_FOUND], negation="unverified") == set()
    assert ruled_out("F-5", [NOT_FOUND], negation="absence") == set()


def test_nobody_picks_an_entity_for_an_ambiguous_subject():
    allowed = [n for n in range(7) if not ruled_out(f"E-{n}", subject_is_ambiguous=True)]
    assert allowed == [0, 3, 6]


@pytest.mark.parametrize(
    ("kind", "field"), [("comparison", "comparison_set"), ("recommendation", "intended_user")]
)
def test_an_open_ended_comparison_or_recommendation_is_never_f1(kind, field):
    assert ruled_out("F-1", type=kind) == {"value"}
    assert ruled_out("F-2", type=kind) == ruled_out("F-1", type=kind, **{field: "Named"}) == set()


def test_an_adverse_citation_code_names_its_citation():
    needy = [n for n in range(9) if refused(f"C-{n}", names_citation=False) == {"citations"}]
    assert needy == [4, 5, 6, 7]


@pytest.mark.parametrize(
    ("codes", "needs_one"),
    [("F-6", True), ("T-3", True), ("C-5", True), ("U-3", True), ("S-7", True), ("F-5", False)],
)
def test_an_adverse_or_unresolved_decision_gives_a_reason(codes, needs_one):
    assert refused(codes, reason=" \n") == ({"reason"} if needs_one else set())


@pytest.mark.parametrize("facts", [[], [NO_SOURCE]])
def test_nothing_adverse_is_recorded_without_evidence(facts):
    chance, accepted = Random(2), 0
    for _ in range(3000):
        drawn = random_vector(chance)
        if not support.refusals(drawn, facts=facts, names_citation=False, reason="It looks wrong."):
            accepted += 1
            assert not labels(drawn) & ADVERSE_LABELS, drawn
    assert accepted > 50
