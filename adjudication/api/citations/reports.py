"""The citation checks on any Markdown text."""

from typing import Annotated, NotRequired, TypedDict
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.urls import reverse
from rest_framework.request import Request

from adjudication.actions import citation_reports
from adjudication.api.base import ApiView, operation
from adjudication.api.citations.serializers import RowVerdictsSerializer, TextToCheckSerializer
from adjudication.api.jobs import JobProgressDict, job_progress
from adjudication.api.replies import Accepted
from adjudication.models import Job
from adjudication.queries.citations import IsRetracted, Passing, StatusName, VerdictName
from adjudication.queries.schema import doc
from adjudication.views.http.users import user_of
from standards.evidence.citations import Kind


class ReportRowDict(TypedDict):
    kind: Annotated[str, doc(choices=Kind)]
    id: str
    sentence: str
    status: StatusName
    is_retracted: NotRequired[IsRetracted]
    explanation: str
    is_stale: bool
    source_title: str
    source_sentences: list[str]
    snapshots: list[str]
    verdict: VerdictName | None


class CitationReportDict(JobProgressDict):
    citations: Annotated[list[ReportRowDict], doc("Empty until the state is `done`.")]
    passing: Passing


def _own(request: Request, job_id: UUID) -> Job:
    return get_object_or_404(citation_reports.reports_of(user_of(request)), pk=job_id)


def _report(job: Job) -> CitationReportDict:
    found = job.result or {"citations": [], "passing": None}
    return {**job_progress(job), "citations": found["citations"], "passing": found["passing"]}


class ReportsView(ApiView):
    @operation("Check the citations of a text", body=TextToCheckSerializer)
    def post(self, request: Request) -> Accepted[CitationReportDict]:
        """Read the address in `Location` until the report's state is `done`."""
        job = citation_reports.start_report(user=user_of(request), **self.body())
        self.headers["Location"] = reverse("api:citation_report", args=[job.id])
        return _report(job)


class ReportView(ApiView):
    @operation("Read your report")
    def get(self, request: Request, job_id: UUID) -> CitationReportDict:
        return _report(_own(request, job_id))


class ReportVerdictsView(ApiView):
    @operation("Give verdicts in your report", body=RowVerdictsSerializer)
    def post(self, request: Request, job_id: UUID) -> CitationReportDict:
        report, body = _own(request, job_id), self.body()
        job = citation_reports.judge_report(user=user_of(request), report=report.id, **body)
        return _report(job)
