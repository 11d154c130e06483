"""Audits, their settings, policies and prompt families."""

from collections.abc import Callable
from typing import Annotated, Any, TypedDict
from uuid import UUID

from django.shortcuts import get_object_or_404
from rest_framework.request import Request

from adjudication.actions import audits, next_audit
from adjudication.api.audits import serializers
from adjudication.api.base import (
    ApiView,
    AuditView,
    OwnerOrAuditorView,
    OwnerView,
    ReasonSerializer,
    operation,
)
from adjudication.api.pagination import Page
from adjudication.api.replies import Created
from adjudication.blinding import access
from adjudication.queries import overview, terms
from adjudication.queries.guidance import Situation, Step
from adjudication.queries.schema import doc, from_attributes
from adjudication.views.http.users import user_of
from ledger.models import Role

BY_PHASE = (
    "Answers by phase. For a blind worker, `reviewed` covers `resolution` and `finished`. "
    "For a reviewer who gets hidden checks, `review` covers every answer that has reached review."
)


class AuditsView(ApiView):
    @operation("List your audits")
    def get(self, request: Request) -> Page[terms.AuditDict]:
        return self.paginate(access.memberships(request.user), terms.audit)

    @operation("Create an audit", body=serializers.NewAuditSerializer)
    def post(self, request: Request) -> Created[terms.AuditDict]:
        """You become its owner. It is refused to appellants and auditors with no other role."""
        audits.require_may_create_audit(user_of(request))
        owner = audits.create_audit(user=user_of(request), **self.body())
        return terms.audit(owner)


class NextAuditView(OwnerView):
    @operation("Start an audit from this one", body=serializers.NextAuditSerializer)
    def post(self, request: Request) -> Created[terms.AuditDict]:
        """The settings that you give prevail over those taken. The target is kept unless given."""
        return terms.audit(next_audit.start(actor=self.member, **self.body()))


class OneAuditView(AuditView):
    writers = (Role.OWNER,)

    @operation("Read an audit's settings")
    def get(self, request: Request) -> terms.AuditDict:
        return terms.audit(self.member)

    @operation("Change an audit's settings", body=serializers.AuditSettingsSerializer)
    def patch(self, request: Request) -> terms.AuditDict:
        changes = self.body(partial=True)
        self.member.audit = audits.update_audit(actor=self.member, **changes)
        return terms.audit(self.member)


class AuditOverviewDict(TypedDict):
    next_step: Annotated[str, doc(choices=Step.values)]
    progress: Annotated[dict[str, int], doc(BY_PHASE)]
    waiting: Annotated[dict[str, int], doc("Your work, by stage, up to 500.")]
    blocked: Annotated[int, doc("For the owner: the seats that nobody can move.")]
    staffing_warnings: list[str]


class OverviewView(AuditView):
    @operation("See an audit's progress, and your next step")
    def get(self, request: Request) -> AuditOverviewDict:
        now = Situation(self.member)
        return from_attributes(AuditOverviewDict, now, next_step=now.next_step.value)


def closing_view(action: Callable[..., None], summary: str) -> Any:
    class ClosingView(OwnerView):
        @operation(summary, body=ReasonSerializer)
        def post(self, request: Request) -> terms.AuditDict:
            action(actor=self.member, **self.body())
            return terms.audit(access.member_for(request.user, self.slug))

    return ClosingView.as_view()


class PoliciesView(OwnerOrAuditorView):
    writers = (Role.OWNER,)

    @operation("List the versions of the review policy, newest first")
    def get(self, request: Request) -> Page[terms.PolicyDict]:
        versions = overview.policies(self.member)
        return self.paginate(versions, terms.policy)

    @operation("Change the review policy", body=serializers.PolicySerializer)
    def post(self, request: Request) -> terms.PolicyDict:
        """What you leave out stays as it was. The reply is the version that is then in force."""
        policy = audits.set_policy(actor=self.member, **self.body())
        return terms.policy(policy)


class PromptFamiliesView(OwnerOrAuditorView):
    writers = (Role.OWNER,)

    @operation("List the prompt families")
    def get(self, request: Request) -> Page[terms.PromptFamilyDict]:
        families = self.member.audit.prompt_families.all()
        return self.paginate(families, terms.prompt_family)

    @operation("Save a prompt family", body=serializers.PromptFamilySerializer)
    def post(self, request: Request) -> terms.PromptFamilyDict:
        """Creates the family of that name, or replaces its required elements."""
        family = audits.save_prompt_family(actor=self.member, **self.body())
        return terms.prompt_family(family)


class PromptFamilyView(OwnerView):
    @operation("Delete a prompt family")
    def delete(self, request: Request, family_id: UUID) -> None:
        family = get_object_or_404(self.member.audit.prompt_families, pk=family_id)
        audits.delete_prompt_family(actor=self.member, family=family)
