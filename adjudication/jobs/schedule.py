"""Queueing the periodic jobs that are due."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from adjudication.jobs.queue import enqueue
from adjudication.jobs.registry import all_handlers
from adjudication.models.jobs import Job, Schedule


def enqueue_due() -> None:
    not_due = set(Schedule.objects.filter(due_at__gt=timezone.now()).values_list("kind", flat=True))
    for kind, handler in all_handlers().items():
        if handler.every and kind not in not_due:
            _enqueue_once(kind, handler.every)


@transaction.atomic
def _enqueue_once(kind: str, every: timedelta) -> None:
    now = timezone.now()
    Schedule.objects.get_or_create(kind=kind, defaults={"due_at": now})
    if not Schedule.objects.filter(kind=kind, due_at__lte=now).update(due_at=now + every):
        return
    earlier = Job.objects.filter(kind=kind, requested_by=None, audit_id=None)
    earlier.exclude(finished_at=None).delete()
    if not earlier.exists():
        enqueue(kind)
