"""Gemini's format. Offsets count UTF-8 bytes within one part, and are not always right."""

from typing import Any

from ledger.imports.limits import MAX_ANSWER_LENGTH, MAX_LIST_ITEMS
from ledger.imports.replies.answer import Json, SavedAnswer, Span, find_near


def read_response(reply: Json) -> list[SavedAnswer]:
    return [_read_candidate(reply, candidate) for candidate in reply["candidates"]]


def _read_candidate(reply: Json, candidate: Json) -> SavedAnswer:
    model, created = _get(reply, "model_version"), _get(reply, "create_time")
    answer = SavedAnswer(_get(reply, "response_id"), "Gemini", model, created)
    parts = (candidate.get("content") or {}).get("parts") or []
    texts = ["" if part.get("thought") else part.get("text") or "" for part in parts]
    answer.add_part("".join(texts))
    if len(answer.text) <= MAX_ANSWER_LENGTH:  # A longer one is refused with its row.
        _cite_grounding(answer, texts, _get(candidate, "grounding_metadata") or {})
    return answer


def _cite_grounding(answer: SavedAnswer, texts: list[str], grounding: Json) -> None:
    chunks = _get(grounding, "grounding_chunks") or []
    unplaced = dict.fromkeys(range(len(chunks)))
    for support in _get(grounding, "grounding_supports") or []:
        if len(answer.citations) > MAX_LIST_ITEMS:
            return
        indices = _get(support, "grounding_chunk_indices") or []
        span = _span(answer.text, texts, support.get("segment") or {}) if indices else None
        for index in indices:
            answer.cite(span, **_source(chunks[index]))
            unplaced.pop(index, None)
    for index in unplaced:
        answer.cite(None, **_source(chunks[index]))


def _span(text: str, texts: list[str], segment: Json) -> Span | None:
    # A zero is left out, and so is the part's index when only thoughts or tools precede it.
    before = "".join(texts[: _get(segment, "part_index") or 0])
    encoded = text[len(before) :].encode(errors="surrogatepass")
    start = len(before) + _code_points(encoded[: _get(segment, "start_index") or 0])
    end = len(before) + _code_points(encoded[: _get(segment, "end_index") or 0])
    if wanted := segment.get("text"):
        found = find_near(text, wanted, start, len(text))
        return None if found is None else (found, found + len(wanted))
    return (start, end) if start < end else None


def _code_points(encoded: bytes) -> int:
    return len(encoded.decode(errors="ignore"))


def _source(chunk: Json) -> dict[str, str | None]:
    place = chunk.get("web") or _get(chunk, "retrieved_context") or chunk.get("maps") or {}
    return {"url": place.get("uri"), "title": place.get("title")}


def _get(item: Json, name: str) -> Any:
    """The REST API writes a key in camel case, and the Python SDK in snake case."""
    first, *rest = name.split("_")
    return item.get(name, item.get(first + "".join(map(str.title, rest))))
