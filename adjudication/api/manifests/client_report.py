from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request

from adjudication.actions import client_report as actions
from adjudication.api.base import OwnerOrAuditorView, operation
from adjudication.api.jobs import JobDict, job_detail
from adjudication.api.manifests.serializers import ClientReportSerializer, WaveQuery
from adjudication.api.parsers import StrictJSONParser
from adjudication.api.replies import Accepted
from adjudication.blinding import access
from adjudication.queries import client_report
from ledger.models import Role


class ClientReportView(OwnerOrAuditorView):
    writers = (Role.OWNER,)
    parser_classes = (StrictJSONParser, MultiPartParser)

    @operation("Read the client report's summary and letterhead", query=WaveQuery)
    def get(self, request: Request) -> client_report.ClientReportDict:
        return client_report.written(self.member, **self.query())

    @operation("Write the summary and letterhead", body=ClientReportSerializer, query=WaveQuery)
    def patch(self, request: Request) -> client_report.ClientReportDict:
        """Manifests that are exported from now on hold them."""
        access.require_looking(self.member)
        which = self.query()
        actions.write(actor=self.member, **which, **self.body())
        return client_report.written(self.member, **which)

    @operation("Export a manifest, and make the client report from it", query=WaveQuery)
    def post(self, request: Request) -> Accepted[JobDict]:
        """The job's result has the `number` of the manifest, whose three reports are then ready."""
        access.require_looking(self.member)
        return job_detail(actions.request(actor=self.member, **self.query()))
