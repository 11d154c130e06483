"""An answer being put together from the parts of a provider's reply."""

from dataclasses import dataclass, field
from typing import Any

from ledger.imports.values.endings import ends_early, why_blank
from ledger.imports.values.offsets import Span
from ledger.imports.values.reasoning import paragraphs, split_reasoning

Json = dict[str, Any]

# A row's key for something that the importer should know. It is no column.
WARNING = "(warning)"
LONGEST_FAILURE = 500
BETWEEN_MESSAGES = "\n\n"
UNNAMED_FILE = "Unnamed file"


@dataclass
class SavedAnswer:
    id: str | None
    engine: str
    model: str | None
    answered_at: str | int | None = None
    prompt: str = ""
    earlier_turns: str = ""
    citations: list[Json] = field(default_factory=list)
    is_cut_off: bool = False
    # What the provider says went wrong. It counts only if there is no text.
    error: str = ""
    _parts: list[str] = field(default_factory=list)
    _reasoning: list[str] = field(default_factory=list)
    _length: int = 0
    # Where the latest part starts in the text. Below zero if reasoning was cut from its start.
    _part_start: int = 0
    _separator: str = ""

    @property
    def text(self) -> str:
        return "".join(self._parts)

    def separate(self, separator: str = BETWEEN_MESSAGES) -> None:
        """Set any further text off from the text so far."""
        self._separator = separator if self._length else ""

    def add_part(self, text: str) -> None:
        start = 0
        if not self._length:
            reasoning, start, is_open = split_reasoning(text)
            self.add_reasoning(reasoning)
            self.is_cut_off |= is_open
        if text and self._separator:
            self._append(self._separator)
            self._separator = ""
        self._part_start = self._length - start
        self._append(text[start:])

    def _append(self, text: str) -> None:
        self._parts.append(text)
        self._length += len(text)

    def add_reasoning(self, *texts: str | None) -> None:
        self._reasoning += filter(None, texts)

    def end(self, finish_reason: str | None) -> None:
        self.is_cut_off |= ends_early(finish_reason or "")

    def cite(self, span: Span | None, **source: str | None) -> None:
        """Add a citation whose span counts code points from the start of the latest part.

        One that names no source is left out, and so is one that stands in the reasoning.
        """
        start, end = [max(self._part_start + at, 0) for at in span] if span else [None, None]
        if any(source.values()) and end != 0:
            self.citations.append({**source, "start": start, "end": end})

    def as_row(self) -> Json:
        text = self.text
        # Where no row has one, the user is asked for the column.
        known = {
            "prompt": self.prompt,
            "answered_at": self.answered_at,
            "earlier_turns": self.earlier_turns,
        }
        return {
            "id": self.id,
            "text": text,
            "engine": self.engine,
            **{name: value for name, value in known.items() if value},
            "engine_version": self.model,
            "citations": [one | {"is_page_title": True} for one in self.citations],
            "reasoning": paragraphs(*self._reasoning),
            "is_cut_off": self.is_cut_off,
            "failure": "" if text.strip() else self.error or why_blank(self.is_cut_off),
        }


def error_in_words(error: Any) -> str:
    """The message of a provider's error, which may be a text or lie a few objects deep."""
    while isinstance(error, dict):
        error = next(filter(None, map(error.get, ("message", "error", "code", "type"))), "")
    words = " ".join(str(error)[:LONGEST_FAILURE].split()) if error else ""
    return words and f"The request failed: {words}"


def lists_objects_with(value: Any, *keys: str) -> bool:
    first = value[0] if isinstance(value, list) and value else None
    return isinstance(first, dict) and any(key in first for key in keys)
