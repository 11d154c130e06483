from functools import cached_property, partial
from typing import Any
from uuid import UUID

from django.http import FileResponse
from rest_framework.request import Request

from adjudication.api.base import ApiView, operation
from adjudication.api.downloads import STORED_FILE, DownloadView
from adjudication.api.pagination import Page
from adjudication.api.workbench import serializers
from adjudication.blinding import access
from adjudication.queries.seat_help import (
    ClaimAssistanceDict,
    CueDict,
    ExtractionWarningDict,
    SeatAssistanceDict,
    SeatFactDict,
    SeatHelp,
)
from ledger.record import files


class SeatHelpView(ApiView):
    @cached_property
    def seat_help(self) -> SeatHelp:
        return SeatHelp(*access.seat_for(self.request.user, self.kwargs["seat_id"]))


class AssistanceView(SeatHelpView):
    @operation("Get help with a seat's work", query=serializers.AssistanceQuerySerializer)
    def get(self, request: Request, seat_id: UUID) -> SeatAssistanceDict:
        """Splits, qualifiers, likely spans, ranked facts and your own earlier work."""
        seat_help, asked = self.seat_help, self.query()
        return seat_help.assistance(seat_help.work.describe(), **asked)


class RankedFactsView(SeatHelpView):
    @operation(
        "Get help with some of a seat's claims",
        query=serializers.RankedFactsQuerySerializer,
    )
    def get(self, request: Request, seat_id: UUID) -> list[ClaimAssistanceDict]:
        """For the claims that the assistance lists as `deferred`."""
        seat_help, asked = self.seat_help, self.query()
        return seat_help.with_claims([seat_help.claim(one) for one in asked["claim"]])


class WarningsView(SeatHelpView):
    @operation("See the likely faults of draft claims", body=serializers.DraftClaimsSerializer)
    def post(self, request: Request, seat_id: UUID) -> list[ExtractionWarningDict]:
        """Nothing is recorded, and no warning keeps a set from being frozen."""
        return self.seat_help.warnings(**self.body())


class CuesView(SeatHelpView):
    @operation(
        "See what to ask about draft claims before they are frozen",
        body=serializers.DraftClaimsSerializer,
    )
    def post(self, request: Request, seat_id: UUID) -> list[CueDict]:
        """Words that suggest a high risk, a negation or a hedge. Nothing is recorded."""
        return self.seat_help.cues(**self.body())


class FactsView(SeatHelpView):
    @operation("Search the seat's pack version", query=serializers.SeatFactsQuerySerializer)
    def get(self, request: Request, seat_id: UUID) -> Page[SeatFactDict]:
        """With neither `q` nor `key`, the whole pack, from the best fit for the claim down."""
        seat_help, asked = self.seat_help, self.query()
        claim = seat_help.claim(asked["claim"])
        keys: Any = asked.get("key") or seat_help.find(claim, asked.get("q", ""))
        return self.paginate_together(keys, partial(seat_help.describe, claim))


class SnapshotView(SeatHelpView, DownloadView):
    @operation("Download a source's snapshot", responses=STORED_FILE)
    def get(self, request: Request, seat_id: UUID, evidence_id: UUID) -> FileResponse:
        return files.download(self.seat_help.snapshot(evidence_id))


class AttachmentView(SeatHelpView, DownloadView):
    @operation("Download an attachment of the appeal before you", responses=STORED_FILE)
    def get(self, request: Request, seat_id: UUID, appeal_id: UUID, number: int) -> FileResponse:
        return files.download(self.seat_help.attachment(appeal_id, number))
