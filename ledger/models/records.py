"""The base of everything append-only, and the events that chain it."""

import secrets
import uuid
from datetime import UTC, date, datetime
from functools import cache
from typing import Any, ClassVar

from django.db import models
from django.utils.text import camel_case_to_spaces

from ledger.models.audits import Audit, Member

_PLAIN_ALREADY = {str, int, bool, list, dict, type(None)}


def new_salt() -> str:
    return secrets.token_hex(16)


def plain(value: Any) -> Any:
    """A field's value as JSON, spelled the same whichever database it came from."""
    if isinstance(value, datetime):
        return value.astimezone(UTC).isoformat(timespec="microseconds")
    if isinstance(value, (date, uuid.UUID)):
        return str(value)
    return value


class Record(models.Model):
    """A row that is written once, by `ledger.record.chain.record`, and hashed into an event.

    Database triggers refuse every later change. A correction is a new row.
    """

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    audit = models.ForeignKey(Audit, models.PROTECT, related_name="+", db_index=False)
    author = models.ForeignKey(Member, models.PROTECT, related_name="+", db_index=False)
    # The event that wrote it. The rows up to event n are a snapshot of the audit.
    seq = models.PositiveIntegerField(editable=False)
    created_at = models.DateTimeField(editable=False)
    # A vector has few possible values; without a salt its hash would give it away.
    salt = models.CharField(max_length=32, default=new_salt, editable=False)

    # The name of this kind of record in events and manifests: the model's, in snake case.
    record_kind: ClassVar[str]

    class Meta:
        abstract = True
        indexes = [models.Index(fields=["audit", "seq"])]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "record_kind" not in vars(cls):
            cls.record_kind = camel_case_to_spaces(cls.__name__).replace(" ", "_")

    def as_json(self) -> dict[str, Any]:
        row = {name: getattr(self, attribute) for name, attribute in _attributes(type(self))}
        for name, value in row.items():
            if type(value) not in _PLAIN_ALREADY:
                row[name] = plain(value)
        return row


@cache
def _attributes(model: type[Record]) -> list[tuple[str, str]]:
    return [(field.name, field.attname) for field in model._meta.concrete_fields]


class Event(models.Model):
    """One link of an audit's chain: who did what, and the hash of each record that it wrote."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    audit = models.ForeignKey(Audit, models.PROTECT, related_name="events", db_index=False)
    seq = models.PositiveIntegerField()
    at = models.DateTimeField()
    actor = models.ForeignKey(Member, models.PROTECT, related_name="+", db_index=False)
    action = models.CharField(max_length=40)
    details = models.JSONField(default=dict)
    records = models.JSONField(default=list, help_text="Each is [kind, id, hash].")
    rules = models.PositiveSmallIntegerField(help_text="The version of the rules then in force.")
    salt = models.CharField(max_length=32, default=new_salt)
    previous = models.CharField(max_length=64)
    hash = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["audit", "seq"], name="one_chain_an_audit")]

    def as_json(self) -> dict[str, Any]:
        fields = (field for field in self._meta.concrete_fields if field.name != "id")
        return {field.name: plain(getattr(self, field.attname)) for field in fields}
