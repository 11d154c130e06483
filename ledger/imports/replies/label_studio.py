"""Label Studio's JSON and JSON-MIN exports. A task's data is the row, and its spans draft claims.

Labels and comments are not read: they are verdicts, which reviewers must reach by themselves.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from ledger.imports.answer_columns import ANSWER_COLUMNS
from ledger.imports.columns import match_headings
from ledger.imports.limits import MAX_LIST_ITEMS
from ledger.imports.replies.answer import BETWEEN_MESSAGES, WARNING, Json, lists_objects_with
from ledger.imports.replies.chats import earlier_in, is_from_user, prompt_in, role_of, words_of
from ledger.imports.values.offsets import Span, span_near
from standards.manifest.chain import text_hash

_WORK = ("annotations", "completions", "predictions")
# What JSON-MIN adds to a task's data.
_ABOUT_WORK = ("id", "annotator", "annotation_id", "created_at", "updated_at", "lead_time")
_SPACES = str.maketrans("\u00a0\u202f", "  ")
_NO_DATE = (
    "The tasks do not say when they were answered, so Label Studio's own date is used. If the "
    "answers are older, give their date for all rows."
)
_NOT_FOUND = "A span quotes words that the task does not have, so it gives no draft claim."


def recognises(record: Json) -> bool:
    if isinstance(record.get("data"), dict):
        return any(isinstance(record.get(name), list) for name in _WORK)
    return _is_minimal(record)


def _is_minimal(record: Any) -> bool:
    return isinstance(record, dict) and record.keys() >= {"annotation_id", "annotator", "lead_time"}


def gather_tasks(items: Sequence[Any]) -> Iterator[tuple[int, Any]]:
    """JSON-MIN repeats a task for each annotation. Its first record takes the others' spans.

    Each item comes with its number.
    """
    tasks: dict[str, list[int]] = defaultdict(list)
    for at, item in enumerate(items):
        if _is_minimal(item) and item.get("id") is not None:
            tasks[text_hash(_identity(item))].append(at)
    repeats = {first: others for first, *others in tasks.values()}
    taken = {at for others in repeats.values() for at in others}
    for at, item in enumerate(items):
        for other in repeats.get(at, ()):
            _take_spans(item, items[other])
        if at not in taken:
            yield at + 1, item


def _take_spans(first: Json, other: Json) -> None:
    for name in _controls(other):
        if lists_objects_with(first.get(name), "start"):
            first[name] += other[name]
        else:
            first[name] = other[name]


def _identity(record: Json) -> str:
    """Exports of two installations may have been put together, so the id is not enough."""
    found = match_headings(record, ANSWER_COLUMNS)
    return repr([record["id"], *(record[found[n]] for n in ("prompt", "text") if n in found)])


def _controls(record: Json) -> list[str]:
    return [name for name, value in record.items() if lists_objects_with(value, "start")]


def read(task: Json) -> Iterator[Json]:
    data, regions = (task["data"], _regions(task)) if "annotation_id" not in task else _unpack(task)
    row = _with_text(data)
    found = match_headings(row, ANSWER_COLUMNS)
    # Where no heading says which text is the answer, the mapping will. The spans say it already.
    name = found.get("text") or _most_quoted(row, found, regions)
    if "id" not in found and task.get("id") is not None:
        row["id"] = f"label-studio-{task['id']}"
    warnings = [_NOT_FOUND] if _has_stray_span(row, regions) else []
    if "answered_at" not in found and task.get("created_at"):
        row["answered_at"] = task["created_at"]
        warnings.append(_NO_DATE)
    if isinstance(row.get(name), str) and (drafts := _drafts(row, name, regions)):
        row.pop(found.get("claims", "claims"), None)
        row |= {"claims": list(drafts.values()), "claim_spans": _spans(row[name], drafts)}
    yield row | {WARNING: " ".join(warnings)}


def _regions(task: Json) -> list[Json]:
    """Everybody's finished work; failing that, a model's predictions."""
    for name in _WORK:
        work = [one for one in task.get(name) or [] if isinstance(one, dict)]
        done = [one for one in work if not (one.get("was_cancelled") or one.get("skipped"))]
        if done:
            return [region for one in done for region in one.get("result") or []]
    return []


def _unpack(record: Json) -> tuple[Json, list[Json]]:
    """JSON-MIN puts each control's values beside the data."""
    controls = _controls(record)
    data = {name: one for name, one in record.items() if name not in (*controls, *_ABOUT_WORK)}
    return data, [{"value": value} for name in controls for value in record[name]]


def _with_text(data: Json) -> Json:
    """The data, with its answer under a heading of ours if there is no doubt which it is."""
    found = match_headings(data, ANSWER_COLUMNS)
    if isinstance(data.get(found.get("text", "")), str):
        return dict(data)
    for name, value in data.items():
        if lists_objects_with(value, "role", "author") and any(map(is_from_user, value)):
            return _without(data, name) | _last_exchange(value)
    others = _unrecognised_texts(data, found)
    if "prompt" in found and len(others) == 1:
        return _without(data, others[0]) | {"text": data[others[0]]}
    return dict(data)


def _without(data: Json, name: str) -> Json:
    return {key: value for key, value in data.items() if key != name}


def _last_exchange(messages: list[Json]) -> Json:
    asked = max(at for at, message in enumerate(messages) if is_from_user(message))
    replies = [one for one in messages[asked + 1 :] if role_of(one) not in ("tool", "system")]
    return {
        "prompt": prompt_in(messages),
        "earlier_turns": earlier_in(messages),
        "text": BETWEEN_MESSAGES.join(map(words_of, replies)),
    }


def _unrecognised_texts(row: Json, found: dict[str, str]) -> list[str]:
    names = (name for name in row if name not in found.values())
    return [name for name in names if isinstance(row[name], str)]


def _most_quoted(row: Json, found: dict[str, str], regions: list[Json]) -> str:
    texts = _unrecognised_texts(row, found)
    return max(texts, key=lambda name: len(_drafts(row, name, regions)), default="")


def _drafts(row: Json, name: str, regions: list[Json]) -> dict[Span, str]:
    """Each span of the text once, in order, with the wording typed for it or else its own."""
    text, others = row[name], row.keys() - {name, "text"}
    typed = {region["id"]: wording for region in regions if (wording := _wording(region))}
    drafts: dict[Span, str] = {}
    for region in regions:
        span = None if region.get("to_name") in others else _span(text, region.get("value") or {})
        if span and (quote := text[slice(*span)].strip()):
            drafts[span] = typed.get(region.get("id")) or drafts.get(span, quote)
        if len(drafts) > MAX_LIST_ITEMS:  # The row is refused for it.
            break
    return dict(sorted(drafts.items()))


def _span(text: str, value: Json) -> Span | None:
    """Offsets have counted code points and UTF-16 units, and HTML's count in a node."""
    start, end, quote = value.get("start"), value.get("end"), value.get("text")
    if start is None or isinstance(quote, list):
        return None
    near = start if isinstance(start, int) else int(value.get("startOffset") or 0)
    if quote and isinstance(quote, str):
        # A line break in the quote may be written as a backslash and an n.
        lines = quote.replace("\\n", "\n")
        spellings = dict.fromkeys((quote, lines, lines.replace("\n", "\r\n")))
        plain = text.translate(_SPACES)
        found = (span_near(plain, one.translate(_SPACES), near) for one in spellings)
        return next(filter(None, found), None)
    if isinstance(start, int) and isinstance(end, int) and 0 <= start < end <= len(text):
        return start, end
    return None


def _has_stray_span(row: Json, regions: list[Json]) -> bool:
    texts = [value for value in row.values() if isinstance(value, str)]
    values = [region.get("value") or {} for region in regions[:MAX_LIST_ITEMS]]
    quoting = (value for value in values if "start" in value and isinstance(value.get("text"), str))
    return not all(any(_span(text, value) for text in texts) for value in quoting)


def _wording(region: Json) -> str:
    """A text box of a region, if its name says that it holds the claim."""
    is_claim = region.get("type") == "textarea" and "claim" in region["from_name"].casefold()
    return words_of(region["value"].get("text")).strip() if is_claim and region.get("id") else ""


def _spans(text: str, drafts: dict[Span, str]) -> list[Json]:
    return [{"start": start, "end": end, "text": text[start:end]} for start, end in drafts]
