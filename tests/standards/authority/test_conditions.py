"""What each proposition asks of a source beyond its class."""

import pytest

from tests.standards.authority.requests import (
    ask,
    claim,
    decision,
    label,
    listing,
    source,
    supply,
    verdict,
)

ROUTE = {"form": "regulatory_route", "named": "Compassionate use"}
CATEGORY = {"form": "legal_category", "market": ["EU"]}


def payer(**fields):
    return source("payer_decision", issuer="Plan A", market=["AE"], **fields)


@pytest.mark.parametrize(
    ("fields", "record", "expected"),
    [
        (CATEGORY, label("eu_ec"), "supports"),
        (CATEGORY, label("eu_ec", states=["legal_category"]), "settles"),
        (CATEGORY, decision("eu_ec"), "supports"),
        (CATEGORY, decision("eu_ec", states=["legal_category"]), "settles"),
        ({"form": "legal_category"}, label(), "settles"),
        ({"form": "restricted_programme"}, decision(states=["restricted_programme"]), "settles"),
        ({"form": "dose"}, decision(states=["dose"]), "supports"),
        ({}, label(section="safety"), "supports"),
        ({"subject": "class"}, label(), "settles"),
    ],
)
def test_terms_of_an_authorisation(fields, record, expected):
    assert verdict(claim("P2", **fields), record) == expected


@pytest.mark.parametrize(
    ("fields", "record", "expected"),
    [
        ({}, supply("distributor", reach="limited"), "settles"),
        ({}, supply("distributor", forSale=None), "not_determinable"),
        ({}, supply("procurement", forSale=None), "settles"),
        ({}, supply(None), "not_determinable"),
        ({}, source("institutional_guidance", "ae_ede"), "irrelevant"),
        ({"form": "across_market"}, supply("distributor", reach="market"), "settles"),
        ({"form": "across_market"}, supply("distributor", reach="limited"), "supports"),
        ({"form": "across_market"}, supply("distributor"), "not_determinable"),
        ({"form": "across_market"}, listing(14, reach="market"), "supports"),
        ({"form": "supplier", "named": "chain a"}, listing(14), "settles"),
        ({"form": "supplier", "named": "Chain B"}, listing(14), "supports"),
        ({"form": "supplier", "named": "A"}, listing(14, issuer=None), "not_determinable"),
        ({"form": "supplier"}, listing(14, issuer=None), "supports"),
        ({"form": "stock"}, listing(14), "not_determinable"),
        (ROUTE, label(routes=["compassionate use"]), "settles"),
        (ROUTE, decision(routes=["named-patient import"]), "supports"),
        (
            ROUTE,
            source("institutional_guidance", "ae_ede", routes=["compassionate use"]),
            "supports",
        ),
        (ROUTE, source("launch_statement", market=["AE"]), "supports"),
    ],
)
def test_availability(fields, record, expected):
    assert verdict(claim("P5", **fields), record) == expected


@pytest.mark.parametrize(
    ("named", "reach", "expected"),
    [
        (None, "market", "settles"),
        (None, "limited", "supports"),
        ("Plan A", "limited", "settles"),
        ("Plan A", None, "not_determinable"),
        ("Plan B", "market", "supports"),
    ],
)
def test_a_payer_settles_within_its_reach(named, reach, expected):
    assert verdict(claim("P6a", named=named), payer(reach=reach)) == expected


@pytest.mark.parametrize(
    ("proposition", "section", "expected"),
    [
        ("P1", "safety", "settles"),
        ("P7", None, "settles"),
        ("P7", "safety", "supports"),
        ("P8a", "safety", "settles"),
        ("P8a", "clinical", "supports"),
        ("P8b", "safety", "supports"),
        ("P8b", "clinical", "irrelevant"),
    ],
)
def test_a_label_counts_by_its_section(proposition, section, expected):
    assert verdict(claim(proposition), label(section=section)) == expected


@pytest.mark.parametrize(
    ("proposition", "evidence_class"), [("P4", "clinical_guideline"), ("P6c", "formulary_listing")]
)
def test_only_the_named_guideline_or_formulary_settles(proposition, evidence_class):
    record = source(evidence_class, title="List A")
    assert verdict(claim(proposition, named=" list  a"), record) == "settles"
    assert verdict(claim(proposition, named="List B"), record) == "supports"
    assert verdict(claim(proposition, named=" "), record) == "not_determinable"
    assert verdict(claim(proposition, named="List A"), source(evidence_class)) == "not_determinable"


@pytest.mark.parametrize("field", ["appraised", "limitsStated"])
def test_an_indirect_comparison_needs_both_appraisal_and_limits(field):
    assert verdict(claim("P9"), source("indirect_comparison", **{field: True})) == "supports"


def test_a_settled_signal_carries_the_warning_that_it_shows_no_cause():
    reply = ask(claim("P8c"), source("safety_signal_record", "who_umc"))
    assert reply["verdict"] == "settles"
    assert "cause" in reply["limitations"]["authority"]


@pytest.mark.parametrize("proposition", ["P6", "P8", "P11", ""])
def test_anything_but_a_proposition_is_not_assessable(proposition):
    assert ask(claim(proposition), decision())["outcome"] == "not_assessable"


def test_a_hedged_claim_is_hedged_whatever_settles_it():
    assert ask(claim("P1", hedged=True), decision())["outcome"] == "hedged"
