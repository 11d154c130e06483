from pathlib import Path
from typing import Any

from django.core.files import File
from django.core.files.storage import FileSystemStorage

from ledger.manifests import storage


class WholeFileStorage(FileSystemStorage):
    """A crash or a full disk leaves no part of a file under the file's name."""

    def _save(self, name: str, content: "File[Any]") -> str:
        with storage.draft() as draft:
            draft.writelines(content.chunks())
            storage.keep(draft, Path(self.path(name)))
        return name
