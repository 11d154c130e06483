"""The owner's routes for the members of an audit."""

from collections.abc import Callable
from functools import cached_property
from typing import Annotated, Any, TypedDict
from uuid import UUID

from rest_framework.request import Request

from adjudication.accounts.links import absolute
from adjudication.actions import colleagues, declarations, people, queue
from adjudication.api.audits.own import DeclarationDict, declaration
from adjudication.api.audits.serializers import (
    ColleagueSerializer,
    ReassignmentSerializer,
    RolesSerializer,
)
from adjudication.api.base import (
    AuditView,
    OwnerView,
    ReasonSerializer,
    StrictSerializer,
    operation,
)
from adjudication.api.pagination import Page
from adjudication.api.replies import Created
from adjudication.queries import overview, roster
from adjudication.queries.schema import doc
from ledger.models import Member, Role


class ReassignedDict(TypedDict):
    seats_given: Annotated[int | None, doc(roster.UNLESS_BLIND)]


class ResetLinkDict(TypedDict):
    url: Annotated[str, doc("It works once, within three days.", format="uri")]


class MembersView(OwnerView):
    @operation("List the members")
    def get(self, request: Request) -> Page[roster.MemberDict]:
        return self.paginate(
            roster.members(self.member), lambda row: roster.person(self.member, row)
        )


class ColleaguesView(OwnerView):
    @operation("List colleagues from your other audits")
    def get(self, request: Request) -> Page[roster.ColleagueDict]:
        return self.paginate_together(roster.colleagues(self.member), list)

    @operation("Add a colleague, with no link", body=ColleagueSerializer)
    def post(self, request: Request) -> Created[roster.MemberDict]:
        added = colleagues.add_colleague(actor=self.member, **self.body())
        return roster.person(self.member, roster.member(self.member, added.id))


class AboutMemberView(OwnerView):
    @cached_property
    def subject(self) -> Member:
        return roster.member(self.member, self.kwargs["member_id"])

    def as_they_are_now(self) -> roster.MemberDict:
        return roster.person(self.member, roster.member(self.member, self.subject.id))


class MemberView(AboutMemberView):
    @operation("Read a member")
    def get(self, request: Request, member_id: UUID) -> roster.MemberDict:
        return roster.person(self.member, self.subject)

    @operation("Set a member's roles", body=RolesSerializer)
    def patch(self, request: Request, member_id: UUID) -> roster.MemberDict:
        people.set_roles(actor=self.member, member=self.subject, **self.body())
        return self.as_they_are_now()


class MemberDeclarationsView(AboutMemberView):
    @operation("List a member's declarations, newest first")
    def get(self, request: Request, member_id: UUID) -> Page[DeclarationDict]:
        return self.paginate(roster.declarations(self.subject), declaration)


class ReassignView(AboutMemberView):
    @operation("Reassign all that a member holds", body=ReassignmentSerializer)
    def post(self, request: Request, member_id: UUID) -> ReassignedDict:
        """What the taker may not have goes back to the queue."""
        source, sent = self.subject, self.body()
        target = roster.member(self.member, sent["to"]) if sent.get("to") else None
        moved = queue.reassign(
            actor=self.member, source=source, target=target, reason=sent["reason"]
        )
        return {"seats_given": overview.seat_count(self.member, len(moved.given))}


class ResetLinkView(AboutMemberView):
    @operation("Make a link that resets a member's password", body=ReasonSerializer)
    def post(self, request: Request, member_id: UUID) -> ResetLinkDict:
        """You must own every audit that the account belongs to. The link is disclosed in each."""
        path = people.make_reset_link(actor=self.member, member=self.subject, **self.body())
        return {"url": absolute(request, path)}


class OwnerConflictView(AuditView):
    roles = (Role.SENIOR,)

    @operation("Read the owner's conflict of interest")
    def get(self, request: Request) -> roster.OwnerConflictDict:
        return roster.owners_conflict(self.member)

    @operation("Clear the owner's conflict", body=ReasonSerializer)
    def post(self, request: Request) -> roster.OwnerConflictDict:
        sent = self.body()
        declarations.clear_conflict(actor=self.member, member=self.member.audit.owner, **sent)
        return self.get(request)


def change_view(
    action: Callable[..., None], shape: type[StrictSerializer] | None, summary: str
) -> Any:
    """A POST whose body is the action's arguments, and whose reply is the member afterwards."""

    class ChangeView(AboutMemberView):
        @operation(summary, body=shape)
        def post(self, request: Request, member_id: UUID) -> roster.MemberDict:
            action(actor=self.member, member=self.subject, **(self.body() if shape else {}))
            return self.as_they_are_now()

    return ChangeView.as_view()
