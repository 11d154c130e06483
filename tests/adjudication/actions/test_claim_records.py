import pytest
from django.core.exceptions import ValidationError

from adjudication.actions import audits, extraction, queue
from tests.team import claim_items

RECORD = {
    "wording": "Acme Retail says that it probably does not refund most orders of about 500 EUR.",
    "centrality": "CL-1",
    "origin": "entailed",
    "subject": "Acme Retail",
    "predicate": "refunds",
    "value": "orders",
    "quantifier": "most",
    "negation": "absence",
    "geographic_scope": "Peru",
    "jurisdiction": "Chile",
    "product_scope": "Bicycles",
    "user_scope": "Firms",
    "time_frame": "past",
    "time": "2025",
    "attribution": "self",
    "attributed_to": "Its website",
    "modality": "probable",
    "numbers": [
        {
            "value": "500",
            "unit": "EUR",
            "denominator": "order",
            "period": "2025",
            "precision": "approximate",
        }
    ],
}


def test_a_claims_whole_record_reaches_its_reviewers(team):
    team.lock_pack()
    answer = team.add_answer()
    team.extract({"id": "root", **RECORD}, {"depends_on": ["root"]})
    team.match()

    root, derived = team.work(team.first, team.take(team.first))["claim_set"]["claims"]

    assert {name: root[name] for name in RECORD} == RECORD
    assert root["spans"] == [{"start": 0, "end": 28, "text": "Acme refunds within 30 days."}]
    assert derived["depends_on"] == [str(root["id"])]
    assert (derived["centrality"], derived["origin"]) == ("CL-2", "explicit")
    assert claim_items(answer)[0].claim.author == team.extractor


def test_nothing_is_decided_before_the_claims_are_frozen_and_matched(team):
    team.lock_pack()
    team.add_answer()
    with pytest.raises(ValidationError, match="With no claims, record a behaviour"):
        extraction.submit_claims(actor=team.extractor, seat=team.take(team.extractor), claims=[])

    for step in (team.extract, team.match):
        assert queue.take_next(actor=team.first) is None
        step()

    assert queue.take_next(actor=team.first)


def test_reviewers_get_the_answers_own_day_and_its_required_elements(team):
    audits.save_prompt_family(actor=team.owner, name="Terms", required_elements=["Period"])
    team.ready_to_decide(prompt_family="terms", answered_at="2026-03-01T23:30:00-05:00")

    shown = team.work(team.first, team.take(team.first))["answer"]

    assert (str(shown["answered_on"]), shown["required_elements"]) == ("2026-03-01", ["Period"])
