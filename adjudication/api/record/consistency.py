"""Results that differ on the same claim, for a senior to reopen or to explain."""

from typing import Annotated, TypedDict
from uuid import UUID

from rest_framework.request import Request

from adjudication.actions import consistency as actions
from adjudication.api.base import AuditView, operation
from adjudication.api.pagination import Page
from adjudication.api.record.serializers import ComparisonSerializer
from adjudication.api.replies import Created
from adjudication.blinding import access, comparing
from adjudication.queries import consistency
from adjudication.queries.schema import doc


class InconsistenciesView(AuditView):
    roles = comparing.READERS

    @operation("List the claims whose results differ, the unexplained first")
    def get(self, request: Request) -> Page[consistency.InconsistencyDict]:
        actions.refresh_for(actor=self.member)
        rows, mask = consistency.listed(self.member), access.mask_for(self.member)
        return self.paginate(rows, lambda row: consistency.summary(row, mask))


class InconsistencyView(AuditView):
    roles = comparing.READERS

    @operation("Read the results that differ on a claim")
    def get(self, request: Request, inconsistency_id: UUID) -> consistency.InconsistencyDetailDict:
        actions.refresh_for(actor=self.member)
        return consistency.detail(self.member, consistency.one(self.member, inconsistency_id))


class OpenInconsistencyView(AuditView):
    roles = comparing.READERS

    @operation("Open them, which is recorded")
    def post(self, request: Request, inconsistency_id: UUID) -> consistency.InconsistencyDetailDict:
        row = consistency.one(self.member, inconsistency_id)
        actions.open_inconsistency(actor=self.member, inconsistency=row)
        return consistency.detail(self.member, row)


class ComparisonDict(TypedDict):
    id: UUID
    reopened: Annotated[int, doc("How many results were reopened.")]


class ComparisonsView(AuditView):
    roles = comparing.RULERS

    @operation("Reopen some, or record why they differ", body=ComparisonSerializer)
    def post(self, request: Request, inconsistency_id: UUID) -> Created[ComparisonDict]:
        row = consistency.one(self.member, inconsistency_id)
        made = actions.compare(actor=self.member, inconsistency=row, **self.body())
        return {"id": made.id, "reopened": len(made.reopened)}
