"""A stored count, with what has happened since, equals a count from the start."""

from collections import Counter
from datetime import timedelta

import pytest

from adjudication.actions import answers, extraction, looking
from adjudication.actions.answer_corrections import correct_answers
from adjudication.actions.withdrawals import withdraw_import
from adjudication.models import Summary
from adjudication.queries import answer_counts, assistance, finished_work
from adjudication.queries.workload import Workload
from adjudication.tasks import summaries
from ledger.models import Import


@pytest.fixture
def store(monkeypatch):
    monkeypatch.setattr(summaries, "MOST_LEFT_TO_A_PAGE", 0)
    monkeypatch.setattr(finished_work, "SETTLED_AFTER", timedelta())
    return lambda: summaries.store_summaries(None)


def correct(team, answer, **values):
    correct_answers(actor=team.owner, answers=[answer.id], values=values, reason="Misread.")


def by_wave(team):
    counts = Counter()
    for (state, _, _, wave, *_), number in answer_counts.BY_PROMPT.current(team.audit.id).items():
        counts[state, wave] += number
    return counts


def test_stored_counts_of_answers_follow_every_later_change(team, store):
    looking.look(actor=team.owner)
    twice, once, excluded, _ = team.add_answers(*[{"wave": "1", "question_market": "US"}] * 4)
    correct(team, twice, wave="2")
    team.add_answers({"wave": "withdrawn"})
    mistake = Import.objects.filter(contents="answers").latest("seq")
    store()
    assert Summary.objects.count() == 2

    correct(team, twice, wave="3")
    correct(team, once, wave="3")
    answers.exclude_answer(actor=team.owner, answer=excluded, reason="Cut off.")
    withdraw_import(actor=team.curator, source=mistake, reason="The wrong file.")
    correct(team, team.add_answer(wave="4"), wave="5")

    expected = {("live", "1"): 1, ("excluded", "1"): 1, ("live", "3"): 2, ("live", "5"): 1}
    assert by_wave(team) == expected
    store()
    assert by_wave(team) == expected
    assert not any(summaries._due())
    Summary.objects.all().delete()
    assert by_wave(team) == expected


def test_progress_adds_the_work_since_its_stored_count(team, store):
    team.ready_to_decide()
    store()
    assert Summary.objects.filter(name=finished_work.NAME).exists()
    team.ready_to_decide()

    shown = Workload(team.owner).whole()
    assert [stage["done"] for stage in shown["stages"] if stage["done"]] == [2, 2]
    Summary.objects.all().delete()
    assert Workload(team.owner).whole() == shown


def test_rates_of_suggestions_add_the_work_since_their_stored_count(team, store):
    wording = "Acme refunds within 30 days."
    team.add_answers(*[{"claims": [wording]}] * 2)
    store()
    assert Summary.objects.filter(name=assistance.OUTCOME_COUNT.name).exists()
    team.add_answer(claims=[wording])
    seat = team.take(team.extractor)
    draft = seat.round.answer.suggestions.get()
    claim = {"wording": wording, "spans": [{"start": 0, "end": 28}], "suggestion": draft.id}
    extraction.submit_claims(actor=team.extractor, seat=seat, claims=[claim])

    (rate,) = assistance.rates(team.auditor)
    assert (rate["task"], rate["offered"], rate["accepted"]) == ("claims", 3, 1)
