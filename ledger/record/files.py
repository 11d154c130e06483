"""Attached files, stored under their hash. A record holds {"name", "size", "sha256"}.

Deleting an audit removes each file that no other row names in that form, in a JSON field.
"""

import hashlib
from collections.abc import Mapping, Sequence
from typing import IO, Any, TypedDict

from django.core.exceptions import ValidationError
from django.core.files import File
from django.core.files.storage import default_storage
from django.http import FileResponse, Http404

from ledger.errors import Conflict

FOLDER = "attachments"
MAX_SIZE = 25 * 2**20
MEDIA_TYPE = "application/octet-stream"


class StoredFileDict(TypedDict):
    name: str
    size: int
    sha256: str


def store(upload: "File[Any]", max_size: int = MAX_SIZE) -> dict[str, Any]:
    if upload.size > max_size:
        raise ValidationError(f"{upload.name} is larger than {max_size // 2**20} MiB.")
    digest = hashlib.sha256()
    for chunk in upload.chunks():
        digest.update(chunk)
    stored = {"name": upload.name or "file", "size": upload.size, "sha256": digest.hexdigest()}
    if not default_storage.exists(_path(stored)):
        default_storage.save(_path(stored), upload)
    return stored


def read(stored: Mapping[str, Any]) -> "File[Any]":
    return default_storage.open(_path(stored))


def content(stored: Mapping[str, Any]) -> bytes:
    with _present(stored) as file:
        return bytes(file.read())


def numbered(attachments: Sequence[StoredFileDict], number: int) -> StoredFileDict:
    """They are numbered from 1. Raises Http404 if there is no such one."""
    if not 1 <= number <= len(attachments):
        raise Http404
    return attachments[number - 1]


def download(stored: Mapping[str, Any]) -> FileResponse:
    return as_download(_present(stored), stored["name"], MEDIA_TYPE)


def as_download(file: IO[bytes], name: str, media_type: str) -> FileResponse:
    """Always an attachment: shown inline, a saved web page would run scripts on our origin."""
    return FileResponse(file, as_attachment=True, filename=name, content_type=media_type)


def _present(stored: Mapping[str, Any]) -> "File[Any]":
    try:
        return read(stored)
    except FileNotFoundError:
        raise Conflict("This file is not in the data folder. Restore it from a backup.") from None


def _path(stored: Mapping[str, Any]) -> str:
    return f"{FOLDER}/{stored['sha256']}"
