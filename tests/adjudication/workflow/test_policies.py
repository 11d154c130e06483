"""Which work a change of the review policy reaches."""

from adjudication.actions import queue
from tests.team import claim_items, entry


def disagree(team):
    team.decide(team.first)
    team.decide(team.second, {}, entry("F-6"))


def test_a_policy_that_is_set_after_the_import_governs_its_answers(team):
    team.lock_pack()
    answer = team.add_answer()
    team.extract({"risk": "low"})

    team.set_policy(low_risk_sample=0)

    team.match()
    team.decide(team.first)
    team.decide(team.second)
    assert [item.result.basis for item in claim_items(answer)] == ["single", "agreement"]


def test_an_answer_whose_reviews_are_open_keeps_its_policy(team):
    answer = team.ready_to_decide()

    team.set_policy(reconciliation=False)

    disagree(team)
    assert answer.rounds.get().stage == "reconciliation"


def test_a_higher_share_of_double_extraction_draws_once_among_answers_not_begun(team):
    team.add_answers({}, {})
    begun = team.take(team.extractor).answer

    for share in (100, 0, 100):
        team.set_policy(double_extraction=share)

    rival = team.join("rival", "extractor")
    waiting = team.extract(by=rival).answer
    assert queue.take_next(actor=rival) is None
    assert (begun.seats.count(), waiting.seats.count()) == (1, 2)
