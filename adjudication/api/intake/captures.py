from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request

from adjudication.api.base import AuditView, operation
from adjudication.api.filters import serializer_for
from adjudication.blinding import access
from adjudication.queries import captures
from adjudication.views.filters import CaptureFilter

CaptureFilters = serializer_for(CaptureFilter)


class CapturesDict(captures.CaptureSummaryDict):
    next: str | None
    previous: str | None
    results: list[captures.CaptureRowDict]


class CapturesView(AuditView):
    @operation(
        "Count each prompt's answers by wave, market and engine",
        query=CaptureFilters,
        parameters=[*(OpenApiParameter(name, int) for name in ("page", "page_size"))],
    )
    def get(self, request: Request) -> CapturesDict:
        """Shows which captures are missing, uneven or excluded. The prompts come in pages."""
        access.require_looking(self.member)
        table = captures.Table(self.member, **self.query())
        return {**table.summary(), **self.paginate(table.keys, table.row)}
