"""Correcting answers, and withdrawing an import."""

from functools import partial
from typing import Annotated, Any, TypedDict
from uuid import UUID

from django.shortcuts import get_object_or_404
from rest_framework import serializers as s
from rest_framework.request import Request

from adjudication.actions.answers import IMPORTERS
from adjudication.actions.bulk_corrections import CorrectionPreviewDict, Selection, correct, preview
from adjudication.actions.withdrawals import withdraw_import
from adjudication.api.base import AuditView, ReasonSerializer, operation
from adjudication.api.intake import serializers
from adjudication.api.pagination import Page
from adjudication.api.replies import Accepted, Created
from adjudication.models import Job
from adjudication.queries import imports
from adjudication.queries.schema import doc


class AnswersCorrectedDict(TypedDict):
    corrected: Annotated[int, doc("Those that had other values.")]


class CorrectionStartedDict(TypedDict):
    job: Annotated[UUID, doc("Its result has `corrected`.")]


class CorrectionSerializer(ReasonSerializer):
    """Send `answers` or `filter`."""

    answers = s.ListField(child=s.UUIDField(), allow_empty=False, required=False)
    values = s.DictField(
        child=s.CharField(allow_blank=True),
        allow_empty=False,
        help_text="A column of the answers file to its new value, as a cell would hold it.",
    )
    filter = s.DictField(
        required=False, help_text="The list of answers' parameters. With `{}`, every answer."
    )
    dry_run = s.BooleanField(default=False, help_text="Preview it, and correct nothing.")
    previewed = s.CharField(
        default="", help_text="A dry run's fingerprint. With another effect by now, it is 409."
    )

    def validate_filter(self, value: Any) -> Any:
        return serializers.AnswerFilterSerializer().run_validation(value)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("answers" in attrs) == ("filter" in attrs):
            raise s.ValidationError("Send either answers or a filter.")
        return attrs


class CorrectionsView(AuditView):
    roles = IMPORTERS

    @operation("Correct what is known about answers", body=CorrectionSerializer)
    def post(
        self, request: Request
    ) -> CorrectionPreviewDict | Created[AnswersCorrectedDict] | Accepted[CorrectionStartedDict]:
        """All or nothing. Decisions that rest on a corrected field are reopened.

        A filter that changes more than 200 answers starts a job.
        """
        sent = self.body()
        selection = Selection(sent.pop("answers", ()), sent.pop("filter", {}))
        if sent.pop("dry_run"):
            return preview(actor=self.member, selection=selection, values=sent["values"])
        is_filter = not selection.answers
        outcome = correct(actor=self.member, selection=selection, may_queue=is_filter, **sent)
        return {"job": outcome.id} if isinstance(outcome, Job) else {"corrected": outcome}


class ImportsView(AuditView):
    roles = IMPORTERS

    @operation("List the imports of answers")
    def get(self, request: Request) -> Page[imports.AnswerSourceDict]:
        """Newest first."""
        return self.paginate(imports.imports(self.member), partial(imports.shown, self.member))


class ImportWithdrawalView(AuditView):
    roles = IMPORTERS

    @operation("Withdraw an import", body=ReasonSerializer)
    def post(self, request: Request, import_id: UUID) -> None:
        """Its answers count nowhere, and their ids are free. Once somebody has begun, it is 409."""
        source = get_object_or_404(imports.imports(self.member), pk=import_id)
        withdraw_import(actor=self.member, source=source, **self.body())
