"""The curator's routes for appeals that wait for new evidence."""

from functools import partial
from uuid import UUID

from django.http import FileResponse
from rest_framework.request import Request

from adjudication.actions import appeal_evidence as actions
from adjudication.actions.facts import CURATORS
from adjudication.api.base import AuditView, ReasonSerializer, operation
from adjudication.api.downloads import STORED_FILE, DownloadView
from adjudication.api.pagination import Page
from adjudication.queries import appeal_evidence
from adjudication.queries.appeal_evidence import EvidenceRequestDict


class RequestsView(AuditView):
    roles = CURATORS

    @operation("List the appeals that wait for new evidence")
    def get(self, request: Request) -> Page[EvidenceRequestDict]:
        """They go on when the next pack version is locked."""
        show = partial(appeal_evidence.request, self.member)
        return self.paginate(appeal_evidence.waiting(self.member), show)


class ReadingView(AuditView):
    roles = CURATORS

    @operation("Choose to read a waiting appeal's grounds")
    def post(self, request: Request, appeal_id: UUID) -> EvidenceRequestDict:
        """It is recorded, and you cannot then admit or hear an appeal on the answer."""
        member = self.member
        actions.read_grounds(actor=member, appeal=appeal_evidence.appeal_for(member, appeal_id))
        appeal = appeal_evidence.appeal_for(member, appeal_id)
        return appeal_evidence.request(member, appeal)


class EndView(AuditView):
    roles = CURATORS

    @operation("Let an appeal go on without new evidence", body=ReasonSerializer)
    def post(self, request: Request, appeal_id: UUID) -> None:
        appeal = appeal_evidence.appeal_for(self.member, appeal_id)
        actions.end_wait(actor=self.member, appeal=appeal, **self.body())


class AttachmentView(AuditView, DownloadView):
    roles = CURATORS

    @operation("Download a waiting appeal's attachment", responses=STORED_FILE)
    def get(self, request: Request, appeal_id: UUID, number: int) -> FileResponse:
        """They are numbered from 1. Choose to read the grounds first."""
        return appeal_evidence.attachment(self.member, appeal_id, number)
