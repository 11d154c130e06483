from typing import Annotated, TypedDict
from uuid import UUID

from django.shortcuts import get_object_or_404
from rest_framework.request import Request

from adjudication.actions import quality
from adjudication.api.base import OwnerOrAuditorView, ReasonSerializer, operation
from adjudication.api.jobs import JobDict, job_detail
from adjudication.api.pagination import Page
from adjudication.api.replies import Accepted, Created
from adjudication.api.results.serializers import AttestationSerializer, RatesFilters
from adjudication.queries import figures
from adjudication.queries.figure_types import FiguresDict, RatesDict, ReviewAgreementDict
from adjudication.queries.figures import QualityLevelDict, ReviewerFiguresDict
from adjudication.queries.schema import Timestamp, doc
from adjudication.queries.waves import WaveReader


class DatedDict(TypedDict):
    computed_at: Annotated[
        Timestamp | None,
        doc("For a large audit it is null, like `figures`, until `results/refresh` is done."),
    ]
    is_stale: Annotated[bool, doc("The record has grown since.")]


class DatedRatesDict(DatedDict):
    figures: RatesDict | None


class DatedAgreementDict(DatedDict):
    figures: ReviewAgreementDict | None


class DatedReviewersDict(DatedDict):
    figures: list[ReviewerFiguresDict] | None


class DatedQualityDict(DatedDict):
    figures: QualityLevelDict | None


class ResultsView(OwnerOrAuditorView):
    def latest(self) -> tuple[DatedDict, FiguresDict | None]:
        found = figures.latest(self.member)
        return {"computed_at": found.computed_at, "is_stale": found.is_stale}, found.figures


class RatesView(ResultsView):
    @operation("Read what was found", query=RatesFilters)
    def get(self, request: Request) -> DatedRatesDict:
        (dated, found), wave = self.latest(), self.query().get("wave")
        if found and wave:
            return {**dated, "figures": WaveReader(self.member, found).results(wave)}
        return {**dated, "figures": found["results"] if found else None}


class AgreementView(ResultsView):
    @operation("Read how far reviews agree")
    def get(self, request: Request) -> DatedAgreementDict:
        dated, found = self.latest()
        return {**dated, "figures": found["agreement"] if found else None}


class ReviewersView(ResultsView):
    @operation("Read each reviewer's figures")
    def get(self, request: Request) -> DatedReviewersDict:
        dated, found = self.latest()
        named = figures.reviewers(self.member, found["reviewers"]) if found else None
        return {**dated, "figures": named}


class QualityView(ResultsView):
    @operation("Read the quality level")
    def get(self, request: Request) -> DatedQualityDict:
        dated, found = self.latest()
        return {**dated, "figures": figures.quality(found) if found else None}


class RefreshView(ResultsView):
    @operation("Compute a large audit's figures anew")
    def post(self, request: Request) -> Accepted[JobDict]:
        return job_detail(quality.refresh_figures(actor=self.member))


class AttestationsView(ResultsView):
    @operation("List outside attestations")
    def get(self, request: Request) -> Page[figures.AttestationDict]:
        return self.paginate(figures.attestations(self.member), figures.attestation)

    @operation("Record an outside attestation", body=AttestationSerializer)
    def post(self, request: Request) -> Created[figures.AttestationDict]:
        row = quality.attest(actor=self.member, **self.body())
        return figures.attestation(row)


class RetractionView(ResultsView):
    @operation("Retract an attestation", body=ReasonSerializer)
    def post(self, request: Request, attestation_id: UUID) -> None:
        row = get_object_or_404(figures.attestations(self.member), pk=attestation_id)
        quality.retract(actor=self.member, attestation=row, **self.body())
