from functools import partial
from typing import Annotated, TypedDict
from uuid import UUID

from rest_framework import serializers as s
from rest_framework.request import Request

from adjudication.actions import findings as editing
from adjudication.api.base import StrictSerializer, operation, texts
from adjudication.api.filters import serializer_for
from adjudication.api.pagination import Page
from adjudication.api.replies import Created
from adjudication.api.results.figures import DatedDict, ResultsView
from adjudication.queries import findings
from adjudication.queries.schema import doc
from adjudication.views.filters import FindingFilter, OneWaveFilter
from ledger.models import FindingChange
from ledger.models.limits import max_length
from standards.findings.shapes import Changes, Domain, Finding, FindingClaim, Question

FindingQuery = serializer_for(FindingFilter)
WaveQuery = serializer_for(OneWaveFilter)


class JudgementSerializer(StrictSerializer, s.ModelSerializer[FindingChange]):
    class Meta:
        model = FindingChange
        fields = editing.JUDGEMENT


class MergeSerializer(StrictSerializer):
    others = s.ListField(child=s.UUIDField(), help_text="The findings that it takes in.")


class SeparationSerializer(StrictSerializer):
    other = s.UUIDField(help_text="One of its `merged`.")


class SplitOffSerializer(StrictSerializer):
    claims = s.ListField(child=s.UUIDField(), help_text="Errors worded like these go with them.")
    title = s.CharField(
        max_length=max_length(FindingChange, "title"), required=False, allow_blank=True
    )


class OwnSitesSerializer(StrictSerializer):
    sites = texts(help_text="Domains, or parts of a site. They replace the present list.")


class FindingsDict(DatedDict):
    findings: list[Finding] | None
    finding_count: Annotated[int | None, doc("Before any filter or limit.")]
    changes: Annotated[Changes | None, doc("Since the wave before. Null if there is none.")]


class QuestionsDict(DatedDict):
    questions: list[Question] | None


class CitedDomainsDict(DatedDict):
    domains: list[Domain] | None


class SplitOffDict(TypedDict):
    id: UUID


class OwnSitesDict(TypedDict):
    sites: list[str]


class EditedView(ResultsView):
    writers = findings.EDITORS

    def finding(self, finding_id: UUID) -> Finding:
        return findings.one_of(findings.found(self.member), finding_id)


class FindingsView(ResultsView):
    @operation("List the findings", query=FindingQuery, operation_id="audits_findings_list")
    def get(self, request: Request) -> FindingsDict:
        """Core and high-risk ones come first, and then those in the most answers."""
        dated, counted = self.latest()
        wanted = dict(self.query())
        wave = wanted.pop("wave", "")
        if counted is None:
            return {**dated, "findings": None, "finding_count": None, "changes": None}
        found = findings.found(self.member, counted, wave)
        return {
            **dated,
            "findings": findings.matching(found, **wanted),
            "finding_count": found["finding_count"],
            "changes": findings.changes(self.member, counted, wave),
        }


class FindingView(EditedView):
    @operation("Read a finding")
    def get(self, request: Request, finding_id: UUID) -> Finding:
        return self.finding(finding_id)

    @operation("Describe a finding", body=JudgementSerializer)
    def patch(self, request: Request, finding_id: UUID) -> Finding:
        fields = self.body(partial=True)
        editing.describe(actor=self.member, finding_id=finding_id, **fields)
        return self.finding(finding_id)


class ClaimsView(EditedView):
    @operation("List a finding's claims")
    def get(self, request: Request, finding_id: UUID) -> Page[FindingClaim]:
        """`page_size` counts answers, and an answer can have several."""
        finding = self.finding(finding_id)
        answers = findings.answers_with(self.member, finding)
        return self.paginate_together(answers, partial(findings.claims, self.member, finding))


class MergeView(EditedView):
    @operation("Merge other findings into this one", body=MergeSerializer)
    def post(self, request: Request, finding_id: UUID) -> None:
        editing.merge(actor=self.member, finding_id=finding_id, **self.body())


class SeparationView(EditedView):
    @operation("Undo a merge", body=SeparationSerializer)
    def post(self, request: Request, finding_id: UUID) -> None:
        editing.separate(actor=self.member, finding_id=finding_id, **self.body())


class SplitView(EditedView):
    @operation("Split claims off as a new finding", body=SplitOffSerializer)
    def post(self, request: Request, finding_id: UUID) -> Created[SplitOffDict]:
        return {"id": editing.split(actor=self.member, finding_id=finding_id, **self.body())}


class QuestionsView(ResultsView):
    @operation("List what could not be checked, as questions for the client")
    def get(self, request: Request) -> QuestionsDict:
        dated, counted = self.latest()
        return {**dated, "questions": counted["findings"]["questions"] if counted else None}


class SourcesView(ResultsView):
    @operation("List cited domains and pages, by the errors that cite them", query=WaveQuery)
    def get(self, request: Request) -> CitedDomainsDict:
        dated, counted = self.latest()
        wave = self.query().get("wave", "")
        domains = findings.found(self.member, counted, wave)["domains"] if counted else None
        return {**dated, "domains": domains}


class OwnSitesView(EditedView):
    @operation("List the client's own sites")
    def get(self, request: Request) -> OwnSitesDict:
        return {"sites": findings.own_sites(self.member)}

    @operation("Set the client's own sites", body=OwnSitesSerializer)
    def put(self, request: Request) -> OwnSitesDict:
        return {"sites": editing.set_own_sites(actor=self.member, **self.body())}
