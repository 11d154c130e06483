"""An audit's use of a model."""

from typing import Annotated, TypedDict

from rest_framework.request import Request

from adjudication.actions import assistance
from adjudication.api.base import OwnerView, operation
from adjudication.api.citations.serializers import ModelChoiceSerializer
from adjudication.api.jobs import JobProgressDict, job_progress
from adjudication.queries.assistance import SuggestionRateDict, rates, self_review
from adjudication.queries.schema import doc


class ModelUseDict(TypedDict):
    drafts_claims: bool
    suggests_verdicts: bool
    model: Annotated[str, doc("The one that the operator has turned on, if any.")]
    self_review: Annotated[str, doc("Says so if the model is under audit (N76).")]
    job: JobProgressDict | None
    rates: Annotated[list[SuggestionRateDict] | None, doc("Null while you work blind.")]


class AssistanceView(OwnerView):
    @operation("Read an audit's use of a model")
    def get(self, request: Request) -> ModelUseDict:
        chosen, model = assistance.in_force(self.member.audit), assistance.available_model()
        job = assistance.latest_job(self.member.audit)
        return {
            "drafts_claims": chosen.drafts_claims,
            "suggests_verdicts": chosen.suggests_verdicts,
            "model": model,
            "self_review": self_review(self.member, model),
            "job": job_progress(job) if job else None,
            "rates": rates(self.member),
        }

    @operation("Choose what the model may suggest", body=ModelChoiceSerializer)
    def put(self, request: Request) -> ModelUseDict:
        """It also starts whatever work is outstanding."""
        assistance.set_assistance(actor=self.member, **self.body())
        return self.get(request)
