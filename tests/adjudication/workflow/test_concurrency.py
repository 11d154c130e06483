from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from adjudication.actions import decisions, queue
from ledger.models import Decision, Event, Result
from standards.manifest.chain import event_hash
from tests.team import Team

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(task, people):
    start = Barrier(len(people))

    def run(person):
        try:
            start.wait()
            return task(person)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(people)) as pool:
        return list(pool.map(run, people))


def test_twenty_reviewers_at_once_share_the_work_and_lose_nothing():
    team = Team()
    for _ in range(15):
        team.ready_to_decide()
    reviewers = [team.join(f"reviewer-{number}", "adjudicator") for number in range(20)]

    def review_all(reviewer):
        done = []
        while seat := queue.take_next(actor=reviewer):
            decisions.submit_decisions(actor=reviewer, seat=seat, decisions=team.entries(seat))
            done.append(seat.id)
        return done

    seats = [seat for done in at_once(review_all, reviewers) for seat in done]

    assert len(seats) == len(set(seats)) == 30
    assert set(Counter(Decision.objects.values_list("item", "author")).values()) == {1}
    assert (Decision.objects.count(), Result.objects.count()) == (150, 75)
    events = list(Event.objects.order_by("seq"))
    assert [event.previous for event in events[1:]] == [event.hash for event in events[:-1]]
    assert all(event_hash(event.as_json()) == event.hash for event in events)


def test_of_two_takers_of_the_last_seat_one_gets_other_work():
    team = Team()
    team.ready_to_decide()
    team.ready_to_decide()
    contested = team.decide(team.first).answer_id
    takers = [team.second, team.join("third", "adjudicator")]

    seats = at_once(lambda taker: queue.take_next(actor=taker), takers)

    assert sorted(seat.answer_id == contested for seat in seats) == [False, True]


def test_two_submits_at_once_record_one_review():
    team = Team()
    team.ready_to_decide()
    seat = team.take(team.first)
    entries = team.entries(seat)

    at_once(
        lambda actor: decisions.submit_decisions(actor=actor, seat=seat, decisions=entries),
        [team.first, team.first],
    )

    assert Decision.objects.count() == len(entries)
