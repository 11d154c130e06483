"""Recognise replies saved from a provider's API, and turn them into answer rows."""

import hashlib
from collections.abc import Callable, Iterator
from typing import Any

from ledger.imports.problems import UnreadableFile
from ledger.imports.replies import anthropic, gemini, openai
from ledger.imports.replies.answer import Json, SavedAnswer

Reader = Callable[[Json], list[SavedAnswer]]

# A batch's results put the reply two levels down, as in `response.body`.
WRAPPER_DEPTH = 2


def answers_in(record: Json, number: int) -> list[Json]:
    """A row for each answer of the reply that the record is or wraps; else the record itself."""
    if reader := _reader_for(record):
        rows = _read(reader, record, number)
        added = _added_by_user(record)
        return _with_own_ids([row | added for row in rows])
    for key, value in record.items():
        for reply in _objects(value, WRAPPER_DEPTH) if isinstance(value, dict) else []:
            if reader := _reader_for(reply):
                beside = {name: other for name, other in record.items() if name != key and other}
                return _with_own_ids([row | beside for row in _read(reader, reply, number)])
    return [record]


def _reader_for(record: Json) -> Reader | None:
    if record.get("object") == "response" and isinstance(record.get("output"), list):
        return openai.read_response
    if _lists_objects_with(record.get("choices"), "message"):
        return openai.read_chat_completion
    if record.get("type") == "message" and isinstance(record.get("content"), list):
        return anthropic.read_message
    if _lists_objects_with(record.get("candidates"), "content", "finishReason", "finish_reason"):
        return gemini.read_response
    return None


def _lists_objects_with(value: Any, *keys: str) -> bool:
    first = value[0] if isinstance(value, list) and value else None
    return isinstance(first, dict) and any(key in first for key in keys)


def _objects(value: Any, depth: int) -> Iterator[Json]:
    if depth and isinstance(value, dict):
        yield value
        for inner in value.values():
            yield from _objects(inner, depth - 1)


def _added_by_user(reply: Json) -> Json:
    """Our own columns, written into a reply by whoever saved it."""
    names = ["prompt", "question", "engine", "answered_at", "language", "question_market"]
    names += ["wave", "prompt_family", "prompt_id", "prompt_version", "locale", "panel"]
    return {name: reply[name] for name in names if isinstance(reply.get(name), str | int | list)}


def _read(reader: Reader, reply: Json, number: int) -> list[Json]:
    try:
        return [answer.as_row() for answer in reader(reply)]
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise UnreadableFile(
            f"Row {number} looks like a saved API reply, but is not shaped as its provider's are."
        ) from error


def _with_own_ids(rows: list[Json]) -> list[Json]:
    """A reply's later choices share its row and its id, so they need ids of their own."""
    if len(rows) > 1:
        stem = rows[0]["id"] or hashlib.sha256(ascii(rows).encode()).hexdigest()[:16]
        for position, row in enumerate(rows[1:], 2):
            row["id"] = f"{stem}-{position}"
    return rows
