from functools import partial

from rest_framework.request import Request

from adjudication.actions import releases as actions
from adjudication.api.base import (
    OwnerOrAuditorView,
    OwnerView,
    ReasonSerializer,
    operation,
)
from adjudication.api.client.serializers import NewReleaseSerializer
from adjudication.api.jobs import JobDict, job_detail
from adjudication.api.pagination import Page
from adjudication.api.replies import Accepted
from adjudication.queries import releases
from ledger.models import Role


class ReleasesView(OwnerOrAuditorView):
    writers = (Role.OWNER,)

    @operation("List the releases to the client, newest first")
    def get(self, request: Request) -> Page[releases.ReleaseDict]:
        show = partial(releases.summaries, self.member)
        return self.paginate_together(releases.listed(self.member), show)

    @operation("Release results to the client", body=NewReleaseSerializer)
    def post(self, request: Request) -> Accepted[JobDict]:
        """It replaces the last release once the job is done. The job's result has its `number`."""
        return job_detail(actions.request_release(actor=self.member, **self.body()))


class WithdrawalView(OwnerView):
    @operation("Withdraw a release", body=ReasonSerializer)
    def post(self, request: Request, number: int) -> None:
        """409 unless it is the one in force."""
        actions.withdraw(actor=self.member, number=number, **self.body())
