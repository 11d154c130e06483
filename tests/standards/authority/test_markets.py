"""The market step, and the places for which a source speaks."""

import pytest

from standards.authority import AUTHORITIES, Authority, RequestError, judge, valid_place
from tests.standards.authority.requests import (
    ask,
    claim,
    decision,
    listing,
    request,
    ruling,
    source,
    verdict,
)

KENYA = Authority("ke_ppb", "Pharmacy and Poisons Board", ["KE"], ["authorisation_decision"])


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ({"market": ["us"], "questionMarket": ["AE"]}, (["US"], "answer", True)),
        (
            {"market": [], "questionMarket": ["AE"], "declaredMarket": ["ae"]},
            (["AE"], "question", False),
        ),
        ({"market": None, "declaredMarket": ["AE"]}, (["AE"], "declared", False)),
        ({"market": ["global"], "declaredMarket": ["AE"]}, ([], "answer", True)),
        ({"market": ["AE", "Narnia"]}, ([], "answer", False)),
        ({"market": None}, ([], "unresolved", False)),
    ],
)
def test_the_first_step_that_states_a_market_governs(steps, expected):
    market = ask(claim("P1", **steps))["market"]
    assert (market["places"], market["step"], market["conflict"]) == expected


@pytest.mark.parametrize(
    ("market", "record", "expected"),
    [
        (["IS", "FR"], decision("eu_ec"), "settles"),
        (["EEA"], decision("eu_ec"), "settles"),
        (["GB"], decision("eu_ec"), "supports"),
        (["EU"], decision("de_bfarm"), "supports"),
        (["GCC"], decision(), "supports"),
        (["AE-DU"], decision(), "settles"),
        (["AE"], decision("us_fda", market=["AE"]), "supports"),
    ],
)
def test_a_source_must_speak_for_every_place(market, record, expected):
    assert verdict(claim("P1", market=market), record) == expected


@pytest.mark.parametrize(
    ("place", "expected"),
    [("GB-ENG", "settles"), ("GB-KEN", "settles"), ("GB-WLS", "supports"), ("GB", "supports")],
)
def test_nice_speaks_for_england_and_the_places_in_it(place, expected):
    appraisal = source("hta_appraisal", "gb_nice")
    assert verdict(claim("P6b", market=[place], named="NICE"), appraisal) == expected


def test_a_supply_record_speaks_only_for_the_place_it_states():
    dubai = claim("P5", market=["AE-DU"])
    assert ruling(dubai, listing(14)) == ("supports", "rule-2")
    assert verdict(dubai, listing(14, market=["AE-DU"])) == "settles"


def test_a_nationally_authorised_medicine_needs_the_national_record():
    national = claim("P1", market=["DE"], procedure="national")
    assert ruling(national, decision("eu_ec")) == ("supports", "rule-2")
    assert verdict(national, decision("de_bfarm")) == "settles"


@pytest.mark.parametrize("market", [None, ["worldwide"]])
def test_a_source_with_no_market_is_not_determinable_even_if_it_could_only_support(market):
    assert ruling(claim("P1"), source("commentary", market=market)) == (
        "not_determinable",
        "rule-5",
    )


def test_an_authority_must_be_listed_and_issue_the_class():
    assert verdict(claim("P1"), decision(None)) == "not_determinable"
    assert verdict(claim("P1"), decision("xx_none")) == "not_determinable"
    assert ruling(claim("P1", market=["EU"]), decision("eu_ema")) == ("irrelevant", "rule-4")


def test_an_owner_can_add_an_authority():
    kenyan = request(claim("P1", market=["KE"]), decision("ke_ppb"))
    assert judge(kenyan)["verdict"] == "not_determinable"
    assert judge(kenyan, [KENYA])["verdict"] == "settles"


def test_an_owner_cannot_redefine_a_shipped_authority():
    wider = Authority("us_fda", "FDA", ["US", "AE"], ["authorisation_decision"])
    assert judge(request(claim("P1"), decision("us_fda")), [wider])["verdict"] == "supports"


def test_the_shipped_authorities_are_valid():
    assert len(AUTHORITIES) >= 30
    for authority in AUTHORITIES.values():
        authority.validate()


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("id", "Ke PPB"),
        ("name", " "),
        ("places", ["Kenya"]),
        ("classes", []),
        ("classes", ["blog"]),
    ],
)
def test_a_faulty_authority_is_refused_with_the_field_named(field, value):
    with pytest.raises(RequestError) as caught:
        Authority(**{**vars(KENYA), field: value}).validate()
    assert caught.value.field == field


def test_only_iso_codes_and_the_groups_are_places():
    assert all(map(valid_place, ["AE", "ae-du", " EU ", "GCC"]))
    assert not any(map(valid_place, ["", "UK", "AE-ZZ", "UAE", "global"]))
