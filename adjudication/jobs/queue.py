"""Putting a job in the queue, and telling whoever runs it."""

import logging
import threading
from functools import partial
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import transaction

from adjudication.jobs.registry import all_handlers
from adjudication.models.jobs import Job
from ledger.models import Member, User

logger = logging.getLogger(__name__)

work_arrived = threading.Event()
heavy_job_expected = threading.Event()


def enqueue(
    kind: str, *, actor: User | None = None, audit_id: UUID | None = None, **arguments: Any
) -> Job:
    """Write a job in the caller's transaction. It starts once that commits."""
    if kind not in all_handlers():
        raise LookupError(f"No handler is registered for jobs of kind {kind!r}.")
    job = Job.objects.create(kind=kind, requested_by=actor, audit_id=audit_id, arguments=arguments)
    transaction.on_commit(partial(announce, job.id))
    return job


def enqueue_for(member: Member, kind: str, /, **arguments: Any) -> Job:
    """A job in the member's audit, at their request."""
    return enqueue(kind, actor=member.user, audit_id=member.audit_id, **arguments)


def restart(job: Job, **arguments: Any) -> bool:
    """Have a queued job start now, with these arguments. False if it is no longer queued."""
    queued = Job.objects.filter(id=job.id, state=Job.State.QUEUED)
    if not queued.update(arguments=arguments, leased_until=None, error=""):
        return False
    transaction.on_commit(partial(announce, job.id))
    job.refresh_from_db()
    return True


def expect_heavy_job() -> None:
    """Have a process start now, while the request is still checking what it will queue."""
    heavy_job_expected.set()
    work_arrived.set()


def announce(job_id: UUID) -> None:
    work_arrived.set()
    if settings.REDIS_URL:
        _send_to_broker(job_id)


def _send_to_broker(job_id: UUID) -> None:
    # Celery is slow to import, and most commands never need it.
    from kombu.exceptions import OperationalError

    from adjudication.jobs.broker import RUN_JOB, app

    try:
        app.send_task(RUN_JOB, [str(job_id)], retry=False, ignore_result=True)
    except OperationalError:
        logger.warning("Redis did not answer; job %s waits for the next sweep.", job_id)
