"""Attached files, stored under their hash. A record holds {"name", "size", "sha256"}."""

import hashlib
from typing import Any

from django.core.exceptions import ValidationError
from django.core.files import File
from django.core.files.storage import default_storage
from django.http import FileResponse

MAX_SIZE = 25 * 2**20


def store(upload: "File[Any]") -> dict[str, Any]:
    if upload.size > MAX_SIZE:
        raise ValidationError(f"{upload.name} is larger than {MAX_SIZE // 2**20} MiB.")
    digest = hashlib.sha256()
    for chunk in upload.chunks():
        digest.update(chunk)
    stored = {"name": upload.name or "file", "size": upload.size, "sha256": digest.hexdigest()}
    if not default_storage.exists(_path(stored)):
        default_storage.save(_path(stored), upload)
    return stored


def read(stored: dict[str, Any]) -> "File[Any]":
    return default_storage.open(_path(stored))


def download(stored: dict[str, Any]) -> FileResponse:
    """Never shown in the browser, where a saved web page would run under our address."""
    return FileResponse(
        read(stored),
        as_attachment=True,
        filename=stored["name"],
        content_type="application/octet-stream",
    )


def _path(stored: dict[str, Any]) -> str:
    return f"attachments/{stored['sha256']}"
