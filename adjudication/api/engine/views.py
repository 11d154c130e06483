from typing import Annotated, TypedDict

from rest_framework.permissions import AllowAny
from rest_framework.request import Request

from adjudication.actions.authorities import add_authority
from adjudication.actions.base import engine_errors
from adjudication.api.base import ApiView, AuditView, operation
from adjudication.api.engine import serializers
from adjudication.api.pagination import Page
from adjudication.api.replies import Created
from adjudication.queries.schema import doc
from ledger.models import Role
from ledger.packs import verdicts
from standards import authority
from standards.authority.advice import WhatSettlesDict
from standards.authority.engine import EngineReplyDict
from standards.authority.request import read_claim
from standards.authority.shapes import read_object


class JudgeView(ApiView):
    # Open, as the standard's own API is: it reads no record, and keeps nothing.
    authentication_classes = []
    permission_classes = [AllowAny]

    @operation(
        "Ask whether sources have the authority to settle a claim", body=serializers.JudgeSerializer
    )
    def post(self, request: Request) -> EngineReplyDict:
        """It needs no token, and knows only the authorities that ship with Adjudica."""
        with engine_errors():
            return authority.judge(request.data)


class WhatSettlesView(AuditView):
    @operation("Ask what would settle a claim", body=serializers.EngineQuestionSerializer)
    def post(self, request: Request) -> WhatSettlesDict:
        """Nothing is recorded."""
        with engine_errors():
            claim = read_object(request.data, ["claim"], "").get("claim", {})
            read_claim(claim)
            added = verdicts.local_authorities(self.member.audit)
            return authority.where_to_look(claim, added)


class AuthorityDict(TypedDict):
    key: Annotated[str, doc("What a source gives as its `authority`.")]
    name: str
    places: list[str]
    classes: list[Annotated[str, doc(choices=authority.EVIDENCE_CLASSES)]]
    is_added: Annotated[bool, doc("By this audit's owner.")]


class AuthoritiesView(AuditView):
    writers = (Role.OWNER,)

    @operation("List the authorities that count in this audit")
    def get(self, request: Request) -> Page[AuthorityDict]:
        return self.paginate(list(verdicts.authorities_of(self.member.audit).values()), _shown)

    @operation("Add an authority", body=serializers.NewAuthoritySerializer)
    def post(self, request: Request) -> Created[AuthorityDict]:
        """For the owner. It goes on the record, and is never changed or removed."""
        row = add_authority(actor=self.member, **self.body())
        return _shown(verdicts.authorities_of(self.member.audit)[row.key])


def _shown(body: authority.Authority) -> AuthorityDict:
    return {
        "key": body.id,
        "name": body.name,
        "places": list(body.places),
        "classes": list(body.classes),
        "is_added": body.id not in authority.AUTHORITIES,
    }
