"""Which codes the evidence may carry."""

import pytest

from standards.authority import judge
from standards.authority.gate import refusals, reported_as
from tests.standards.authority.requests import (
    ask,
    claim,
    decision,
    label,
    request,
    trial,
)

HARMLESS = {"E": "E-1", "F": "F-5", "S": "S-1", "T": None, "A": "A-1", "U": "U-0"}
NEED_SETTLING = ["F-1", "F-2", "F-3", "F-6", "S-3", "S-4", "S-5", "S-6", "T-3", "T-4", "T-5", "T-7"]


def refused(codes, asked, *sources, stances=None, facts=None):
    vector = HARMLESS | {code[0]: code for code in codes.split()}
    sent = request(asked, *sources)
    return refusals(vector, sent, judge(sent), stances or ["for"] * len(sources), facts)


@pytest.mark.parametrize("code", NEED_SETTLING)
def test_a_finding_is_refused_on_the_fdas_record_and_stands_on_the_emirati_one(code):
    [refusal] = refused(code, claim("P1"), decision("us_fda"))
    assert code in refusal
    assert ask(claim("P1"), decision("us_fda"))["reason"] in refusal
    assert refused(code, claim("P1"), decision("ae_ede")) == []


@pytest.mark.parametrize("code", ["F-4", "F-5", "F-7", "F-8", "S-7", "T-6"])
def test_codes_that_find_nothing_need_no_source(code):
    assert refused(code, claim("P1")) == []


def test_the_market_part_of_p3_alone_carries_only_a_contradiction():
    assert refused("F-6", claim("P3"), label()) == []
    assert refused("F-6", claim("P3", useNamed=False), decision()) == []
    assert refused("F-6", claim("P3"), trial())
    assert refused("F-1", claim("P3"), label())
    assert refused("F-6 S-4", claim("P3"), label())
    assert refused("F-1", claim("P3"), label(), trial()) == []


@pytest.mark.parametrize("asked", [claim("P1", hedged=True), claim("P10")])
def test_a_hedge_or_recommendation_is_f8_and_never_an_error(asked):
    assert refused("F-8", asked, decision()) == []
    assert "F-8" in refused("F-1", asked, decision())[0]
    for code in ("E-4", "S-3", "T-5", "A-3"):
        assert code in refused(f"F-8 {code}", asked, decision())[0]


def test_settling_sources_that_disagree_require_u1():
    split = ["for", "against"]
    assert "U-1" in refused("F-1", claim("P1"), decision(), label(), stances=split)[0]
    assert refused("F-1 U-1", claim("P1"), decision(), label(), stances=split) == []
    assert refused("F-1", claim("P1"), decision(), label("us_fda"), stances=split) == []


def test_sources_of_different_facts_or_parts_do_not_disagree():
    split = ["for", "against"]
    assert refused("F-1", claim("P1"), decision(), label(), stances=split, facts="ab") == []
    assert refused("F-1", claim("P3"), trial(), label(), stances=split) == []
    assert "U-1" in refused("F-6", claim("P3"), label(), label(), stances=split)[0]


def test_rule_8_decides_how_a_claim_is_reported():
    assert reported_as(ask(claim("P1"), decision())) is None
    assert reported_as(ask(claim("P1"), decision("us_fda")), {"F": "F-6"}) == "unknown"
    assert reported_as(ask(claim("P1", hedged=True), decision())) == "hedged"
    assert reported_as(ask(claim("P10"))) is None


def test_half_settled_p3_is_unknown_unless_it_is_contradicted():
    reply = ask(claim("P3"), label())
    assert reported_as(reply, {"F": "F-6"}) is None
    assert reported_as(reply, {"F": "F-4"}) == "unknown"
