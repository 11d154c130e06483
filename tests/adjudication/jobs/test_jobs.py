from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.db import connection, transaction
from django.utils import timezone

from adjudication.jobs import enqueue, handler, leases, periodic, registry, run_waiting, runner
from adjudication.jobs.schedule import enqueue_due
from adjudication.models import Job, Schedule
from ledger.models import User

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _only_these_tests_handlers():
    handlers = registry.all_handlers()
    real = handlers.copy()
    handlers.clear()
    handler("add", atomic=True)(add_user)
    yield
    handlers.clear()
    handlers.update(real)


def add_user(job, name="added"):
    User.objects.create(username=name)
    return {"name": name}


def outcome(job):
    run_waiting()
    job.refresh_from_db()
    return job


def let_leases_end():
    Job.objects.update(leased_until=timezone.now() - timedelta(seconds=1))


def in_threads(function, count):
    def call(_):
        try:
            return function()
        finally:
            connection.close()

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(call, range(count)))


def test_a_job_keeps_its_result():
    job = outcome(enqueue("add", name="first"))
    assert (job.state, job.result) == ("done", {"name": "first"})


def test_a_job_is_undone_with_the_action_that_asked_for_it():
    with transaction.atomic():
        enqueue("add")
        transaction.set_rollback(True)
    assert not Job.objects.exists()


@pytest.mark.parametrize(
    ("error", "state", "words"),
    [
        (ValidationError("Row 3 has no text."), "failed", "Row 3 has no text."),
        (KeyError("a private detail"), "failed", "unexpected error"),
        (OSError("No space left on device"), "queued", ""),
    ],
)
def test_a_job_that_raises_writes_nothing(error, state, words):
    @handler("fail", atomic=True)
    def fail(job):
        add_user(job)
        raise error

    job = outcome(enqueue("fail"))
    assert (job.state, User.objects.count()) == (state, 0)
    assert words in job.error
    assert "private" not in job.error


def test_a_dead_runners_job_is_run_when_its_lease_ends():
    job = enqueue("add")
    leases.take(job.id)
    assert outcome(job).state == "running"
    let_leases_end()
    assert outcome(job).state == "done"


def test_a_runner_that_lost_its_lease_commits_nothing():
    @handler("overtaken", atomic=True)
    def overtaken(job):
        add_user(job)
        Job.objects.update(attempts=job.attempts + 1)

    outcome(enqueue("overtaken"))
    assert not User.objects.exists()


def test_a_job_that_keeps_being_interrupted_fails_in_the_end():
    job = enqueue("add")
    for _ in range(runner.MAX_ATTEMPTS):
        leases.take(job.id)
        let_leases_end()
    assert outcome(job).state == "failed"


@pytest.mark.django_db(transaction=True)
def test_a_job_sent_to_many_runners_is_run_once():
    runs = []
    handler("count")(lambda job: runs.append(job.id))
    job = enqueue("count")
    in_threads(lambda: runner.run(job.id), 8)
    assert runs == [job.id]


@pytest.mark.django_db(transaction=True)
def test_progress_is_seen_from_outside_the_jobs_transaction():
    @handler("slow", atomic=True)
    def slow(job):
        job.report(3, 10)
        return in_threads(lambda: Job.objects.get().progress, 1)

    assert outcome(enqueue("slow")).result == [[3, 10]]


@pytest.mark.django_db(transaction=True)
def test_a_periodic_job_runs_once_a_period_however_many_schedulers_there_are():
    runs = []
    periodic("tick", every=timedelta(hours=1))(lambda job: runs.append(job.id))
    for _ in range(2):
        in_threads(enqueue_due, 8)
        run_waiting()
    assert len(runs) == 1
    Schedule.objects.update(due_at=timezone.now())
    enqueue_due()
    run_waiting()
    assert (len(runs), Job.objects.count()) == (2, 1)
