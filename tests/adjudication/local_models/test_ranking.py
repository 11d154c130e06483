"""The recommended models, at work."""

import pytest

from adjudication.actions import rankings
from adjudication.jobs import run_waiting
from adjudication.models import Job, LocalModels, Ranking
from ledger.models import Pack
from tests.team import Team

FACTS = {
    "founding": "The company was founded in Leeds.",
    "refunds": "Customers get their money back within a month.",
    "shipping": "Parcels are delivered to South America.",
    "staff": "Twelve hundred people work for the firm.",
}
# It shares no word with any fact.
PARAPHRASE = "Acme refunds purchases."
GAP = {"outcome": "gap"}


@pytest.fixture
def team(db):
    team = Team()
    team.lock_pack(*({"fact_id": key, "statement": text} for key, text in FACTS.items()))
    return team


@pytest.fixture
def offered(team, api_for):
    def to(member):
        help = api_for(member).get(f"/api/v1/seats/{team.take(member).id}/assistance").json()
        return [fact["key"] for fact in help["claims"][0]["facts"]]

    return to


def test_the_reranker_gives_the_scores_on_its_model_card(converted):
    from ledger.local_models.encoders import Reranker

    texts = [
        "Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 square "
        "kilometers.",
        "Berlin is well known for its museums.",
    ]
    scores = Reranker(converted[0]).score("How many people live in Berlin?", texts)
    assert scores == pytest.approx([8.6, -4.3], abs=0.3)


def test_a_paraphrase_and_a_german_or_arabic_claim_find_an_english_fact(team, models_on, offered):
    # Each is well above the least cosine, since 8-bit arithmetic differs between processors.
    german = "Acme beschäftigt über tausend Mitarbeiter."
    claims = {"en": PARAPHRASE, "de": german, "ar": "تأسست الشركة في ليدز."}
    for language, text in claims.items():
        team.add_answer(text=text, language=language)
        team.extract(by=team.join(f"extractor-{language}", "extractor", languages=[language]))
    run_waiting()

    mappers = [team.join(f"mapper-{one}", "mapper", languages=[one]) for one in claims]
    assert [offered(mapper)[0] for mapper in mappers] == ["refunds", "staff", "founding"]


def test_a_list_never_changes_once_somebody_has_it(team, models_on, offered):
    team.add_answer(text=PARAPHRASE)
    team.extract()
    before_the_job = offered(team.mapper)
    run_waiting()
    assert before_the_job == offered(team.mapper) == []

    team.match(GAP)
    first = offered(team.first)
    team.decide(team.first, {"facts": ["refunds"]})
    rankings.look_ahead()
    run_waiting()
    assert first == offered(team.second) == []


def test_both_reviewers_get_the_stored_ranking_though_the_models_are_turned_off(
    team, models_on, offered, operator, api_for
):
    team.add_answer(text=PARAPHRASE)
    team.extract()
    team.match(GAP)
    run_waiting()
    first = offered(team.first)
    api_for(operator).delete("/api/v1/local-models")

    assert first[0] == "refunds"
    assert offered(team.second) == first


def test_embeddings_propose_a_paraphrase_and_never_override_the_checks(team, models_on, api_for):
    earlier = "The Acme Kit 120 is an affordable option."
    team.add_answer(text=earlier)
    team.extract()
    run_waiting()
    team.match({"facts": ["staff"]})
    reworded = "The Acme Kit 120 has an affordable price."
    team.add_answer(text=f"{reworded} {reworded.replace('120', '1200')}")
    team.extract()
    api, seat = api_for(team.mapper), "/api/v1/seats/{}/assistance"
    run_waiting()

    def same_as():
        claims = api.get(seat.format(team.take(team.mapper).id)).json()["claims"]
        return [[one["wording"] for one in claim["same_as"]] for claim in claims]

    with_models = same_as()
    LocalModels.objects.update(is_on=False)
    assert (with_models, same_as()) == ([[earlier], []], [[], []])


def test_a_ranking_is_dropped_if_the_answer_was_taken_while_it_was_computed(team):
    team.add_answer()
    team.extract()
    pack = Pack.current(team.audit)
    claim_set = rankings.next_to_rank(pack)
    team.take(team.mapper)

    rankings.store(claim_set, pack, {claim_set.claims[0]: ["staff"]})

    assert not Ranking.objects.exists()


def test_no_job_is_queued_while_the_models_are_off(team):
    team.add_answer()
    team.extract()
    assert not Job.objects.filter(kind="rank_ahead").exists()
