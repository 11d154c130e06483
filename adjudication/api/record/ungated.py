"""Results that escaped the medicine gate, for the owner to reopen."""

from typing import Annotated, TypedDict

from rest_framework.request import Request

from adjudication.actions.ungated import reopen_ungated
from adjudication.api.base import OwnerView, operation
from adjudication.api.pagination import Page
from adjudication.api.record.serializers import ReopenUngatedSerializer
from adjudication.blinding import access
from adjudication.queries import ungated
from adjudication.queries.schema import doc


class ReopenedDict(TypedDict):
    count: Annotated[int, doc("How many claims were sent back to extraction.")]


class UngatedResultsView(OwnerView):
    @operation("List the conclusions on medicine claims that have no proposition")
    def get(self, request: Request) -> Page[ungated.UngatedResultDict]:
        return self.paginate(ungated.items(self.member), ungated.item)

    @operation("Reopen them", body=ReopenUngatedSerializer)
    def post(self, request: Request) -> ReopenedDict:
        access.require_looking(self.member)
        count = reopen_ungated(actor=self.member, **self.body())
        return {"count": count}
