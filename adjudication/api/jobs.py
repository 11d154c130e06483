"""Long work is answered with a job, which the client then follows."""

from typing import Annotated, Any, TypedDict
from uuid import UUID

from rest_framework.request import Request

from adjudication.api.base import ApiView, operation
from adjudication.models import Job
from adjudication.queries import overview
from adjudication.queries.schema import Timestamp, doc, from_attributes


class JobProgressDict(TypedDict):
    """How far a job has come, for all who may follow it, whoever started it."""

    id: UUID
    state: Annotated[str, doc(choices=Job.State.values)]
    done: int
    total: Annotated[int, doc("0 until it is known.")]
    error: Annotated[str, doc("Why it failed, if it did.")]


class JobDict(JobProgressDict):
    kind: str
    result: Annotated[Any, doc("What it came to, once it is done.")]
    created_at: Timestamp
    finished_at: Timestamp | None


def job_progress(job: Job) -> JobProgressDict:
    done, total = job.progress
    return {"id": job.id, "state": job.state, "done": done, "total": total, "error": job.error}


def job_detail(job: Job) -> JobDict:
    return from_attributes(JobDict, job, **job_progress(job))


class JobView(ApiView):
    @operation("Follow a job that you started")
    def get(self, request: Request, job_id: UUID) -> JobDict:
        """Ask again until its state is `done` or `failed`."""
        return job_detail(overview.job_for(request.user, job_id))
