from functools import partial
from uuid import UUID

from django.http import FileResponse
from django.shortcuts import get_object_or_404
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request

from adjudication.actions import appeals as actions
from adjudication.api.appeals import serializers
from adjudication.api.base import AuditView, OwnerOrAuditorView, OwnerView, operation
from adjudication.api.downloads import STORED_FILE, DownloadView
from adjudication.api.pagination import Page
from adjudication.api.parsers import StrictJSONParser
from adjudication.api.replies import Created
from adjudication.blinding import access
from adjudication.queries import appeals
from ledger.models import Role


class OpeningsView(OwnerOrAuditorView):
    @operation("List what each appellant sees")
    def get(self, request: Request) -> Page[appeals.OpeningDict]:
        """`engines` is null where some are named and you have not chosen to look."""
        return self.paginate(appeals.appellants(self.member), partial(appeals.opening, self.member))


class OpeningView(OwnerView):
    @operation("Open results to an appellant", body=serializers.NewOpeningSerializer)
    def put(self, request: Request, member_id: UUID) -> appeals.OpeningDict:
        """It replaces what they saw before. With nothing named, they see nothing."""
        owner, appellant = self.member, appeals.appellant_for(self.member, member_id)
        actions.open_results(actor=owner, appellant=appellant, **self.body())
        return appeals.opening(owner, appeals.appellant_for(owner, member_id))


class OpenedAnswersView(AuditView):
    roles = (Role.APPELLANT,)

    @operation("List the results opened to you, by answer", query=serializers.OpenedFilters)
    def get(self, request: Request) -> Page[appeals.OpenedSummaryDict]:
        rows = appeals.opened_answers(self.member, **self.query())
        return self.paginate(rows, appeals.opened_summary)


class OpenedAnswerView(AuditView):
    roles = (Role.APPELLANT,)

    @operation("Read an answer's results with their evidence")
    def get(self, request: Request, answer_id: UUID) -> appeals.OpenedAnswerDict:
        row = get_object_or_404(access.opened_answers(self.member), pk=answer_id)
        return appeals.opened_answer(self.member, row)


class AppealsView(AuditView):
    roles = appeals.READERS
    writers = (Role.APPELLANT,)
    parser_classes = (StrictJSONParser, MultiPartParser)

    @operation("List appeals")
    def get(self, request: Request) -> Page[appeals.AppealSummaryDict]:
        """An appellant's own; all of them for an owner or auditor who looks."""
        return self.paginate(access.appeals(self.member), appeals.summary)

    @operation("File an appeal", body=serializers.NewAppealSerializer)
    def post(self, request: Request) -> Created[appeals.AppealDict]:
        """409 once the result's window has closed."""
        given = self.body()
        answer = get_object_or_404(access.opened_answers(self.member), pk=given.pop("answer"))
        filed = actions.file_appeal(actor=self.member, answer=answer, **given)
        return appeals.detail(self.member, filed)


class AppealView(AuditView):
    roles = appeals.READERS

    @operation("Read an appeal, its steps and its outcome")
    def get(self, request: Request, appeal_id: UUID) -> appeals.AppealDict:
        return appeals.detail(self.member, appeals.appeal_for(self.member, appeal_id))


class WithdrawalView(AuditView):
    roles = (Role.APPELLANT,)

    @operation("Withdraw your appeal", body=serializers.AppealWithdrawalSerializer)
    def post(self, request: Request, appeal_id: UUID) -> appeals.AppealDict:
        member, appeal = self.member, appeals.appeal_for(self.member, appeal_id)
        actions.withdraw_appeal(actor=member, appeal=appeal, **self.body())
        return appeals.detail(member, appeals.appeal_for(member, appeal_id))


class AttachmentView(AuditView, DownloadView):
    roles = (*appeals.READERS, Role.CLIENT)

    @operation("Download an appeal's attachment", responses=STORED_FILE)
    def get(self, request: Request, appeal_id: UUID, number: int) -> FileResponse:
        """They are numbered from 1."""
        return appeals.attachment(self.member, appeal_id, number)
