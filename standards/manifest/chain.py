"""SHA-256 over RFC 8785 JSON: how records and events are hashed."""

import hashlib
from collections.abc import Mapping
from typing import Any

import rfc8785

GENESIS = "0" * 64


def canonical(value: Any) -> bytes:
    return rfc8785.dumps(value)


def digest(value: Any) -> str:
    return hashlib.sha256(canonical(value)).hexdigest()


def text_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def record_hash(row: Mapping[str, Any]) -> str:
    """Empty fields are left out, so a field added in a later release changes no older hash."""
    return digest({name: value for name, value in row.items() if not _is_empty(value)})


def _is_empty(value: object) -> bool:
    return value is None or value is False or value in ("", [], {})


def event_hash(event: Mapping[str, Any]) -> str:
    return digest({name: value for name, value in event.items() if name != "hash"})
