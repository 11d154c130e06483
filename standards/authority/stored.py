"""Claims and sources as a pack or a form holds them: keys in snake case, blanks for absent."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from standards.authority.authorities import Authority
from standards.authority.errors import RequestError
from standards.authority.fields import CLAIM_FIELDS, SOURCE_FIELDS, Field
from standards.authority.records import Claim, Source
from standards.authority.request import read_claim, read_source


def to_wire(source: Mapping[str, Any]) -> dict[str, Any]:
    """A source in the wire format. One that is in it already comes back the same."""
    return _renamed(source, SOURCE_FIELDS)


def validate_source(source: Mapping[str, Any]) -> None:
    """Raise RequestError, naming the key as it was given, if `judge` would refuse this source."""
    read_stored_source(source, {})


def validate_claim(claim: Mapping[str, Any]) -> None:
    """Raise RequestError, naming the key as it was given, if `judge` would refuse this claim."""
    read_stored_claim(claim)


def read_stored_source(source: Mapping[str, Any], authorities: Mapping[str, Authority]) -> Source:
    try:
        return read_source(to_wire(source), authorities, "")
    except RequestError as error:
        raise _as_given(error, source, SOURCE_FIELDS) from None


def read_stored_claim(claim: Mapping[str, Any]) -> Claim:
    try:
        return read_claim(_renamed(claim, CLAIM_FIELDS))
    except RequestError as error:
        raise _as_given(error, claim, CLAIM_FIELDS) from None


def _renamed(values: Mapping[str, Any], fields: Mapping[str, Field]) -> dict[str, Any]:
    wire = {}
    for key, value in values.items():
        field = fields.get(key)
        if value in (None, "", [], ()) or (field and not field.on_wire):
            continue
        wire[field.wire if field else key] = value.isoformat() if isinstance(value, date) else value
    return wire


def _as_given(
    error: RequestError, given: Mapping[str, Any], fields: Mapping[str, Field]
) -> RequestError:
    name = error.field.removeprefix("claim.")
    ids = {field.wire: field.id for field in fields.values()}
    return RequestError(name if name in given else ids.get(name, name), error.message)
