"""Storing a large audit's counts, so that a page has only a little to add to them."""

from collections.abc import Callable, Iterator
from datetime import timedelta
from functools import partial
from typing import Any
from uuid import UUID

from adjudication.jobs import periodic
from adjudication.models import Job, Summary
from adjudication.queries import answer_counts, finished_work
from ledger.models import Audit

MOST_LEFT_TO_A_PAGE = 2000


def _due() -> Iterator[tuple[UUID, str, Callable[[], dict[str, Any]]]]:
    for audit_id in Audit.objects.values_list("pk", flat=True):
        for name in answer_counts.COUNTS:
            if answer_counts.is_behind(audit_id, name, MOST_LEFT_TO_A_PAGE):
                yield audit_id, name, partial(answer_counts.to_store, audit_id, name)
        if finished_work.is_behind(audit_id, MOST_LEFT_TO_A_PAGE):
            yield audit_id, finished_work.NAME, partial(finished_work.to_store, audit_id)


@periodic("store_summaries", every=timedelta(minutes=1), heavy_if=lambda: any(_due()))
def store_summaries(job: Job) -> None:
    for audit_id, name, count in _due():
        Summary.objects.update_or_create(
            audit_id=audit_id, name=name, defaults={"content": count()}
        )
