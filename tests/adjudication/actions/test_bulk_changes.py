"""Imports and corrections that take several turns."""

import errno
from contextlib import suppress
from datetime import timedelta

import pytest

from adjudication import jobs
from adjudication.actions import (
    answer_locking,
    audits,
    bulk_changes,
    bulk_corrections,
    imports,
    looking,
    manifests,
    people,
    uploads,
)
from adjudication.actions.answer_corrections import correct_answers
from adjudication.actions.withdrawals import withdraw_import
from adjudication.models import BulkChange, BulkPart, Seat
from adjudication.queries import imports as sources
from ledger.errors import Conflict
from ledger.manifests import live
from ledger.models import Answer, AnswerCorrection, Import, Progress
from standards.manifest.verifier import all_hold
from tests.adjudication.actions.test_known_answers import check
from tests.team import ANSWER

ROWS = [
    {**ANSWER, "id": f"r{n}", "text": f"Refunds take {n} days.", "engine": f"Engine{n // 3}x"}
    for n in range(6)
]


class Crash(BaseException):
    """Like a kill, it runs no handler of errors."""


@pytest.fixture(autouse=True)
def two_answers_a_turn(monkeypatch):
    monkeypatch.setattr(answer_locking, "ROWS_A_TURN", 2 * answer_locking.ROWS_OF_AN_ANSWER)
    monkeypatch.setattr(bulk_changes, "CORRECTIONS_A_TURN", 2)


def crashing_once(has_happened):
    def report(done, total):
        if has_happened():
            raise Crash

    return report


def take(member, rows=ROWS, **options):
    return imports.take_in(actor=member, checked=check(member, rows), **options)


def half_import(member):
    with pytest.raises(Crash):
        take(member, report=crashing_once(Answer.objects.exists))
    assert Answer.objects.count() == 2


def test_an_answer_that_cannot_be_prepared_leaves_nothing(team, monkeypatch):
    seen = iter(range(5))
    monkeypatch.setattr(answer_locking.citations, "find_citations", lambda *_: [] * next(seen))
    with pytest.raises((StopIteration, RuntimeError)):
        take(team.curator)
    assert [one.objects.count() for one in (Import, Answer, BulkChange, BulkPart)] == [0, 0, 0, 0]


def test_a_crash_before_it_begins_leaves_nothing_and_holds_nothing_up(team, monkeypatch):
    with pytest.raises(Crash):
        take(team.curator, report=crashing_once(BulkPart.objects.exists))
    monkeypatch.setattr(bulk_changes, "STALLED_AFTER", timedelta())
    bulk_changes.finish_stalled()
    assert (Import.objects.count(), Answer.objects.count()) == (0, 0)
    assert take(team.curator).added == 6

    monkeypatch.setattr(bulk_changes, "KEPT_FOR", timedelta())
    bulk_changes.finish_stalled()
    assert not BulkChange.objects.exists()


def test_once_begun_it_is_finished_even_if_its_importer_has_left(team, monkeypatch):
    half_import(team.curator)
    people.deactivate(actor=team.owner, member=team.curator, reason="Left.")
    monkeypatch.setattr(bulk_changes, "STALLED_AFTER", timedelta())
    bulk_changes.finish_stalled()

    assert sorted(Answer.objects.values_list("key", flat=True)) == [row["id"] for row in ROWS]
    assert Seat.objects.values("answer").distinct().count() == 6
    assert all_hold(live.check(team.audit.id, bulk_changes.unreported))


def test_half_an_import_is_the_head_of_the_queue_with_every_engine_masked(team):
    half_import(team.curator)
    first = set(Progress.objects.values_list("pk", flat=True))
    team.audit.refresh_from_db()
    assert {"Engine0x", "Engine1x"} <= set(team.audit.engine_names)

    with bulk_changes.settled(team.audit.id):
        assert first == set(Progress.objects.order_by("rank").values_list("pk", flat=True)[:2])


def test_an_export_has_the_whole_import(team):
    half_import(team.curator)
    assert manifests.export(actor=looking.look(actor=team.owner)).counts["answers"] == 6


def fail_after_one_turn(patch, error):
    lock = answer_locking._lock

    def failing(*arguments):
        if Answer.objects.exists():
            raise error
        lock(*arguments)

    patch.setattr(answer_locking, "_lock", failing)


def listed(member):
    rows = (sources.shown(member, one) for one in sources.imports(member))
    return [(row["answers"], row["missing"]) for row in rows]


def test_a_turn_that_always_fails_stops_the_import_and_blocks_nothing(team, monkeypatch):
    with monkeypatch.context() as patch:
        fail_after_one_turn(patch, ValueError("A bug."))
        with pytest.raises(Conflict, match="stopped after 2 of 6"):
            take(team.curator)
        assert manifests.export(actor=looking.look(actor=team.owner)).counts["answers"] == 2
    assert team.audit.events.get(action="change.stopped").details["done"] == 2
    assert not BulkPart.objects.exists()

    again = take(team.curator)
    monkeypatch.setattr(bulk_changes, "KEPT_FOR", timedelta())
    bulk_changes.finish_stalled()
    assert (again.added, again.known, listed(team.owner)) == (4, 2, [(4, 0), (2, 4)])
    assert all_hold(live.check(team.audit.id, bulk_changes.unreported))


def test_an_export_stops_an_import_that_cannot_be_finished_which_can_be_withdrawn(
    team, monkeypatch
):
    half_import(team.curator)
    fail_after_one_turn(monkeypatch, ValueError("A bug."))
    assert manifests.export(actor=looking.look(actor=team.owner)).counts["answers"] == 2
    assert withdraw_import(actor=team.owner, source=Import.objects.get(), reason="Stopped.") == 2


def test_an_outage_does_not_stop_an_import(team, monkeypatch):
    with monkeypatch.context() as patch:
        fail_after_one_turn(patch, OSError(errno.ENOSPC, "The disk is full."))
        with pytest.raises(OSError, match="full"):
            take(team.curator)
    with bulk_changes.settled(team.audit.id):
        assert Answer.objects.count() == 6


def test_closing_withdrawing_and_correcting_wait_for_the_end(team):
    half_import(team.curator)
    given, one = {"actor": team.owner, "reason": "Wrong."}, [Answer.objects.first().id]
    for action in (
        lambda: audits.close_audit(**given),
        lambda: withdraw_import(source=Import.objects.get(), **given),
        lambda: correct_answers(answers=one, values={"language": "fr"}, **given),
    ):
        with pytest.raises(Conflict, match="2 of 6 answers are done"):
            action()


def test_a_second_import_follows_the_first_and_repeats_none_of_it(team, monkeypatch):
    half_import(team.curator)
    other = [{**ANSWER, "id": "other"}]
    assert "2 of 6 answers are done" in check(team.owner, other).warnings[0].message
    with monkeypatch.context() as patch:
        patch.setattr(bulk_changes, "MOST_TURNS_IN_A_REQUEST", 1)
        with pytest.raises(Conflict, match="Try again"):
            take(team.owner, other)
    with pytest.raises(Conflict, match="changed since the preview"):
        take(team.owner)

    assert take(team.owner, other).added == 1
    assert [one.answers().count() for one in Import.objects.order_by("seq")] == [6, 1]
    assert BulkPart.objects.count() == 0


def test_an_import_that_came_in_during_the_preparation_is_noticed(team):
    def import_one_meanwhile(done, total):
        if not Answer.objects.exists():
            take(team.owner, ROWS[:1])

    with pytest.raises(Conflict, match="changed since the preview"):
        take(team.curator, report=import_one_meanwhile)
    assert Answer.objects.count() == 1


def test_a_bulk_correction_goes_on_where_it_stopped(team, monkeypatch):
    take(team.curator)
    monkeypatch.setattr(bulk_corrections, "MOST_IN_A_REQUEST", 1)
    job = bulk_corrections.correct(
        actor=team.curator,
        selection=bulk_corrections.Selection(),
        values={"language": "fr"},
        reason="Misread.",
    )
    with monkeypatch.context() as patch, suppress(Crash):
        stop = crashing_once(AnswerCorrection.objects.exists)
        patch.setattr(type(job), "report", staticmethod(stop))
        jobs.registry.all_handlers()[job.kind].function(job, **job.arguments)
    assert AnswerCorrection.objects.count() == 2

    jobs.run_waiting()
    job.refresh_from_db()
    assert (job.result, AnswerCorrection.objects.count()) == ({"corrected": 6}, 6)


def test_a_few_long_answers_are_a_job(team):
    long = [{**ANSWER, "text": f"{n} " + "word " * 30_000} for n in range(14)]
    assert uploads.is_large(check(team.curator, long))
    assert not uploads.is_large(check(team.curator, long[:13]))
