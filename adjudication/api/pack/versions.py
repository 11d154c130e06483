"""Locking the working copy, and reading what was locked."""

from typing import Annotated, TypedDict
from uuid import UUID

from django.http import FileResponse
from rest_framework.request import Request

from adjudication.actions import packs
from adjudication.api.base import operation
from adjudication.api.downloads import STORED_FILE, DownloadView
from adjudication.api.pack.base import CuratorView, PackView
from adjudication.api.pack.serializers import (
    FactSearchSerializer,
    InVersionSerializer,
    LockSerializer,
)
from adjudication.api.pagination import Page
from adjudication.api.replies import Created
from adjudication.blinding import pack_gate
from adjudication.queries import pack
from adjudication.queries.facts import FactDict, describe
from adjudication.queries.schema import doc
from ledger.packs.readers import search
from ledger.record import files


class LockPlanDict(TypedDict):
    number: int
    content_hash: str
    fact_count: int
    obstacle: Annotated[str, doc("Why it cannot be locked; empty if it can.")]
    changes: list[pack.FactChangeDict]
    shortfalls: list[pack.ShortfallDict]
    reopens: list[pack.PackClaimDict]
    by_match_only: Annotated[bool, doc("You work blind, so `reopens` ignores decisions.")]


class LockView(CuratorView):
    @operation("See what locking would do")
    def get(self, request: Request) -> LockPlanDict:
        plan = packs.plan_for(self.member)
        return {
            "number": plan.version.number,
            "content_hash": plan.version.content_hash,
            "fact_count": plan.version.fact_count,
            "obstacle": plan.obstacle,
            "changes": pack.changes(plan.changes),
            "shortfalls": plan.version.shortfalls,
            "reopens": pack.claims(self.member, plan.reopens),
            "by_match_only": plan.by_match_only,
        }

    @operation("Lock the working copy as the next version", body=LockSerializer)
    def post(self, request: Request) -> Created[pack.PackVersionDetailDict]:
        return pack.version(packs.lock_pack(actor=self.member, **self.body()))


class VersionsView(PackView):
    @operation("List the locked versions, newest first", operation_id="pack_versions_list")
    def get(self, request: Request) -> Page[pack.PackVersionDict]:
        return self.paginate(pack_gate.locked_versions(self.member).all(), pack.version)


class VersionView(PackView):
    @operation("Read a locked version")
    def get(self, request: Request, number: int) -> pack.PackVersionDetailDict:
        return pack.version(pack_gate.locked_versions(self.member).get(number).version)


class VersionFactsView(PackView):
    @operation("Search a locked version", query=FactSearchSerializer)
    def get(self, request: Request, number: int) -> Page[FactDict]:
        locked = pack_gate.locked_versions(self.member).get(number)
        found = search(locked.facts(), **self.query())
        return self.paginate(found, lambda fact: describe(fact, locked))


class VersionChangesView(PackView):
    @operation("List how a version differs from the one before")
    def get(self, request: Request, number: int) -> Page[pack.FactChangeDict]:
        locked = pack_gate.locked_versions(self.member).get(number)
        return self.paginate_together(
            locked.changed_facts(), lambda rows: pack.changes(locked.changes(rows))
        )


class LockedFactView(PackView):
    @operation("Read a locked fact", query=InVersionSerializer)
    def get(self, request: Request, fact_id: UUID) -> pack.LockedFactDict:
        asked = self.query().get("version", "")
        return pack.locked_fact(self.member, fact_id, str(asked))


class SnapshotDownloadView(PackView, DownloadView):
    @operation("Download a source's snapshot", responses=STORED_FILE)
    def get(self, request: Request, evidence_id: UUID) -> FileResponse:
        return files.download(pack.snapshot(self.member, evidence_id))
