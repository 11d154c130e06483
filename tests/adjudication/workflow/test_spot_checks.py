import re
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from adjudication.actions import decisions, extraction, queue
from adjudication.blinding import access
from adjudication.models import Seat
from adjudication.queries import overview, seat_detail
from adjudication.workflow import attention, draws, seats, spot_checks
from tests.gold import figures_of, gold_case
from tests.team import entry


@pytest.fixture
def every_turn(monkeypatch):
    """The draw is left to a test of its own. Here a check is due before each live review."""
    monkeypatch.setattr(draws, "sample", lambda audit, size, among, *_: frozenset(range(among)))


def hand_in(team, member, seat, *claims):
    decisions.submit_decisions(actor=member, seat=seat, decisions=team.entries(seat, *claims))


def state(member, seat):
    return seat_detail.state(member, seats.with_round(seat.id))


def reviewer(team, member):
    return next(one for one in figures_of(team)["reviewers"] if one["member"] == str(member.id))


def test_the_draw_gives_exactly_the_rate_and_differs_between_people(team):
    first, second = (draws.sample(team.audit, 20, 100, "gold", place) for place in (1, 2))
    assert len(first) == len(second) == 20
    assert first != second


@pytest.mark.blinding
def test_a_hidden_gold_case_looks_like_the_review_behind_it(team, every_turn):
    case = gold_case(team, "hidden")
    live, third = team.ready_to_decide(), team.join("third", "adjudicator")
    team.set_policy(gold_rate=50)
    before = figures_of(team)["results"]

    counts, seats, works = [overview.waiting(third)], [], []
    for _ in range(2):
        seats.append(team.take(third))
        works.append(team.work(third, seats[-1]))
        counts.append(overview.waiting(third))
        hand_in(team, third, seats[-1])
        counts.append(overview.waiting(third))
    assert [seat.answer for seat in seats] == [case, live]
    assert [count.get("decision", 0) for count in counts] == [2, 2, 1, 1, 0]
    assert anonymous(works[0]) == anonymous(works[1])
    assert [state(third, seat) for seat in seats] == ["amendable"] * 2
    assert figures_of(team)["results"] == before

    assert team.decide(team.first).answer == live, "Its own reviewers never get a gold case."
    assert queue.take_next(actor=team.first) is None
    assert [state(third, seat) for seat in seats] == ["done"] * 2
    accuracy = reviewer(team, third)["gold_accuracy"]
    assert (accuracy["count"], accuracy["n"]) == (1, 2)


def anonymous(value):
    if isinstance(value, dict):
        return {name: anonymous(inner) for name, inner in value.items() if name != "id"}
    return [anonymous(inner) for inner in value] if isinstance(value, list) else value


@pytest.mark.liveness
def test_a_check_that_is_left_goes_to_nobody_and_blocks_nothing(team, every_turn):
    case = gold_case(team, "hidden")
    live, third = team.ready_to_decide(), team.join("third", "adjudicator")
    team.set_policy(gold_rate=50)
    check = team.take(third)
    assert check.answer == case
    team.decide(team.first)
    team.decide(team.second)
    Seat.objects.filter(pk=check.pk).update(lease_until=timezone.now() - timedelta(days=1))
    assert queue.take_next(actor=team.join("fourth", "adjudicator")) is None

    queue.skip(actor=third, seat=check, reason="No time.")
    assert attention.blockages(team.audit) == []
    assert not team.audit.rounds.exclude(stage="closed").exists()
    assert live.results.exists()


def test_a_repeat_comes_later_with_its_result_withheld_until_then(team, every_turn, monkeypatch):
    monkeypatch.setattr(spot_checks, "REPEAT_GAP", 1)
    team.set_policy(repeat_rate=50)
    earliest = team.finished()
    team.finished()
    assert not access.reviewed_results(team.first).filter(answer=earliest).exists()
    live, before = team.ready_to_decide(), figures_of(team)

    team.take(team.first)
    assert not access.reviewed_results(team.first).filter(answer=earliest).exists()
    repeat = team.decide(team.first, {}, entry("F-6"))
    assert (repeat.answer, repeat.round.purpose) == (earliest, "repeat")
    after = figures_of(team)
    assert (after["results"], after["agreement"]) == (before["results"], before["agreement"])
    consistency = reviewer(team, team.first)["consistency"]
    assert (consistency["count"], consistency["n"]) == (1, 2)
    assert team.take(team.first).answer == live


@pytest.mark.blinding
@pytest.mark.parametrize("sends_back", [False, True])
def test_the_counts_of_answers_move_alike_after_a_check_and_after_a_second_review(
    team, every_turn, client_for, sends_back
):
    case = gold_case(team, "hidden")
    live, heir = team.ready_to_decide(), team.join("heir", "adjudicator")
    team.ready_to_decide()
    team.audit.members.filter(pk=heir.pk).update(roles=["owner", "adjudicator"])
    team.decide(team.first)
    team.decide(team.first)
    team.set_policy(gold_rate=50)
    client = client_for(team.heir)

    def counts():
        closing = client.get(reverse("closing", args=["acme"])).text
        progress = client.get("/api/v1/audits/acme/overview").json()["progress"]
        return progress, re.search(r".*not finished.*", closing)[0]

    before, answers = counts(), []
    for _ in range(2):
        seat = team.take(team.heir)
        answers.append(seat.answer)
        if sends_back:
            extraction.send_back(actor=team.heir, seat=seat, fault="missing")
        hand_in(team, team.heir, seat)
        assert counts() == before
    assert [answer.is_gold for answer in answers] == [case.is_gold, live.is_gold]

    team.set_policy(gold_rate=0)
    assert counts() == before
    assert before[0] == {"extraction": 0, "matching": 0, "review": 3, "excluded": 0}


@pytest.mark.blinding
def test_where_the_checks_came_in_one_hundred_says_nothing_of_the_next(team):
    team.set_policy(gold_rate=20)
    schedule = spot_checks._schedules(team.first)["gold"]

    due = [[schedule.is_due(start + turn) for turn in range(100)] for start in (0, 100, 200)]

    assert [sum(hundred) for hundred in due] == [20] * 3
    assert due[0] != due[1] != due[2]
    assert schedule.before(250) == 40 + sum(due[2][:50])
