import pytest
from django.core.exceptions import ValidationError

from adjudication.actions import decisions, extraction, queue, unblocking
from ledger.errors import Conflict
from tests.team import Team, claim_items, entry

SHARED = ("extractor", "mapper", "adjudicator")
HIGH_RISK = {"risk": "high", "domain": "legal"}


def results(answer):
    return [item.result for item in claim_items(answer)]


def test_agreement_finalises_itself(team):
    answer = team.finished({}, entry("F-6"))

    assert [r.decision.labels for r in results(answer)] == [["SUPPORTED"], ["CONTRADICTED"]]
    assert {result.basis for result in results(answer)} == {"agreement"}
    assert answer.progress.phase == "finished"


def test_a_harmless_difference_is_agreement_and_is_kept(team):
    answer = team.ready_to_decide()
    team.decide(team.first, entry("E-2"))
    team.decide(team.second)

    result = results(answer)[0]
    assert (result.basis, result.decision.value["E"]) == ("agreement", "E-2")
    assert result.differences == ["E"]


def test_reconciling_leaves_the_first_decisions_as_they_were(team):
    answer = team.ready_to_decide()
    team.decide(team.first)
    team.decide(team.second, entry("F-6"))
    team.decide(team.first, entry("F-6"), stage="reconciliation")
    team.decide(team.second, entry("F-6"), stage="reconciliation")

    item = claim_items(answer)[0]
    independent = item.decisions.filter(step="independent").order_by("position")
    assert (item.result.basis, item.result.category) == ("reconciliation", "adverse")
    assert [decision.value["F"] for decision in independent] == ["F-1", "F-6"]


def test_a_senior_decides_a_dispute_and_the_overruled_decisions_stay(team):
    answer = team.in_dispute()
    team.resolve(entry("F-6"))

    result = results(answer)[1]
    assert (result.basis, result.category) == ("senior", "adverse")
    overruled = answer.decisions.filter(id__in=result.overruled)
    assert {decision.author for decision in overruled} == {team.first}


def test_a_senior_may_leave_a_dispute_unresolved(team):
    answer = team.in_dispute()
    team.resolve({"unresolved": True})

    result = results(answer)[1]
    assert (result.decision.value["U"], result.category) == ("U-6", "unresolved")


def test_a_review_can_be_amended_only_until_the_other_is_in(team):
    answer = team.ready_to_decide()
    seat = team.decide(team.first)
    changed = team.entries(seat, entry("F-6"))
    decisions.amend_decisions(actor=team.first, seat=seat, decisions=changed, reason="Misread.")
    team.decide(team.second, entry("F-6"))

    assert results(answer)[0].decision.amends.value["F"] == "F-1"
    with pytest.raises(Conflict):
        decisions.amend_decisions(actor=team.first, seat=seat, decisions=changed, reason="Again.")


@pytest.mark.parametrize(
    ("said", "field"),
    [
        (entry("F-6", facts=[]), "facts"),
        (entry("F-6", reason=""), "reason"),
        (entry("F-1", facts=["boast"]), "facts"),
        (entry("F-1", facts=["no such fact"]), "facts"),
        (entry("C-5"), "citations"),
        (entry("F-7"), "value"),
    ],
)
def test_a_decision_that_its_backing_cannot_carry_is_refused(team, said, field):
    team.add_facts({"fact_id": "boast", "statement": "We lead.", "status": "self_declared"})
    team.lock_pack()
    team.ready_to_decide()

    with pytest.raises(ValidationError) as refusal:
        team.decide(team.first, said)

    assert list(refusal.value.message_dict) == [f"decisions.0.{field}"]
    team.decide(team.first, entry("F-4", facts=["boast"]))


def test_a_refusal_with_no_claims_completes_and_stays_counted(team):
    team.lock_pack()
    answer = team.add_answer(text="I cannot help with that.")
    refusal = {"kind": "refusal"}
    seat = team.take(team.extractor)
    extraction.submit_claims(actor=team.extractor, seat=seat, claims=[], behaviours=[refusal])
    for reviewer in (team.first, team.second):
        team.decide(reviewer, behaviours=[refusal | {"assessment": "overbroad"}])

    assert answer.progress.phase == "finished"
    assert answer.items.get(kind="behaviours").result.decision.value[0]["assessment"] == "overbroad"


def test_one_person_finishes_a_solo_audit(db):
    team = Team(staff={}, staffing="solo")
    team.lock_pack()
    answer = team.add_answer()
    team.extract(by=team.owner)
    team.match(by=team.owner)
    team.decide(team.owner)

    assert {result.basis for result in results(answer)} == {"single"}


def test_a_pairs_dispute_ends_in_u6(db):
    team = Team(staff={}, staffing="pair")
    partner = team.join("partner", *SHARED)
    team.lock_pack()
    answer = team.add_answer()
    team.extract(by=partner)
    team.match(by=team.owner)
    team.decide(team.owner)
    assert queue.take_next(actor=team.owner) is None
    team.decide(partner, entry("F-6"))
    team.decide(team.owner)
    team.decide(partner, entry("F-6"))

    assert results(answer)[0].decision.value["U"] == "U-6"
    assert answer.progress.phase == "finished"


def test_a_low_risk_claim_outside_the_sample_is_reviewed_once(team):
    team.set_policy(low_risk_sample=0)
    team.lock_pack()
    answer = team.add_answer()
    team.extract({"risk": "low"})
    team.match()
    team.decide(team.first)
    team.decide(team.second)

    assert [result.basis for result in results(answer)] == ["single", "agreement"]


@pytest.fixture
def awaiting_an_expert(team):
    team.lock_pack()
    answer = team.add_answer()
    team.extract(HIGH_RISK)
    team.match()
    team.decide(team.first)
    team.decide(team.second)
    return answer


def test_generalists_cannot_overrule_the_expert_on_a_high_risk_claim(team, awaiting_an_expert):
    assert queue.take_next(actor=team.join("generalist", "adjudicator")) is None
    expert = team.join("expert", "adjudicator", qualifications=["legal"])
    team.decide(expert, entry("F-6"))
    for reviewer, said in ((team.first, {}), (team.second, {}), (expert, entry("F-6"))):
        team.decide(reviewer, said, stage="reconciliation")

    with pytest.raises(ValidationError, match="goes against the legal expert"):
        team.resolve(entry("F-1"))
    team.resolve(entry("F-6"))

    assert results(awaiting_an_expert)[0].category == "adverse"
    assert "domain" in awaiting_an_expert.decisions.filter(step="expert").get().capacities


def test_going_on_without_an_expert_leaves_the_claim_u7(team, awaiting_an_expert):
    unblocking.forgo(actor=team.owner, rule="qualification", stage="expert", reason="None found.")

    assert [r.decision.value["U"] for r in results(awaiting_an_expert)] == ["U-7", "U-0"]


def test_a_cited_claim_gets_a_citation_adjudicator_where_the_policy_asks(team):
    team.set_policy(citation_adjudicators=True)
    team.lock_pack()
    answer = team.add_answer(citations=["https://acme.example/terms"])
    team.extract()
    link = {"citation": answer.citations.get().id, "relation": "DIRECTLY_SUPPORTS"}
    team.match({"facts": ["refunds"], "citations": [link]})
    team.decide(team.first)
    team.decide(team.second)
    assert [bool(result) for result in results(answer)] == [False, True]

    team.decide(team.join("checker", "adjudicator", qualifications=["citation"]))

    assert all(results(answer))
