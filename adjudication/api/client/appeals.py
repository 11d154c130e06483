from uuid import UUID

from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request

from adjudication.actions import releases
from adjudication.actions.appeals import withdraw_appeal
from adjudication.api.base import AuditView, operation
from adjudication.api.client.serializers import NewClientAppealSerializer
from adjudication.api.pagination import Page
from adjudication.api.parsers import StrictJSONParser
from adjudication.api.replies import Created
from adjudication.blinding import access
from adjudication.queries.appeals import appeal_for
from adjudication.queries.client_appeals import ClientAppealDict, detail
from ledger.models import Role


class AppealsView(AuditView):
    roles = (Role.CLIENT,)
    parser_classes = (StrictJSONParser, MultiPartParser)

    @operation("List your appeals as a client, with their steps")
    def get(self, request: Request) -> Page[ClientAppealDict]:
        return self.paginate(access.appeals(self.member), detail)

    @operation("Appeal a released error", body=NewClientAppealSerializer)
    def post(self, request: Request) -> Created[ClientAppealDict]:
        """409 where the error has an `appeal_obstacle`."""
        return detail(releases.appeal(actor=self.member, **self.body()))


class WithdrawalView(AuditView):
    roles = (Role.CLIENT,)

    @operation("Withdraw your appeal as a client")
    def post(self, request: Request, appeal_id: UUID) -> ClientAppealDict:
        withdraw_appeal(actor=self.member, appeal=appeal_for(self.member, appeal_id))
        return detail(appeal_for(self.member, appeal_id))
