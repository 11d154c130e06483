"""An audit's citations: their look-ups, their sources' text, the verdicts and the gate."""

from typing import TypedDict
from uuid import UUID

from django.http import Http404
from django.shortcuts import get_object_or_404
from rest_framework.request import Request

from adjudication.actions import citation_verdicts, lookups
from adjudication.api.base import ApiView, AuditView, operation
from adjudication.api.citations.serializers import (
    CitationFilterSerializer,
    NewVerdictSerializer,
    PastedTextSerializer,
)
from adjudication.api.jobs import JobProgressDict, job_progress
from adjudication.api.pagination import Page
from adjudication.api.replies import Accepted
from adjudication.blinding import access
from adjudication.queries.citations import (
    AuditCitationDict,
    CitationGateDict,
    answer_gate,
    managed_citation,
    managed_citations,
)
from adjudication.queries.seat_citations import ClaimCitationDict, claim_citations


class CitationsView(AuditView):
    @operation("List an audit's citations", query=CitationFilterSerializer)
    def get(self, request: Request) -> Page[AuditCitationDict]:
        rows = managed_citations(self.member, **self.query())
        return self.paginate(rows, lambda row: managed_citation(self.member, row))


class LookupView(AuditView):
    roles = lookups.MANAGERS

    @operation("Follow the latest look-up")
    def get(self, request: Request) -> JobProgressDict:
        if job := lookups.latest_job(self.member.audit):
            return job_progress(job)
        raise Http404

    @operation("Look the audit's citations up")
    def post(self, request: Request) -> Accepted[JobProgressDict]:
        """Those with no complete look-up yet. 409 while outside requests are off."""
        return job_progress(lookups.start_lookups(actor=self.member))


class TextView(AuditView):
    roles = lookups.MANAGERS

    @operation("Paste a source's text", body=PastedTextSerializer)
    def put(self, request: Request, citation_id: UUID) -> None:
        lookups.paste_text(actor=self.member, citation=citation_id, **self.body())


class GateView(AuditView):
    @operation("Read an answer's citation gate")
    def get(self, request: Request, answer_id: UUID) -> CitationGateDict:
        access.require_looking(self.member)
        answer = get_object_or_404(access.managed_answers(self.member), pk=answer_id)
        return answer_gate(self.member, answer)


class ClaimCitationsDict(TypedDict):
    citations: list[ClaimCitationDict]


class ClaimCitationsView(ApiView):
    @operation("Compare a claim of your seat with the answer's sources")
    def get(self, request: Request, seat_id: UUID, item_id: UUID) -> ClaimCitationsDict:
        member, seat = access.seat_for(request.user, seat_id)
        return {"citations": claim_citations(member, seat, item_id)}


class VerdictView(ApiView):
    @operation("Give your verdict on a claim and a citation", body=NewVerdictSerializer)
    def put(self, request: Request, seat_id: UUID, item_id: UUID, citation_id: UUID) -> None:
        """It counts towards the gate once you hand the seat in."""
        member, seat = access.seat_for(request.user, seat_id)
        body = self.body()
        citation_verdicts.give_verdict(
            actor=member, seat=seat, claim=item_id, citation=citation_id, **body
        )


class SeatTextView(ApiView):
    @operation("Paste the text of a source in your seat", body=PastedTextSerializer)
    def put(self, request: Request, seat_id: UUID, citation_id: UUID) -> None:
        """Everybody who judges the answer is shown it."""
        member, seat = access.seat_for(request.user, seat_id)
        lookups.paste_text(actor=member, seat=seat, citation=citation_id, **self.body())
