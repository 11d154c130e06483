import pytest
from django.core.exceptions import ValidationError

from adjudication.actions import decisions, facts, packs
from adjudication.blinding import access
from tests.team import claim_items, entry


def refused_fields(step, *arguments, **keywords):
    with pytest.raises(ValidationError) as refusal:
        step(*arguments, **keywords)
    return [path.rpartition(".")[2] for path in refusal.value.message_dict]


def test_each_claim_is_matched_to_facts_a_gap_or_out_of_scope(team):
    team.lock_pack()
    answer = team.add_answer()
    team.extract()

    assert refused_fields(team.match, {"facts": []}) == ["outcome"]
    assert refused_fields(team.match, {"outcome": "gap", "facts": ["refunds"]}) == ["facts"]
    team.match({"outcome": "gap"}, {"outcome": "out_of_scope"})

    assert [item.match.outcome for item in claim_items(answer)] == ["gap", "out_of_scope"]


def test_a_citation_is_linked_claim_by_claim_and_carries_no_finding(team):
    team.lock_pack()
    answer = team.add_answer(citations=["https://acme.example/terms"])
    team.extract()
    link = {"citation": str(answer.citations.get().id), "relation": "DIRECTLY_SUPPORTS"}
    team.match({"outcome": "gap", "citations": [link]})
    assert [item.match.citations for item in claim_items(answer)] == [[link], []]

    on_its_word = entry("F-1", "C-1", citations=[link["citation"]])

    assert refused_fields(team.decide, team.first, on_its_word) == ["facts"]
    team.decide(team.first, on_its_word | {"facts": ["refunds"]})


@pytest.mark.parametrize(
    ("record", "field", "instead"),
    [
        ({"negation": "absence"}, "facts", "F-5"),
        ({"subject_is_ambiguous": True}, "value", "E-3"),
        ({"type": "comparison"}, "value", "F-2"),
        ({"type": "recommendation"}, "value", "F-2"),
    ],
)
def test_a_claims_record_rules_out_plain_support(team, record, field, instead):
    team.lock_pack({"fact_id": "refunds", "statement": "A refund policy.", "status": "not_found"})
    team.add_answer(text="Acme has no refund policy.")
    team.extract(record)
    team.match()

    assert refused_fields(team.decide, team.first, entry("F-1")) == [field]
    team.decide(team.first, entry(instead))


def test_a_material_omission_needs_a_reason_and_an_optional_one_does_not(team):
    team.ready_to_decide()
    seat = team.take(team.first)

    def hand_in(code):
        entries = team.entries(seat, omissions=[{"element": "Price", "code": code}])
        unreasoned = [one | {"reason": ""} for one in entries]
        decisions.submit_decisions(actor=team.first, seat=seat, decisions=unreasoned)

    assert refused_fields(hand_in, "OM-2") == ["reason"]
    hand_in("OM-1")


def test_a_fact_with_no_source_carries_nothing_adverse_until_it_gets_one(team):
    fields = {"statement": "Acme refunds within 14 days.", "status": "verified"}
    facts.save_fact(actor=team.curator, key="refunds", **fields)
    packs.lock_pack(actor=team.curator)
    answer = team.add_answer(text="Acme refunds within 30 days.")
    team.extract()
    team.match()

    assert refused_fields(team.decide, team.first, entry("F-6")) == ["facts"]
    assert refused_fields(team.decide, team.first, entry("F-3", "T-3")) == ["facts"]
    for reviewer in (team.first, team.second):
        team.decide(reviewer, entry("F-7", "U-2"))
    assert list(access.gaps(team.curator)) == claim_items(answer)

    team.lock_pack({"fact_id": "refunds", **fields})
    team.match()
    for reviewer in (team.first, team.second):
        team.decide(reviewer, entry("F-6"))
    assert claim_items(answer)[0].result.decision.labels == ["CONTRADICTED"]
