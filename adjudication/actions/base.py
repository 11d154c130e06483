"""What every action shares: one transaction, the audit's lock, and a check of the actor."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import models

from ledger.db.prepared import prepared
from ledger.errors import Conflict
from ledger.models import Member, Record, Role, User
from ledger.record import chain
from standards.authority import RequestError

MAX_REASON_LENGTH = 2000


@contextmanager
def acting(actor: Member, *roles: str, while_closed: bool = False) -> Iterator[Member]:
    """Begin a transaction, take the audit's lock, and yield the actor, freshly loaded.

    Anything read before this point may be stale, so actions reload their objects.
    """
    with chain.locked(actor.audit_id):
        current = _member(actor.id)[0]
        require_role(current, *roles)
        if current.audit.closed_at and not while_closed:
            raise Conflict("This audit is closed. Its owner can reopen it.")
        yield current


@prepared
def _member(member_id: UUID) -> models.QuerySet[Member]:
    return Member.objects.filter(pk=member_id).select_related("audit", "user")


def require_role(member: Member, *roles: str) -> None:
    """With no roles given, any active member will do but a client, who must be named."""
    if not member.is_active:
        raise PermissionDenied("You are no longer active in this audit.")
    if not roles and member.has(Role.CLIENT):
        raise PermissionDenied("A client sees only what has been released.")
    if roles and not member.has(*roles):
        names = " or ".join(str(Role(role).label).lower() for role in roles)
        raise PermissionDenied(f"This takes the role of {names}.")


def required_reason(reason: str, field: str = "reason") -> str:
    if not reason.strip():
        raise ValidationError({field: "Give a reason. It goes on the record."})
    if len(reason) > MAX_REASON_LENGTH:
        raise ValidationError({field: f"Keep it within {MAX_REASON_LENGTH:,} characters."})
    return reason.strip()


def assign(row: models.Model, fields: Mapping[str, Any], allowed: Collection[str]) -> None:
    if unknown := sorted(fields.keys() - set(allowed)):
        raise ValidationError(dict.fromkeys(unknown, "This cannot be set."))
    for name, value in fields.items():
        setattr(row, name, value)


def clean(row: Record) -> None:
    """Validate a record's fields, except relations and those that `chain.record` fills."""
    skipped = [f.name for f in row._meta.fields if f.is_relation or not f.editable]
    row.clean_fields(exclude=skipped)


def changed_by(user: User, row: models.Model) -> models.Model:
    """Name the user for an editable row's history, also outside a request."""
    row._history_user = user  # type: ignore[attr-defined]
    return row


def save_as(actor: Member, row: models.Model) -> None:
    changed_by(actor.user, row).save()


def text_list(value: object, field: str, limit: int = 200) -> list[str]:
    """A list of short texts, trimmed, with no blanks or repeats."""
    if not isinstance(value, (list, tuple)) or not all(isinstance(item, str) for item in value):
        raise ValidationError({field: "Give a list of texts."})
    if len(value) > limit or any(len(item) > 500 for item in value):
        raise ValidationError({field: f"Give at most {limit}, of at most 500 characters each."})
    return list(dict.fromkeys(item.strip() for item in value if item.strip()))


@contextmanager
def engine_errors(prefix: str = "") -> Iterator[None]:
    """Raise the verdict engine's refusal as a ValidationError on its field, under `prefix`."""
    try:
        yield
    except RequestError as error:
        raise ValidationError({prefix + error.field: error.message}) from error


class Problems:
    """Gathers what is wrong with the parts of one submission, so that all is reported at once."""

    def __init__(self) -> None:
        self._found: dict[str, list[str]] = {}

    @contextmanager
    def at(self, path: str) -> Iterator[None]:
        try:
            yield
        except ValidationError as error:
            by_field = error.message_dict if hasattr(error, "error_dict") else {"": error.messages}
            for field, messages in by_field.items():
                self._found.setdefault(f"{path}.{field}".strip("."), []).extend(messages)

    def raise_any(self) -> None:
        if self._found:
            raise ValidationError(self._found)
