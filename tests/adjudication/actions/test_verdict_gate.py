"""The verdict engine inside the workflow of a medicine audit."""

import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from adjudication.actions.authorities import add_authority
from ledger.models import LocalAuthority
from standards.authority import judge
from tests.team import Team, claim_items, entry

DECISION = {"evidence_class": "authorisation_decision", "effective_from": "2024-01-15"}
FACTS = [
    {"fact_id": "us", "statement": "Approved in the US.", "authority": "us_fda", **DECISION},
    {"fact_id": "ae", "statement": "Refused in the UAE.", "authority": "ae_ede", **DECISION},
]
ON_FDA = entry("F-6", facts=["us"])
ON_EDE = entry("F-6", facts=["ae"])
UNKNOWN = entry("F-5", facts=["us"])
KENYA = {"key": "ke_x", "name": "Board", "places": ["ke"], "classes": ["authorisation_decision"]}


@pytest.fixture
def team(db):
    return Team(profile="medicine", declared_market=["US"])


def approval_claim(team, facts=FACTS, stated=("AE",), **answer):
    team.lock_pack(*facts)
    answer = team.add_answer(text="Somnex is approved.", **answer)
    team.extract({"medicine": {"proposition": "P1", "market": list(stated)}})
    team.match({"facts": [facts[0]["fact_id"]]})
    return answer


def assert_refused_as_a_benchmark(step):
    with pytest.raises(ValidationError, match="speaks for the United States and the claim is"):
        step(ON_FDA)


def test_a_foreign_record_carries_no_finding_for_a_reviewer_or_a_senior(team):
    answer = approval_claim(team)

    assert_refused_as_a_benchmark(lambda said: team.decide(team.first, said))
    for stage in (None, "reconciliation"):
        team.decide(team.first, ON_EDE, stage=stage)
        team.decide(team.second, UNKNOWN, stage=stage)
    assert_refused_as_a_benchmark(team.resolve)
    team.resolve(ON_EDE)

    assert claim_items(answer)[0].result.decision.labels == ["CONTRADICTED"]


def test_a_foreign_record_carries_no_finding_on_appeal(team):
    answer = approval_claim(team)
    team.decide(team.first, UNKNOWN)
    team.decide(team.second, UNKNOWN)
    team.appeal(claim_items(answer)[0])
    team.admit()

    assert_refused_as_a_benchmark(lambda said: team.decide(team.appeal_reviewer, said))
    team.decide(team.appeal_reviewer, ON_EDE)
    assert_refused_as_a_benchmark(team.rule)
    team.rule(ON_EDE)

    assert claim_items(answer)[0].status == "REVISED"


@pytest.mark.parametrize(
    ("stated", "asked", "market"),
    [
        (["AE"], "SA", {"places": ["AE"], "step": "answer", "conflict": True}),
        ([], "SA", {"places": ["SA"], "step": "question", "conflict": True}),
        ([], "", {"places": ["US"], "step": "declared", "conflict": False}),
    ],
)
def test_the_stored_verdict_takes_its_date_and_market_from_the_record(team, stated, asked, market):
    late_at_night = "2026-03-01T23:30:00-05:00"
    answer = approval_claim(
        team, stated=stated, question_market=asked, answered_at=late_at_night, locale="ar-AE"
    )
    team.decide(team.first, UNKNOWN)

    stored = answer.decisions.get(kind="claim").verdict
    reply = stored["reply"]
    assert (reply["market"], reply["claimDate"]) == (market, "2026-03-01")
    assert reply["standardVersion"] == "3.0"
    assert judge(stored["request"]) == reply


def test_an_extractor_cannot_give_the_claim_another_date(team):
    team.add_answer(text="Somnex is approved.")

    with pytest.raises(ValidationError, match="medicine"):
        team.extract({"medicine": {"proposition": "P1", "answer_date": "2030-01-01"}})


def test_settling_sources_that_disagree_lead_to_u1(team):
    against = {**FACTS[1], "evidence_class": "authorised_label", "stance": "against"}
    answer = approval_claim(team, [FACTS[1], against])

    with pytest.raises(ValidationError, match="must be U-1"):
        team.decide(team.first, entry("F-1", facts=["ae"]))
    for reviewer in (team.first, team.second):
        team.decide(reviewer, entry("F-1", "U-1", facts=["ae"]))

    assert claim_items(answer)[0].result.decision.labels == ["UNRESOLVED"]


def test_a_body_settles_once_the_owner_has_added_it(team):
    answer = approval_claim(team, [{**FACTS[1], "authority": "ke_x"}], stated=["KE"])

    with pytest.raises(ValidationError, match="no listed one is given"):
        team.decide(team.first, ON_EDE)
    add_authority(actor=team.owner, reason="By its statute.", **KENYA)
    team.decide(team.first, ON_EDE)

    assert answer.decisions.get(kind="claim").verdict["authorities"] == ["ke_x"]


def test_only_the_owner_adds_a_body_and_never_over_another(team):
    add_authority(actor=team.owner, reason="By its statute.", **KENYA)

    with pytest.raises(PermissionDenied):
        add_authority(actor=team.curator, reason="Why not.", **KENYA | {"key": "ke_y"})
    for field, value in [("key", "us_fda"), ("key", "ke_x"), ("key", "K X"), ("places", ["XX"])]:
        with pytest.raises(ValidationError) as refusal:
            add_authority(actor=team.owner, reason="Why not.", **KENYA | {field: value})
        assert list(refusal.value.message_dict) == [field]
    assert LocalAuthority.objects.count() == 1
