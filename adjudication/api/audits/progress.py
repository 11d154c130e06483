"""The pace of one audit's work, and what waits across all of a person's audits."""

from rest_framework.request import Request

from adjudication.api.base import ApiView, OwnerView, operation
from adjudication.api.pagination import Page
from adjudication.queries import agenda, overview
from adjudication.queries.workload import Workload, WorkloadDict


class ProgressView(OwnerView):
    @operation("See the work done and held, and the forecast")
    def get(self, request: Request) -> WorkloadDict:
        """Disputes, expert reviews and appeals are left out until you choose to look."""
        return Workload(self.member).whole()


class AgendaView(ApiView):
    @operation("List what waits for you and what is late, in each of your audits")
    def get(self, request: Request) -> Page[agenda.AgendaDict]:
        return self.paginate_together(overview.memberships(request.user), agenda.of)
