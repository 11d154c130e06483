"""Storing a large audit's counts, so that a page has only a little to add to them."""

from collections.abc import Callable, Iterator
from datetime import timedelta
from typing import Any
from uuid import UUID

from adjudication.jobs import periodic
from adjudication.models import Job, Summary
from adjudication.queries import answer_counts, assistance, finished_work
from ledger.models import Audit

MOST_LEFT_TO_A_PAGE = 2000
COUNTS = (answer_counts.BY_COLUMNS, answer_counts.BY_PROMPT, assistance.OUTCOME_COUNT)


def _due() -> Iterator[tuple[UUID, str, Callable[[UUID], dict[str, Any]]]]:
    for audit_id in Audit.objects.values_list("pk", flat=True):
        for count in COUNTS:
            if count.is_behind(audit_id, MOST_LEFT_TO_A_PAGE):
                yield audit_id, count.name, count.to_store
        if finished_work.is_behind(audit_id, MOST_LEFT_TO_A_PAGE):
            yield audit_id, finished_work.NAME, finished_work.to_store


@periodic("store_summaries", every=timedelta(minutes=1), heavy_if=lambda: any(_due()))
def store_summaries(job: Job) -> None:
    for audit_id, name, to_store in _due():
        content = to_store(audit_id)
        Summary.objects.update_or_create(
            audit_id=audit_id, name=name, defaults={"content": content}
        )
