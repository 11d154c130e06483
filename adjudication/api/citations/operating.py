"""The operator's switches and sources, and how the sources are doing."""

from dataclasses import asdict
from typing import Annotated, TypedDict, cast
from uuid import UUID

from django.http import Http404
from django.shortcuts import get_object_or_404
from rest_framework.request import Request

from adjudication.actions import outside
from adjudication.api.base import ApiView, operation
from adjudication.api.citations.serializers import CustomSourceSerializer, OutsideAccessSerializer
from adjudication.api.jobs import JobDict, job_detail
from adjudication.api.pagination import Page
from adjudication.api.replies import Accepted, Created
from adjudication.queries.schema import Timestamp, doc, doc_of, from_attributes
from adjudication.views.http.users import user_of
from ledger.models import CustomSource, OutsideAccess
from ledger.sources import source_health


class OutsideAccessDict(TypedDict):
    """Keys are never sent back."""

    lookups_enabled: bool
    contact_email: Annotated[str, doc_of(OutsideAccess, "contact_email")]
    assistant_enabled: bool
    assistant_url: Annotated[str, doc_of(OutsideAccess, "assistant_url")]
    assistant_model: str


class CustomSourceDict(TypedDict):
    id: UUID
    name: str
    url: Annotated[str, doc_of(CustomSource, "url")]
    results_path: Annotated[str, doc_of(CustomSource, "results_path")]
    title_path: Annotated[str, doc_of(CustomSource, "title_path")]
    authors_path: str
    author_name_path: Annotated[str, doc_of(CustomSource, "author_name_path")]
    year_path: str
    doi_path: str
    abstract_path: str
    self_test_title: Annotated[str, doc_of(CustomSource, "self_test_title")]
    self_test_surname: str


def _source(row: CustomSource) -> CustomSourceDict:
    return from_attributes(CustomSourceDict, row)


class SourceHealthDict(TypedDict):
    source: str
    state: Annotated[str, doc(choices=["off", "untested", "healthy", "failing"])]
    problem: str
    self_tested_at: Timestamp | None
    resting_until: Timestamp | None


class SourcesHealthDict(TypedDict):
    sources: list[SourceHealthDict]


class HealthView(ApiView):
    @operation("Read each source's state")
    def get(self, request: Request) -> SourcesHealthDict:
        """As last recorded. No source is asked."""
        return {"sources": [cast(SourceHealthDict, asdict(one)) for one in source_health()]}

    @operation("Run each source's self-test")
    def post(self, request: Request) -> Accepted[JobDict]:
        return job_detail(outside.start_probe(user=user_of(request)))


class OperatorView(ApiView):
    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        outside.require_operator(user_of(request))


class AccessView(OperatorView):
    @operation("Read what may leave the machine")
    def get(self, request: Request) -> OutsideAccessDict:
        return from_attributes(OutsideAccessDict, OutsideAccess.current())

    @operation("Change what may leave the machine", body=OutsideAccessSerializer)
    def patch(self, request: Request) -> OutsideAccessDict:
        fields = self.body(partial=True)
        outside.set_access(user=user_of(request), **fields)
        return self.get(request)


class TrialView(OperatorView):
    @operation("Read the model's last trial")
    def get(self, request: Request) -> JobDict:
        """Its `result` has `model`, `claims` and `discarded`."""
        if job := outside.latest_job(outside.TRIAL_JOB):
            return job_detail(job)
        raise Http404

    @operation("Try the model on two sentences")
    def post(self, request: Request) -> Accepted[JobDict]:
        return job_detail(outside.start_trial(user=user_of(request)))


class SourcesView(OperatorView):
    @operation("List your own sources")
    def get(self, request: Request) -> Page[CustomSourceDict]:
        return self.paginate(CustomSource.objects.all(), _source)

    @operation("Add a JSON source", body=CustomSourceSerializer)
    def post(self, request: Request) -> Created[CustomSourceDict]:
        row = outside.save_source(user=user_of(request), **self.body())
        return _source(row)


class SourceView(OperatorView):
    @operation("Change a JSON source", body=CustomSourceSerializer)
    def patch(self, request: Request, source_id: UUID) -> CustomSourceDict:
        source = get_object_or_404(CustomSource, pk=source_id)
        fields = self.body(partial=True)
        row = outside.save_source(user=user_of(request), source=source, **fields)
        return _source(row)

    @operation("Remove a JSON source")
    def delete(self, request: Request, source_id: UUID) -> None:
        source = get_object_or_404(CustomSource, pk=source_id)
        outside.remove_source(user=user_of(request), source=source)
