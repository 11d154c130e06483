"""Roles, departures and ownership. People are deactivated, never deleted."""

from collections.abc import Sequence

from django.core.exceptions import ValidationError

from adjudication.actions.base import acting, required_reason, save_as
from adjudication.models import Notice
from adjudication.workflow import flow
from adjudication.workflow.transitions import ROLES
from ledger import chain
from ledger.errors import Conflict
from ledger.models import Disclosure, Member, Role

GRANTABLE = [role.value for role in Role if role != Role.OWNER]


def checked_roles(roles: Sequence[str], *, is_owner: bool = False) -> list[str]:
    wanted = set(roles) - {Role.OWNER} if is_owner else set(roles)
    if unknown := wanted - set(GRANTABLE):
        raise ValidationError({"roles": f"These cannot be given: {', '.join(sorted(unknown))}."})
    held = [Role.OWNER.value] * is_owner + [role for role in GRANTABLE if role in wanted]
    if not held:
        raise ValidationError({"roles": "Choose at least one role."})
    if Role.APPELLANT in held and len(held) > 1:
        raise ValidationError({"roles": "An appellant is an outside party, with no other role."})
    return held


def colleague(actor: Member, member: Member) -> Member:
    """The member as they are now, provided that they are in the actor's audit."""
    return actor if member.pk == actor.pk else actor.audit.members.get(pk=member.pk)


def set_roles(*, actor: Member, member: Member, roles: Sequence[str]) -> Member:
    with acting(actor, Role.OWNER) as actor:
        member = colleague(actor, member)
        held = checked_roles(roles, is_owner=member.has(Role.OWNER))
        if (Role.APPELLANT in held) != member.has(Role.APPELLANT):
            raise ValidationError({"roles": "Nobody passes between the team and the appellants."})
        member.roles = held
        save_as(actor, member)
        chain.record(actor, "member.roles_set", member=str(member.id), roles=held)
        let_auditor_look(actor, member)
        _clear_seats_without_role(actor, member)
        return member


def _clear_seats_without_role(actor: Member, member: Member) -> None:
    lost = [stage for stage, roles in ROLES.items() if not member.has(*roles)]
    flow.clear_desk(actor, member, lost)


def let_auditor_look(actor: Member, member: Member) -> None:
    """Somebody who only audits has nothing to be blind for."""
    if member.roles == [Role.AUDITOR] and not member.is_looking:
        member.is_looking = True
        save_as(actor, member)
        chain.record(
            actor, "member.looked", [Disclosure(kind=Disclosure.Kind.LOOKED, member=member)]
        )


def deactivate(*, actor: Member, member: Member, reason: str) -> None:
    """Their finished work stands. What they hold goes back to the queue."""
    with acting(actor, Role.OWNER, while_closed=True) as actor:
        member = colleague(actor, member)
        if member.has(Role.OWNER):
            raise Conflict("An audit needs its owner. Pass ownership on first.")
        member.is_active = False
        save_as(actor, member)
        why = required_reason(reason)
        chain.record(actor, "member.deactivated", member=str(member.id), reason=why)
        flow.clear_desk(actor, member, ROLES)


def reactivate(*, actor: Member, member: Member) -> None:
    with acting(actor, Role.OWNER, while_closed=True) as actor:
        member = colleague(actor, member)
        member.is_active = True
        save_as(actor, member)
        chain.record(actor, "member.reactivated", member=str(member.id))


def pass_ownership(*, actor: Member, member: Member) -> None:
    """The former owner keeps their other roles, or becomes a curator if they had none."""
    with acting(actor, Role.OWNER, while_closed=True) as actor:
        member = colleague(actor, member)
        if member == actor or not member.is_active or member.has(Role.APPELLANT):
            raise ValidationError({"member": "Choose another active member of the team."})
        actor.roles = [role for role in actor.roles if role != Role.OWNER] or [Role.CURATOR.value]
        member.roles = [Role.OWNER.value, *member.roles]
        save_as(actor, actor)
        save_as(actor, member)
        chain.record(actor, "ownership.passed", member=str(member.id), roles=actor.roles)
        Notice.objects.create(member=member, kind=Notice.Kind.OWNERSHIP)
        _clear_seats_without_role(actor, actor)


def read_notices(*, actor: Member) -> None:
    actor.notices.filter(is_read=False).update(is_read=True)
