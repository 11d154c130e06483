"""An answer being put together from the parts of a provider's reply."""

from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]
Span = tuple[int, int]


@dataclass
class SavedAnswer:
    id: str | None
    engine: str
    model: str | None
    answered_at: str | int | None = None
    citations: list[Json] = field(default_factory=list)
    _parts: list[str] = field(default_factory=list)
    _part_start: int = 0

    @property
    def text(self) -> str:
        return "".join(self._parts)

    def add_part(self, text: str) -> None:
        self._part_start += len(self._parts[-1]) if self._parts else 0
        self._parts.append(text)

    def cite(self, span: Span | None, **source: str | None) -> None:
        """Add a citation whose span counts code points from the start of the latest part."""
        start, end = [self._part_start + offset for offset in span] if span else [None, None]
        self.citations.append({**source, "start": start, "end": end})

    def as_row(self) -> Json:
        row = {"id": self.id, "text": self.text, "engine": self.engine}
        when = {"answered_at": self.answered_at} if self.answered_at else {}
        return {**row, **when, "engine_version": self.model, "citations": self.citations}


def find_near(text: str, wanted: str, position: int, reach: int) -> int | None:
    """Where `wanted` starts, at its occurrence nearest to `position` and within `reach`."""
    position = max(position, 0)
    before = text.rfind(wanted, max(position - reach, 0), position + len(wanted))
    after = text.find(wanted, position, position + reach + len(wanted))
    found = [index for index in (before, after) if index >= 0]
    return min(found, key=lambda index: abs(index - position), default=None)
