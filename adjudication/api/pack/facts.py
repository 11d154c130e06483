"""The working copy's facts and their evidence."""

from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request

from adjudication.actions import facts, proposals
from adjudication.api.base import operation
from adjudication.api.pack import serializers
from adjudication.api.pack.base import CuratorView
from adjudication.api.pack.serializers import EvidenceValuesSerializer
from adjudication.api.pagination import Page
from adjudication.api.replies import Created
from adjudication.blinding import pack_gate
from adjudication.queries import pack
from adjudication.queries.facts import FactDict, describe
from adjudication.queries.pack import DraftFactDict
from ledger.models import DraftEvidence, DraftFact
from ledger.packs.readers import search


class DraftView(CuratorView):
    def fact(self) -> DraftFact:
        return pack_gate.working_copy(self.member).fact(self.kwargs["draft_fact_id"])

    def evidence(self) -> DraftEvidence:
        return get_object_or_404(self.fact().evidence, pk=self.kwargs["draft_evidence_id"])

    def save_evidence(self, row: DraftEvidence | None) -> DraftFactDict:
        fact, sent = self.fact(), self.body(partial=row is not None)
        copy = proposals.reply_as_file(sent.pop("reply", None))
        facts.save_evidence(actor=self.member, fact=fact, evidence=row, snapshot=copy, **sent)
        return self.reply()

    def reply(self) -> DraftFactDict:
        """The whole fact, since a change to one source may change its shortfalls."""
        return pack.draft_fact(self.member, self.fact())


class FactsView(CuratorView):
    @operation(
        "Search the working copy",
        query=serializers.FactSearchSerializer,
        operation_id="pack_draft_facts_list",
    )
    def get(self, request: Request) -> Page[FactDict]:
        copy = pack_gate.working_copy(self.member)
        found = search(copy.facts(), **self.query())
        return self.paginate(found, lambda fact: describe(fact, copy))

    @operation("Add a fact", body=serializers.FactValuesSerializer)
    def post(self, request: Request) -> Created[DraftFactDict]:
        fact = facts.save_fact(actor=self.member, **self.body())
        return pack.draft_fact(self.member, fact)


class FactView(DraftView):
    @operation("Read a fact of the working copy")
    def get(self, request: Request, draft_fact_id: UUID) -> DraftFactDict:
        return self.reply()

    @operation("Change a fact", body=serializers.FactValuesSerializer)
    def patch(self, request: Request, draft_fact_id: UUID) -> DraftFactDict:
        fact = self.fact()
        sent = self.body(partial=True)
        facts.save_fact(actor=self.member, fact=fact, **sent)
        return self.reply()

    @operation("Withdraw a fact")
    def delete(self, request: Request, draft_fact_id: UUID) -> None:
        """Locked versions keep it."""
        facts.withdraw_fact(actor=self.member, fact=self.fact())


class NewEvidenceView(DraftView):
    @operation("Add evidence to a fact", body=EvidenceValuesSerializer)
    def post(self, request: Request, draft_fact_id: UUID) -> Created[DraftFactDict]:
        return self.save_evidence(None)


class EvidenceView(DraftView):
    @operation("Change evidence", body=EvidenceValuesSerializer)
    def patch(self, request: Request, **ids: Any) -> DraftFactDict:
        """`metadata` is replaced as a whole."""
        return self.save_evidence(self.evidence())

    @operation("Remove evidence")
    def delete(self, request: Request, **ids: Any) -> None:
        facts.remove_evidence(actor=self.member, evidence=self.evidence())


class SnapshotView(DraftView):
    parser_classes = [MultiPartParser]

    @operation("Attach a snapshot of a source", body=serializers.SnapshotFileSerializer)
    def put(self, request: Request, **ids: Any) -> DraftFactDict:
        row = self.evidence()
        file = self.body()["file"]
        facts.save_evidence(actor=self.member, fact=row.fact, evidence=row, snapshot=file)
        return self.reply()


class ProposalsView(CuratorView):
    @operation(
        "Have evidence proposed from an identifier", body=serializers.ProposalQuerySerializer
    )
    def post(self, request: Request) -> list[proposals.EvidenceProposalDict]:
        """Nothing enters the pack. While outside requests are off, you get 409."""
        return proposals.propose(actor=self.member, **self.body())
