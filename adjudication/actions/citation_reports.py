"""The citation checks on a text of one's own. A report is no part of any audit's record."""

from collections.abc import Callable, Mapping, Sequence
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from adjudication import jobs
from adjudication.models import Job
from ledger.errors import Conflict
from ledger.models import OutsideAccess, User
from ledger.sources import NOT_CHECKED, check_citation, check_text
from ledger.sources.reports import LONGEST_TEXT, with_verdicts

JOB = "check_citations"
KEPT_FOR = timedelta(days=30)


def reports_of(user: User) -> QuerySet[Job]:
    return Job.objects.filter(kind=JOB, requested_by=user).defer("arguments")


@transaction.atomic
def start_report(*, user: User, text: str) -> Job:
    if not text.strip() or len(text) > LONGEST_TEXT:
        raise ValidationError({"text": f"Give a text of up to {LONGEST_TEXT:,} characters."})
    # Look-ups wait their turn with each source, so several long texts would hold every worker.
    if reports_of(user).filter(state=Job.State.RUNNING).exists():
        raise Conflict("Your last text is still being checked. Wait for it to finish.")
    return jobs.enqueue(JOB, actor=user, text=text)


def make_report(text: str, report: Callable[[int, int], None]) -> dict[str, Any]:
    if OutsideAccess.current().lookups_enabled:
        return check_text(text, check=check_citation, progress=report)
    return check_text(text, check=lambda citation: NOT_CHECKED)


@transaction.atomic
def judge_report(*, user: User, report: UUID, verdicts: Sequence[Mapping[str, Any]]) -> Job:
    """Each entry has the `row` of a pair, counted from 0, and its `verdict` or None."""
    job = get_object_or_404(reports_of(user).select_for_update(), pk=report)
    if job.result is None:
        raise Conflict("This text has not been checked yet.")
    job.result = with_verdicts(job.result, {one["row"]: one["verdict"] for one in verdicts})
    job.save(update_fields=["result"])
    return job


def delete_old_reports() -> None:
    Job.objects.filter(kind=JOB, finished_at__lt=timezone.now() - KEPT_FOR).delete()
