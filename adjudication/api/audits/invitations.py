"""Making invitations, and accepting one."""

from typing import Annotated, TypedDict
from uuid import UUID

from django.conf import settings
from django.core.exceptions import PermissionDenied, ValidationError
from django.urls import reverse
from rest_framework.request import Request

from adjudication.accounts.links import absolute
from adjudication.accounts.tokens import issue_token
from adjudication.actions import invitations
from adjudication.actions.people import GRANTABLE
from adjudication.api.audits.serializers import (
    AcceptanceSerializer,
    InvitationSerializer,
    SignUpSerializer,
)
from adjudication.api.base import ApiView, OwnerView, operation
from adjudication.api.pagination import Page
from adjudication.api.replies import Created
from adjudication.models import Invitation
from adjudication.queries import roster, terms
from adjudication.queries.schema import Timestamp, doc
from adjudication.views.accounts.forms import NewAccountForm
from adjudication.views.http.users import user_of
from ledger.models import User

# The fields of the sign-up form that go by another name here.
FORM_NAMES = {"first_name": "name", "password1": "password", "password2": "password"}


class InvitationDict(TypedDict):
    id: UUID
    roles: list[Annotated[str, doc(choices=GRANTABLE)]]
    label: Annotated[str, doc("Whom it is for.")]
    expires_at: Timestamp


class NewInvitationDict(InvitationDict):
    token: Annotated[str, doc("It cannot be had again.")]
    url: Annotated[str, doc(format="uri")]


class SignedUpDict(TypedDict):
    api_token: Annotated[str, doc("The new account's. It cannot be had again.")]
    audit: terms.AuditDict


def _invitation(row: Invitation) -> InvitationDict:
    return {"id": row.id, "roles": row.roles, "label": row.label, "expires_at": row.expires_at}


class InvitationsView(OwnerView):
    @operation("List unused invitations")
    def get(self, request: Request) -> Page[InvitationDict]:
        return self.paginate(roster.invitations(self.member), _invitation)

    @operation("Invite somebody", body=InvitationSerializer)
    def post(self, request: Request) -> Created[NewInvitationDict]:
        """The link works once, within 14 days."""
        token = invitations.invite(actor=self.member, **self.body())
        made = _invitation(invitations.open_invitation(token))
        url = absolute(request, reverse("invitation", args=[token]))
        return {**made, "token": token, "url": url}


class InvitationView(OwnerView):
    @operation("Revoke an invitation")
    def delete(self, request: Request, invitation_id: UUID) -> None:
        invitation = roster.invitation(self.member, invitation_id)
        invitations.revoke_invitation(actor=self.member, invitation=invitation)


class AcceptView(ApiView):
    @operation("Accept an invitation", body=AcceptanceSerializer)
    def post(self, request: Request) -> terms.AuditDict:
        member = invitations.accept_invitation(user=user_of(request), **self.body())
        return terms.audit(member)


class SignUpView(ApiView):
    authentication_classes = ()
    permission_classes = ()

    @operation("Accept an invitation with a new account", body=SignUpSerializer)
    def post(self, request: Request) -> Created[SignedUpDict]:
        """The invitation is the only credential needed."""
        sent = self.body()
        # Before the form, which would tell anybody whether a username is taken.
        invitations.open_invitation(sent["token"])
        if settings.REQUIRE_TOTP:
            raise PermissionDenied("An authenticator app is required. Open the link in a browser.")
        member = invitations.accept_as_newcomer(user=_new_account(sent), token=sent["token"])
        secret = issue_token(member.user, "Made at sign-up")
        return {"api_token": secret, "audit": terms.audit(member)}


def _new_account(sent: dict[str, str]) -> User:
    form = NewAccountForm(sent | {theirs: sent[ours] for theirs, ours in FORM_NAMES.items()})
    if not form.is_valid():
        errors = form.errors.as_data()
        raise ValidationError({FORM_NAMES.get(name, name): errors[name] for name in errors})
    return form.save(commit=False)
