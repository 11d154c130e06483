from typing import TypedDict, cast

from django.http import FileResponse, Http404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from rest_framework.exceptions import APIException
from rest_framework.permissions import AllowAny
from rest_framework.request import Request

from adjudication.actions import manifests as actions
from adjudication.api.base import ApiView, OwnerOrAuditorView, operation
from adjudication.api.downloads import DownloadView
from adjudication.api.jobs import JobDict, job_detail
from adjudication.api.manifests.serializers import ExportSerializer, WaveQuery
from adjudication.api.pagination import Page
from adjudication.api.replies import Accepted, Created
from adjudication.queries import manifests
from adjudication.queries.deletions import withdrawal
from adjudication.views.http.rate_limits import count_lookup
from adjudication.views.http.users import user_of
from ledger.manifests import keys
from ledger.reports import REPORTS

REPORT = OpenApiParameter("report", str, OpenApiParameter.PATH, enum=list(REPORTS))
REPORT_TYPES = {(200, one.media_type.partition(";")[0]) for one in REPORTS.values()}


class ManifestsView(OwnerOrAuditorView):
    @operation("List the audit's manifests")
    def get(self, request: Request) -> Page[manifests.ManifestDict]:
        return self.paginate(manifests.listed(self.member), manifests.summary)

    @operation("Export a manifest", body=ExportSerializer)
    def post(self, request: Request) -> Accepted[JobDict]:
        """The job's result has the manifest's `number` and `hash`."""
        return job_detail(actions.request_export(actor=self.member, **self.body()))


class ManifestView(OwnerOrAuditorView):
    @operation("Read what a manifest states")
    def get(self, request: Request, number: int) -> manifests.ManifestDict:
        return manifests.summary(manifests.numbered(self.member, number))


class FileView(OwnerOrAuditorView, DownloadView):
    @operation("Download a manifest", responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, number: int) -> FileResponse:
        return manifests.file(self.member, number)


class PublicationView(OwnerOrAuditorView):
    @operation("Publish a manifest's hash")
    def post(self, request: Request, number: int) -> manifests.ManifestDict:
        """For the owner. It cannot be undone, but a later manifest supersedes it."""
        actions.publish(actor=self.member, manifest=manifests.numbered(self.member, number))
        return manifests.summary(manifests.numbered(self.member, number))


class ReportView(OwnerOrAuditorView, DownloadView):
    @operation(
        "Download a report of a manifest",
        query=WaveQuery,
        parameters=[REPORT],
        responses=dict.fromkeys(sorted(REPORT_TYPES), OpenApiTypes.BINARY),
    )
    def get(self, request: Request, number: int, report: str) -> FileResponse:
        """409 until it has been prepared."""
        return manifests.report(self.member, number, report, **self.query())

    @operation("Prepare a report of a manifest", query=WaveQuery, parameters=[REPORT])
    def post(self, request: Request, number: int, report: str) -> Accepted[JobDict]:
        manifest = manifests.numbered(self.member, number)
        return job_detail(
            actions.request_report(
                actor=self.member, manifest=manifest, report=report, **self.query()
            )
        )


class CheckView(OwnerOrAuditorView):
    @operation("Check the database against the chain")
    def post(self, request: Request) -> Accepted[JobDict]:
        """The job's result has `holds`, and each of the `checks` with its `state` and `detail`."""
        return job_detail(actions.request_check(actor=self.member))


class Gone(APIException):
    status_code = 410


class LookupView(ApiView):
    authentication_classes = ()
    permission_classes = (AllowAny,)

    @operation("Look a published manifest up by its hash")
    def get(self, request: Request, hash: str) -> manifests.PublishedManifestDict:
        """It needs no account. A hash that is not published is a 404, like an unknown one.

        One that was published, and whose audit has been deleted, is a 410.
        """
        count_lookup(request)
        if found := manifests.published(hash):
            return found
        if deletion := withdrawal(hash):
            day = deletion.requested_at.date()
            raise Gone(f"This manifest has been withdrawn: its audit was deleted on {day}.")
        raise Http404


class SigningKeyDict(TypedDict):
    number: int
    fingerprint: str
    public_pem: str
    is_current: bool


def _signing_key(key: keys.Key) -> SigningKeyDict:
    return cast(SigningKeyDict, key._asdict())


class KeysView(ApiView):
    @operation("List the signing keys")
    def get(self, request: Request) -> Page[SigningKeyDict]:
        return self.paginate(keys.public_keys(), _signing_key)

    @operation("Rotate the signing key")
    def post(self, request: Request) -> Created[SigningKeyDict]:
        """For whoever operates the server. Earlier manifests still verify."""
        actions.rotate_key(user=user_of(request))
        return _signing_key(keys.public_keys()[0])
