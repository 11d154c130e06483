"""A large file's rows wait in an unnamed temporary file.

In memory, a text with one emoji takes four bytes for every character. Only this process can
reach the file, so its pickles can be trusted.
"""

import os
import pickle
import sys
import tempfile
import weakref
from array import array
from collections.abc import Iterable, Iterator, Mapping, MutableMapping, Sequence
from copy import copy
from typing import Any, NamedTuple, TypeVar, overload

Item = TypeVar("Item")

LARGE_FILE_BYTES = 16 * 1024 * 1024
LONGEST_KEPT_IN_MEMORY = 200

_ABSENT = object()


class _Place(NamedTuple):
    offset: int
    size: int


class Store:
    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        # Each name's place in a `SpooledRow`. A dict for each row would take twice the memory.
        self.columns: dict[Any, int] = {}

    def put(self, value: object) -> _Place:
        place = _Place(self._file.tell(), self._file.write(pickle.dumps(value)))
        self._file.flush()
        return place

    def get(self, place: tuple[int, int]) -> Any:
        offset, size = place
        return pickle.loads(os.pread(self._file.fileno(), size, offset))


class Spool(Sequence[Item]):
    """A list on disk. Each read gives a fresh copy, so changing an item changes nothing."""

    def __init__(self, items: Iterable[Item], store: Store | None = None) -> None:
        self._store = store or Store()
        self._offsets, self._sizes = array("Q"), array("Q")
        for offset, size in map(self._store.put, items):
            self._offsets.append(offset)
            self._sizes.append(size)

    def __len__(self) -> int:
        return len(self._offsets)

    def __iter__(self) -> Iterator[Item]:
        return map(self._store.get, zip(self._offsets, self._sizes, strict=True))

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> "Spool[Item]": ...
    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, int):
            return self._store.get((self._offsets[index], self._sizes[index]))
        part = copy(self)
        part._offsets, part._sizes = self._offsets[index], self._sizes[index]
        return part


def kept_like(source: Sequence[Any], items: Iterable[Item]) -> Sequence[Item]:
    """Collect the items on disk if `source` is there, and else in a list."""
    return Spool(items) if isinstance(source, Spool) else list(items)


class SpooledRow(MutableMapping[str, Any]):
    """A row whose long texts and lists are on disk. To change a list, assign it again."""

    __slots__ = ("_store", "_values")

    def __init__(self, store: Store, values: Mapping[str, Any]) -> None:
        self._store = store
        self._values: list[Any] = []
        self.update(values)

    def _kept(self, value: Any) -> Any:
        is_long = isinstance(value, str) and len(value) > LONGEST_KEPT_IN_MEMORY
        if is_long or (value and type(value) is list):
            return self._store.put(value)
        return sys.intern(value) if type(value) is str else value

    def _held(self, name: object) -> Any:
        at = self._store.columns.get(name, len(self._values))
        return self._values[at] if at < len(self._values) else _ABSENT

    def __getitem__(self, name: str) -> Any:
        if (value := self._held(name)) is _ABSENT:
            raise KeyError(name)
        return self._store.get(value) if type(value) is _Place else value

    def __setitem__(self, name: str, value: Any) -> None:
        at = self._store.columns.setdefault(name, len(self._store.columns))
        if at >= len(self._values):
            self._values += [_ABSENT] * (len(self._store.columns) - len(self._values))
        self._values[at] = self._kept(value)

    def __delitem__(self, name: str) -> None:
        if name not in self:
            raise KeyError(name)
        self[name] = _ABSENT

    def __contains__(self, name: object) -> bool:
        return self._held(name) is not _ABSENT

    def __iter__(self) -> Iterator[str]:
        held = zip(self._store.columns, self._values, strict=False)
        return (name for name, value in held if value is not _ABSENT)

    def __len__(self) -> int:
        return len(self._values) - self._values.count(_ABSENT)

    def __or__(self, other: dict[str, Any]) -> "SpooledRow":
        both = SpooledRow(self._store, {})
        both._values = self._values.copy()
        both.update(other)
        return both
