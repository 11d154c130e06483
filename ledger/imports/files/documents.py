"""Parse a text that holds one JSON document, or many in a row.

In a document too long for memory, the outermost lists are on disk. Their elements are plain data.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, count, islice
from typing import Any

from ledger.imports.files.json_text import TOO_DEEP, JsonText, TooLong, as_object
from ledger.imports.files.sheet import check_size
from ledger.imports.limits import MAX_NESTING
from ledger.imports.problems import UnreadableFile
from ledger.imports.spool import Spool, Store
from ledger.imports.text import Text

# Files that were joined end to end have a byte-order mark at each seam.
_BETWEEN_DOCUMENTS = re.compile(r"[\s\ufeff]*")


class LongList(Spool[Any], list[Any]):
    """A read-only list on disk, which the readers of exports take for any other JSON list."""

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[at] for at in range(len(self))[index]]
        return super().__getitem__(index)

    def __repr__(self) -> str:
        return repr(self[:])

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (self[:],)


def read_documents(text: Text) -> Sequence[tuple[int, Any]]:
    """Each document with the line on which it starts."""
    documents = _Parser(text).documents()
    first = list(islice(documents, 2))
    return text.collect(chain(first, documents)) if len(first) > 1 else first


class _Parser:
    def __init__(self, text: Text) -> None:
        self._json = JsonText(text)

    @cached_property
    def _store(self) -> Store:
        return Store()

    def documents(self) -> Iterator[tuple[int, Any]]:
        found = count(1)
        while self._json.peek(_BETWEEN_DOCUMENTS):
            yield self._json.line, self._value(0)
            check_size(next(found), 1)

    def _value(self, depth: int) -> Any:
        try:
            return self._json.short_value(depth)
        except TooLong:
            if depth >= MAX_NESTING and self._json.peek() in "[{":
                raise UnreadableFile(TOO_DEEP) from None
        if self._json.take("["):
            return LongList((self._json.value(depth + 1) for _ in self._until("]")), self._store)
        if self._json.take("{"):
            return as_object([self._member(depth + 1) for _ in self._until("}")])
        return self._json.value(depth)

    def _member(self, depth: int) -> tuple[str, Any]:
        if self._json.peek() != '"':
            self._json.refuse("Expecting property name enclosed in double quotes")
        key = self._json.value(depth)
        if not self._json.take(":"):
            self._json.refuse("Expecting ':' delimiter")
        value = self._value(depth)
        # Many short lists, such as one for each question, add up too.
        lists_objects = type(value) is list and value and isinstance(value[0], dict)
        return key, LongList(value, self._store) if lists_objects else value

    def _until(self, closing: str) -> Iterator[None]:
        """Yields before each element, which the caller then reads."""
        if self._json.take(closing):
            return
        for found in count(1):
            check_size(found, 1)
            yield
            if self._json.take(closing):
                return
            if not self._json.take(","):
                self._json.refuse("Expecting ',' delimiter")
