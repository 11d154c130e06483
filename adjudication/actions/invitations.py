"""Bringing people in, by a link that works once."""

import secrets
from collections.abc import Sequence
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import Http404
from django.utils import timezone

from adjudication.actions import people, prior_knowledge, short_names
from adjudication.actions.base import acting, save_as
from adjudication.models import Invitation
from ledger.errors import Conflict
from ledger.models import Member, Role, User
from ledger.record import chain
from standards.manifest.chain import text_hash

VALID_FOR = timedelta(days=14)


def invite(*, actor: Member, roles: Sequence[str], label: str = "") -> str:
    """Returns the link's token. Only its hash is stored, so it can be shown just this once."""
    with acting(actor, Role.OWNER, while_closed=True) as actor:
        token = secrets.token_urlsafe(32)
        invitation = Invitation(
            audit=actor.audit,
            label=label,
            roles=people.checked_roles(roles),
            token_hash=text_hash(token),
            expires_at=timezone.now() + VALID_FOR,
        )
        invitation.full_clean(exclude=["accepted_by"])
        invitation.save()
        chain.record(actor, "invitation.made", roles=invitation.roles)
        return token


def revoke_invitation(*, actor: Member, invitation: Invitation) -> None:
    with acting(actor, Role.OWNER, while_closed=True) as actor:
        if not actor.audit.invitations.filter(pk=invitation.pk, accepted_by=None).delete()[0]:
            raise Conflict("This link has been used or revoked. You can deactivate whoever joined.")
        chain.record(actor, "invitation.revoked", roles=invitation.roles)


def open_invitation(token: str) -> Invitation:
    usable = Invitation.objects.filter(accepted_by=None, expires_at__gt=timezone.now())
    if invitation := usable.filter(token_hash=text_hash(token)).first():
        return invitation
    raise Http404


def accept_invitation(*, user: User, token: str) -> Member:
    with chain.locked(open_invitation(token).audit_id):
        invitation = open_invitation(token)
        if known := invitation.audit.members.filter(user=user).first():
            if not known.is_active:
                raise Conflict("You are deactivated in this audit. Its owner can reactivate you.")
            raise Conflict("You are already in this audit. Its owner can change your roles.")
        member = Member(audit=invitation.audit, user=user, roles=invitation.roles)
        save_as(member, member)
        invitation.accepted_by = member
        invitation.save()
        chain.record(member, "member.joined", roles=member.roles)
        short_names.make_distinct_for(member)
        people.let_auditor_look(member, member)
        prior_knowledge.catch_up(member)
        return member


def accept_as_newcomer(*, user: User, token: str) -> Member:
    """Save a new account together with its membership, so that a spent link leaves neither."""
    with transaction.atomic():
        try:
            user.save()
        except IntegrityError:
            raise ValidationError({"username": "Somebody has just taken this username."}) from None
        return accept_invitation(user=user, token=token)
