from uuid import UUID

from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework.request import Request

from adjudication.api.base import AuditView, operation
from adjudication.api.downloads import DownloadView
from adjudication.api.pagination import Page
from adjudication.queries import released
from ledger.reports import CLIENT_REPORTS
from standards.findings.released import ReleasedFinding, ReleasedFindings
from standards.findings.shapes import FindingClaim

REPORT_FILES = {
    (200, one.media_type.partition(";")[0]): OpenApiTypes.BINARY for one in CLIENT_REPORTS.values()
}


class _ReleasedView(AuditView):
    roles = released.READERS


class ReleaseView(_ReleasedView):
    @operation("Read what is released to the client")
    def get(self, request: Request) -> released.ReleasedDict:
        """404 while nothing is."""
        return released.summary(released.in_force(self.member))


class ReportView(_ReleasedView, DownloadView):
    @operation("Download a released report", responses=REPORT_FILES)
    def get(self, request: Request, report: str) -> FileResponse:
        return released.report(self.member, report)


class FindingsView(_ReleasedView):
    @operation(
        "Read the released findings, sources and questions", operation_id="released_findings"
    )
    def get(self, request: Request) -> ReleasedFindings:
        return released.findings(released.in_force(self.member))


class FindingView(_ReleasedView):
    @operation("Read a released finding")
    def get(self, request: Request, finding_id: UUID) -> ReleasedFinding:
        return released.finding(released.in_force(self.member), finding_id)


class ClaimsView(_ReleasedView):
    @operation("List a released finding's errors", operation_id="released_claims")
    def get(self, request: Request, finding_id: UUID) -> Page[FindingClaim]:
        release = released.in_force(self.member)
        claims = released.claims(release, released.finding(release, finding_id))
        return self.paginate_together(claims, list)


class ErrorView(_ReleasedView):
    @operation("Read a released error, with its answer and evidence")
    def get(self, request: Request, finding_id: UUID, item_id: UUID) -> released.ReleasedErrorDict:
        return released.error(self.member, finding_id, item_id)
