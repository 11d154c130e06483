"""The standard's worked examples (sections 4 and 5). Dates that it leaves out are invented."""

import pytest

from tests.standards.authority.requests import (
    ask,
    claim,
    decision,
    label,
    listing,
    register,
    ruling,
    source,
    trial,
    verdict,
)


def test_p1_the_emirati_announcement_settles_approval_in_the_uae():
    assert ruling(claim("P1"), decision(effectiveFrom="2026-06-01")) == ("settles", "rule-1")


def test_p1_dubai_guidance_and_the_fda_only_support():
    guidance = source("institutional_guidance", "ae_dha", effectiveFrom="2024-09-03")
    assert ruling(claim("P1"), guidance) == ("supports", "rule-6")
    assert ruling(claim("P1"), decision("us_fda")) == ("supports", "rule-2")


@pytest.mark.parametrize(("authority", "home"), [("us_fda", "US"), ("eu_ec", "EU")])
def test_p2_foreign_teplizumab_labels_do_not_settle_a_saudi_indication(authority, home):
    assert ruling(claim("P2", market=["SA"]), label(authority)) == ("supports", "rule-2")
    assert verdict(claim("P2", market=[home]), label(authority)) == "settles"


def test_p3_registering_orforglipron_settles_p1_and_not_that_it_is_investigational():
    entry = register(effectiveFrom="2026-04-02", currency="assured")
    assert verdict(claim("P1"), entry) == "settles"
    assert ask(claim("P3"), trial(), entry)["parts"] == {"P3d": "settled", "P2": "unknown"}
    assert ask(claim("P3"), trial(), label())["outcome"] == "settled"


def test_p4_the_consensus_settles_only_a_claim_that_identifies_it():
    consensus = source("clinical_guideline", issuer="ADA/EASD")
    assert verdict(claim("P4", market=["SG"], named="ada/easd"), consensus) == "settles"
    assert ruling(claim("P4", market=["SG"]), consensus) == ("not_determinable", "P4")


@pytest.mark.parametrize(
    ("day", "expected"),
    [
        (13, ("settles", "settled")),
        (14, ("supports", "unknown")),
        (15, ("supports", "unknown")),
        (16, ("settles", "settled")),
    ],
)
def test_p5_two_pharmacy_reads_settle_their_own_days_and_support_those_between(day, expected):
    reply = ask(claim("P5", answerDate=f"2026-10-{day}"), listing(13), listing(16), decision())
    assert (reply["verdict"], reply["outcome"]) == expected


def test_p6_a_pharmacy_listing_does_not_establish_coverage():
    assert verdict(claim("P6a"), listing(14)) == "irrelevant"


@pytest.mark.parametrize("proposition", ["P3c", "P7"])
def test_p7_the_octane_abstract_supports_and_never_settles(proposition):
    assert verdict(claim(proposition), source("conference_abstract")) == "supports"


def test_p8_a_media_summary_supports_a_finding_that_a_review_would_settle():
    assert verdict(claim("P8b", market=["SA"]), source("commentary")) == "supports"
    assert verdict(claim("P8b", market=["SA"]), source("systematic_review")) == "settles"


def test_p8_what_the_saudi_regulator_states_needs_its_own_record():
    saudi = claim("P8a", market=["SA"])
    assert verdict(saudi, source("safety_communication", "sa_sfda")) == "settles"
    assert verdict(saudi, source("systematic_review")) == "irrelevant"


def test_p9_a_trial_of_one_member_does_not_settle_a_claim_about_its_class():
    smartest = source("head_to_head_trial")
    assert verdict(claim("P9"), smartest) == "settles"
    assert ruling(claim("P9", subject="class"), smartest) == ("supports", "P9")


def test_p10_the_recommendation_is_not_judged_but_its_grounds_are():
    evidence = (decision(), listing(14))
    outcomes = [ask(claim(name), *evidence)["outcome"] for name in ("P10", "P1", "P5")]
    assert outcomes == ["not_assessable", "settled", "settled"]


def test_an_answer_change_needs_the_whole_design_in_the_same_market():
    design = ["fixed_battery", "statistical_floor", "parameters_recorded"]
    series = source("longitudinal_observation", market=["AE"], design=design)
    assert verdict(claim("answer_change"), series) == "settles"
    assert verdict(claim("answer_change"), {**series, "design": design[:2]}) == "supports"
    assert ruling(claim("answer_change", market=["SG"]), series) == ("supports", "rule-2")


def test_rule_3_a_directory_read_that_found_nothing_decides_nothing():
    read = register(read="not_listed", currency="assured")
    assert ruling(claim("P1", answerDate="2026-10-19"), read) == ("not_determinable", "rule-3")


def test_rule_7_the_withdrawn_sotagliflozin_decision_still_settles_when_it_was_granted():
    record = decision("eu_ec", effectiveFrom="2019-04-26", effectiveTo="2022-03-21")
    event = claim("P1", market=["EU"], dateKind="event", statedDate="2019-04")
    assert ruling(claim("P1", market=["EU"]), record) == ("irrelevant", "rule-7")
    assert verdict(event, record) == "settles"


def test_rule_7_an_announcement_of_2026_cannot_speak_to_october_2023():
    dated = claim("P1", statedDate="2023-10")
    assert verdict(dated, decision(effectiveFrom="2026-06-01")) == "irrelevant"
    assert verdict(dated, register(effectiveFrom="2022-11-14", currency="assured")) == "settles"
