"""A text file that is read line by line, as often as its reader needs."""

import io
from collections.abc import Iterable, Iterator, Sequence
from typing import IO, TypeVar

from ledger.imports import spool
from ledger.imports.encodings import decode, encoding_of

Item = TypeVar("Item")

START_LENGTH = 256 * 1024


class _Borrowed(io.TextIOWrapper):
    def close(self) -> None:
        """The file stays open for its owner."""


class Text:
    """Raises `NeedsEncoding` unless the whole file can be decoded."""

    def __init__(self, file: IO[bytes], encoding: str = "") -> None:
        self.is_large = file.seek(0, io.SEEK_END) > spool.LARGE_FILE_BYTES
        file.seek(0)
        self._file, self._encoding = file, encoding_of(file.read(4), encoding)
        try:
            self.is_blank = all([chunk.isspace() for chunk in self._chunks()])  # noqa: C419
        except (LookupError, ValueError):
            # Only decoding it whole can name the line.
            file.seek(0)
            vars(self).update(vars(Text.of(decode(file.read(), encoding))))
        self.start = next(self._chunks(), "")

    @classmethod
    def of(cls, text: str) -> "Text":
        return cls(io.BytesIO(text.encode()), "utf-8")

    def whole(self) -> str:
        return self.stream().read()

    def collect(self, items: Iterable[Item]) -> Sequence[Item]:
        return spool.Spool(items) if self.is_large else list(items)

    def _chunks(self) -> Iterator[str]:
        stream = self.stream()
        return iter(lambda: stream.read(START_LENGTH), "")

    def stream(self) -> io.TextIOWrapper:
        """From the top, with the line endings as they are. Read one at a time."""
        self._file.seek(0)
        return _Borrowed(self._file, encoding=self._encoding, newline="")
