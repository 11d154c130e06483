"""Reference gaps by group, and the files that the pack exports."""

from functools import partial
from typing import Annotated, Any, TypedDict
from uuid import UUID

from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers as s
from rest_framework.request import Request

from adjudication.actions import gaps as filling
from adjudication.api.base import StrictSerializer, operation
from adjudication.api.downloads import DownloadView
from adjudication.api.pack.base import CuratorView, PackView
from adjudication.api.pack.facts import DraftView
from adjudication.api.pagination import Page
from adjudication.api.replies import Created
from adjudication.queries import gaps, pack, pack_files
from adjudication.queries.schema import doc
from standards.protocol.facts import STATUSES

SHEET = {(200, pack_files.MEDIA_TYPES["xlsx"]): OpenApiTypes.BINARY}
PACK_FILE = SHEET | {(200, pack_files.MEDIA_TYPES["json"]): OpenApiTypes.ANY}


class GapGroupsSerializer(StrictSerializer):
    linked = s.BooleanField(default=False, help_text="The linked gaps, in place of the open ones.")


class GapPassageSerializer(StrictSerializer):
    document = s.UUIDField()
    page = s.IntegerField(min_value=1)
    excerpt = s.CharField(help_text="The document's own words, such as a passage's `text`.")
    status = s.ChoiceField(list(STATUSES))
    statement = s.CharField(required=False, help_text="Default: the excerpt.")


class PackFileSerializer(StrictSerializer):
    type = s.ChoiceField(pack_files.FILE_TYPES, default="xlsx")


class FilledGapDict(TypedDict):
    fact: pack.DraftFactDict
    claims: Annotated[list[UUID], doc("The gap, and every gap that is the same claim.")]
    too_early: Annotated[int, doc("How many predate the fact, and so will not be reopened.")]


def _filled(view: CuratorView, filled: filling.Filled) -> FilledGapDict:
    fact = pack.draft_fact(view.member, filled.fact)
    return {"fact": fact, "claims": filled.claims, "too_early": filled.too_early}


class GroupsView(CuratorView):
    @operation("List the gaps by claim, most frequent first", query=GapGroupsSerializer)
    def get(self, request: Request) -> Page[gaps.GapLineDict]:
        groups = gaps.Groups(self.member, **self.query())
        return self.paginate_together(groups, partial(gaps.with_passages, self.member))


class FillView(CuratorView):
    @operation("Fill a group of gaps from a passage", body=GapPassageSerializer)
    def post(self, request: Request, item_id: UUID) -> Created[FilledGapDict]:
        quoted = self.body()
        return _filled(self, filling.fill_from_passage(actor=self.member, gap=item_id, **quoted))


class GroupLinkView(DraftView):
    @operation("Link a fact to a group of gaps")
    def put(self, request: Request, item_id: UUID, **ids: Any) -> FilledGapDict:
        return _filled(self, filling.link(actor=self.member, gap=item_id, fact=self.fact()))

    @operation("Unlink a fact from a group of gaps")
    def delete(self, request: Request, item_id: UUID, **ids: Any) -> None:
        filling.unlink(actor=self.member, gap=item_id, fact=self.fact())


class SheetView(CuratorView, DownloadView):
    @operation("Download the open gaps as a sheet for the client", responses=SHEET)
    def get(self, request: Request) -> FileResponse:
        """Once it is filled in, import it as a pack file."""
        return pack_files.of_gaps(self.member)


class DraftExportView(CuratorView, DownloadView):
    @operation("Export the working copy", query=PackFileSerializer, responses=PACK_FILE)
    def get(self, request: Request) -> FileResponse:
        return pack_files.of_pack(self.member, None, self.query()["type"])


class VersionExportView(PackView, DownloadView):
    @operation("Export a locked version", query=PackFileSerializer, responses=PACK_FILE)
    def get(self, request: Request, number: int) -> FileResponse:
        return pack_files.of_pack(self.member, number, self.query()["type"])
