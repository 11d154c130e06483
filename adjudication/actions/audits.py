"""Setting an audit up, changing its terms, and closing it."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils import timezone

from adjudication.actions import short_names
from adjudication.actions.base import acting, assign, clean, required_reason, save_as, text_list
from adjudication.actions.places import place_codes
from adjudication.actions.remasking import remasking
from adjudication.blinding import access
from adjudication.models import BulkChange
from adjudication.workflow import policies
from ledger.errors import Conflict
from ledger.models import (
    WORKING_ROLES,
    Audit,
    Claim,
    Member,
    Policy,
    PromptFamily,
    Role,
    Staffing,
    User,
)
from ledger.models.records import plain
from ledger.record import chain
from standards.authority import valid_place

SETTINGS = (
    "title",
    "client",
    "profile",
    "staffing",
    "target_entity",
    "aliases",
    "related_entities",
    "scope",
    "declared_market",
    "masked_names",
    "deadline",
    "stale_after_months",
    "out_of_date_after_months",
)
POLICY_FIELDS = tuple(
    field.name for field in Policy._meta.fields if field.editable and not field.is_relation
)
# The fields that the next version inherits.
LASTING_POLICY_FIELDS = tuple(n for n in POLICY_FIELDS if n not in ("recalibrate", "reason"))
# What each person does where one or two share all the work.
SHARED_WORK = (Role.EXTRACTOR, Role.MAPPER, Role.ADJUDICATOR)
TEAM_ROLES = (Role.OWNER, Role.CURATOR, *WORKING_ROLES)


def may_create_audit(user: User) -> bool:
    """An owner can make accounts, so outside parties and former members do not become one.

    An account with no audit was made by whoever runs the server, or its audits were deleted.
    """
    members = user.memberships.filter(audit__in=Audit.objects.all())
    is_on_a_team = any(member.is_active and member.has(*TEAM_ROLES) for member in members)
    return user.is_superuser or is_on_a_team or not (members or user.was_guest)


def require_may_create_audit(user: User) -> None:
    if not may_create_audit(user):
        raise PermissionDenied("Audits are created by members of an audit's team.")


def create_audit(
    *,
    user: User,
    slug: str = "",
    is_sample: bool = False,
    policy: Mapping[str, Any] | None = None,
    prompt_families: Sequence[Mapping[str, Any]] = (),
    **settings: Any,
) -> Member:
    """Returns the audit's owner. With no slug given, it is made from the title."""
    require_may_create_audit(user)
    audit = Audit(is_sample=is_sample)
    assign(audit, settings, SETTINGS)
    first_policy = Policy(number=1)
    assign(first_policy, policy or {}, POLICY_FIELDS)
    clean(first_policy)
    working = () if audit.staffing == Staffing.TEAM else SHARED_WORK
    owner = Member(
        audit=audit, user=user, roles=[str(r) for r in (Role.OWNER, Role.CURATOR, *working)]
    )
    with transaction.atomic():
        audit.slug = short_names.for_new_audit(user, audit, slug)
        _clean(audit)
        save_as(owner, audit)
        save_as(owner, owner)
        details = {name: plain(getattr(audit, name)) for name in ("slug", *SETTINGS)}
        chain.record(owner, "audit.created", [first_policy], roles=owner.roles, **details)
        for family in prompt_families:
            save_prompt_family(actor=owner, replace=False, **family)
    return owner


def update_audit(*, actor: Member, **settings: Any) -> Audit:
    """A blind owner can add to the masked names. Taking one away would unmask it for them."""
    with acting(actor, Role.OWNER) as actor, remasking(actor.audit):
        audit = actor.audit
        before = {name: getattr(audit, name) for name in SETTINGS}
        assign(audit, settings, SETTINGS)
        if not access.is_looking(actor):
            added = text_list(audit.masked_names, "masked_names")
            audit.masked_names = list(dict.fromkeys([*before["masked_names"], *added]))
        _clean(audit)
        changed = {n: plain(getattr(audit, n)) for n in SETTINGS if getattr(audit, n) != before[n]}
        if "profile" in changed and Claim.objects.filter(audit=audit).exists():
            raise ValidationError({"profile": "The profile is fixed once claims are extracted."})
        if changed:
            save_as(actor, audit)
            chain.record(actor, "audit.changed", **changed)
        return audit


def _clean(audit: Audit) -> None:
    audit.aliases = text_list(audit.aliases, "aliases")
    audit.related_entities = text_list(audit.related_entities, "related_entities")
    audit.masked_names = text_list(audit.masked_names, "masked_names")
    audit.declared_market = _places(audit.declared_market)
    audit.full_clean()
    if audit.out_of_date_after_months <= audit.stale_after_months:
        raise ValidationError({"out_of_date_after_months": "It must exceed the stale limit."})


def _places(given: object) -> list[str]:
    codes = place_codes(given, "declared_market")
    if not all(map(valid_place, codes)):
        raise ValidationError({"declared_market": "For the whole world, declare no market."})
    return codes


def set_policy(*, actor: Member, **fields: Any) -> Policy:
    """A new version. What is not given stays as it was, except for the call to recalibrate.

    Where nothing changes, the present version is returned.
    """
    with acting(actor, Role.OWNER) as actor:
        before = Policy.current(actor.audit)
        carried = {name: getattr(before, name) for name in LASTING_POLICY_FIELDS}
        policy = Policy(number=before.number + 1, **carried)
        assign(policy, fields, POLICY_FIELDS)
        clean(policy)
        if not policy.recalibrate and all(getattr(policy, n) == carried[n] for n in carried):
            return before
        if actor.audit.rounds.exists():
            policy.reason = required_reason(policy.reason)
        chain.record(actor, "policy.set", [policy], number=policy.number)
        policies.apply(policy, before)
        return policy


def save_prompt_family(
    *, actor: Member, name: str, required_elements: Sequence[str], replace: bool = True
) -> PromptFamily:
    """Create the family of that name, or replace its required elements."""
    with acting(actor, Role.OWNER) as actor:
        known = actor.audit.prompt_families.filter(name__iexact=name.strip()).first()
        if known and not replace:
            raise ValidationError({"name": f"There is a family called “{known.name}” already."})
        family = known or PromptFamily(audit=actor.audit, name=name.strip())
        elements = text_list(required_elements, "required_elements", limit=50)
        if known and known.required_elements == elements:
            return known
        family.required_elements = elements
        family.full_clean()
        save_as(actor, family)
        chain.record(actor, "prompt_family.saved", name=family.name, required_elements=elements)
        return family


def delete_prompt_family(*, actor: Member, family: PromptFamily) -> None:
    with acting(actor, Role.OWNER) as actor:
        for row in actor.audit.prompt_families.filter(pk=family.pk):
            chain.record(actor, "prompt_family.deleted", name=row.name)
            row.delete()


def close_audit(*, actor: Member, reason: str) -> None:
    with acting(actor, Role.OWNER) as actor:
        BulkChange.require_none(actor.audit_id)
        actor.audit.closed_at = timezone.now()
        save_as(actor, actor.audit)
        chain.record(actor, "audit.closed", reason=required_reason(reason))


def reopen_audit(*, actor: Member, reason: str) -> None:
    with acting(actor, Role.OWNER, while_closed=True) as actor:
        if actor.audit.closed_at is None:
            raise Conflict("This audit is open.")
        actor.audit.closed_at = None
        save_as(actor, actor.audit)
        chain.record(actor, "audit.reopened", reason=required_reason(reason))
