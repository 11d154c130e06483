import json

from django.urls import reverse

from adjudication.actions import answers, imports, looking
from adjudication.models import Seat
from ledger.models import Answer

SOUND = {"prompt": "Why?", "text": "Because.", "engine": "Zephyr", "answered_at": "2026-03-01"}
FAILED = SOUND | {"text": "", "error": "Timed out"}


def take_in(member, *rows):
    data, choices = json.dumps(rows).encode(), imports.Choices()
    checked = imports.check(actor=member, contents="answers", name="", data=data, choices=choices)
    return imports.take_in(actor=member, checked=checked)


def test_a_failed_capture_is_on_record_as_excluded_and_gives_no_work(team):
    outcome = take_in(team.curator, SOUND, FAILED)

    failed = Answer.objects.get(text="")
    assert (outcome.added, outcome.excluded) == (2, 1)
    assert failed.exclusion.reason == "Failed capture. Timed out"
    assert failed.progress.phase == "excluded"
    assert {seat.answer.text for seat in Seat.objects.all()} == {"Because."}


def test_it_is_known_again_and_another_failure_is_new(team):
    take_in(team.curator, SOUND, FAILED)

    outcome = take_in(team.curator, SOUND, FAILED, FAILED | {"engine": "Boreas"})

    assert (outcome.added, outcome.known, outcome.differing) == (1, 2, 0)


def test_a_retry_under_the_same_id_is_added_once(team):
    take_in(team.curator, FAILED | {"id": "a"})

    assert [take_in(team.curator, SOUND | {"id": "a"}).added for _ in range(2)] == [1, 0]


def test_the_results_count_it_apart_from_what_the_owner_excluded(team, client_for):
    take_in(team.curator, FAILED, FAILED | {"engine": "Boreas"})
    answers.exclude_answer(actor=team.owner, answer=team.add_answer(), reason="Wrong prompt.")
    looking.look(actor=team.owner)

    page = client_for(team.owner).get(reverse("results", args=["acme"])).text

    assert "2 failed captures, 1 excluded" in page
