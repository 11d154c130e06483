"""Reference gaps and the source policy."""

from functools import partial
from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from rest_framework.request import Request

from adjudication.actions import facts
from adjudication.api.base import operation
from adjudication.api.pack.base import CuratorView
from adjudication.api.pack.facts import DraftView
from adjudication.api.pack.serializers import SourcePolicySerializer
from adjudication.api.pagination import Page
from adjudication.queries import pack


class GapsView(CuratorView):
    @operation("List the reference gaps")
    def get(self, request: Request) -> Page[pack.ReferenceGapDict]:
        return self.paginate(pack.gaps(self.member), partial(pack.gap, self.member))


class GapLinkView(DraftView):
    def claim(self) -> UUID:
        return get_object_or_404(pack.gaps(self.member), pk=self.kwargs["item_id"]).id

    @operation("Say that a fact fills a gap")
    def put(self, request: Request, **ids: Any) -> None:
        """The claim is reviewed again once the pack is next locked."""
        facts.link_gaps(actor=self.member, fact=self.fact(), claims=[self.claim()])

    @operation("Unlink a fact from a gap")
    def delete(self, request: Request, **ids: Any) -> None:
        facts.unlink_gaps(actor=self.member, fact=self.fact(), claims=[self.claim()])


class SourcePolicyView(CuratorView):
    @operation("Read the working copy's source policy")
    def get(self, request: Request) -> pack.SourcePolicyDict:
        return pack.source_policy(self.member)

    @operation("Replace the working copy's source policy", body=SourcePolicySerializer)
    def put(self, request: Request) -> pack.SourcePolicyDict:
        facts.set_source_policy(actor=self.member, policy=self.body())
        return self.get(request)
