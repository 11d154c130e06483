"""Inspect's logs in JSON. Each sample gives an answer in each epoch."""

from collections.abc import Iterator
from typing import Any

from ledger.imports.problems import UnreadableFile
from ledger.imports.replies import openai
from ledger.imports.replies.answer import UNNAMED_FILE, Json, SavedAnswer, error_in_words
from ledger.imports.replies.chats import earlier_in, is_from_user, prompt_in, words_of

_ATTACHED = ("attachment://", "tc://")


def recognises(record: Json) -> bool:
    spec = record.get("eval")
    return isinstance(spec, dict) and "task" in spec and "model" in spec


def read(log: Json) -> Iterator[Json]:
    spec = log["eval"]
    if not log.get("samples"):
        raise UnreadableFile("This Inspect log has no samples, so it holds no answers.")
    run = spec.get("eval_id") or spec.get("task_id") or spec.get("run_id") or spec.get("created")
    for sample in log["samples"]:
        attached = sample.get("attachments") or (sample.get("transcript") or {}).get("content")
        output = _resolved(sample.get("output") or {}, attached)
        key = sample.get("uuid") or f"{run}/{sample['id']}/{sample.get('epoch') or 1}"
        time = sample.get("completed_at") or sample.get("started_at") or spec.get("created")
        asked = _resolved(_asked(sample), attached)
        prompt, earlier = prompt_in(asked), earlier_in(asked)
        for position, choice in enumerate(_choices(output), 1):
            own_key = key if position == 1 else f"{key}-{position}"
            answer = SavedAnswer(own_key, spec["model"], output.get("model"), time, prompt, earlier)
            _read_choice(answer, choice)
            answer.error = error_in_words(sample.get("error") or output.get("error"))
            # A limit on tokens, time or messages ended the sample, whatever its last call did.
            answer.is_cut_off |= bool(sample.get("limit"))
            yield answer.as_row() | {"prompt_id": f"{spec['task']}/{sample['id']}"}


def _resolved(value: Any, attached: Json | None) -> Any:
    """A log keeps a long text once, and refers to it by its hash."""
    if not attached:
        return value
    if isinstance(value, dict):
        return {name: _resolved(inner, attached) for name, inner in value.items()}
    if isinstance(value, list):
        return [_resolved(inner, attached) for inner in value]
    is_reference = isinstance(value, str) and value.startswith(_ATTACHED)
    return attached.get(value.partition("://")[2], value) if is_reference else value


def _asked(sample: Json) -> Any:
    """The messages have the input as a template left it. An agent's later ones only prod it on."""
    messages = sample.get("messages") or []
    has_tools = any(event.get("tools") for event in sample.get("events") or [])
    if has_tools or any(message.get("role") == "tool" for message in messages):
        messages = [message for message in messages if message.get("source") == "input"]
    return messages if any(map(is_from_user, messages)) else sample["input"]


def _choices(output: Json) -> list[Json]:
    """What an agent submits becomes the `completion`, while its last message stays as it was."""
    first, *others = output.get("choices") or [{}]
    parts, submitted = _parts(first), output.get("completion")
    texts = [part["text"] for part in parts if part.get("type") == "text"]
    if submitted and submitted != "\n".join(texts):
        kept = [part for part in parts if part.get("type") == "reasoning"]
        kept += [{"type": "reasoning", "reasoning": one} for one in texts if one not in submitted]
        first = first | {"message": {"content": [*kept, {"type": "text", "text": submitted}]}}
    return [first, *others]


def _parts(choice: Json) -> list[Json]:
    content = (choice.get("message") or {}).get("content") or []
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def _read_choice(answer: SavedAnswer, choice: Json) -> None:
    answer.add_reasoning((choice.get("message") or {}).get("reasoning"))
    for part in _parts(choice):
        if part.get("type") == "reasoning":
            # Redacted reasoning is ciphertext.
            answer.add_reasoning(part.get("summary" if part.get("redacted") else "reasoning"))
        elif _is_commentary(part):
            answer.add_reasoning(words_of(part))
        elif part.get("type") == "text":
            _add_text(answer, part)
    answer.end(choice.get("stop_reason"))


def _is_commentary(part: Json) -> bool:
    internal = part.get("internal")
    return isinstance(internal, dict) and internal.get("message_phase") == "commentary"


def _add_text(answer: SavedAnswer, part: Json) -> None:
    text = part["text"]
    answer.separate("\n")  # As Inspect joins them.
    answer.add_part(text)
    for citation in part.get("citations") or []:
        url, cited = citation.get("url"), citation.get("cited_text")
        source = {"url": url, "title": citation.get("title") or (None if url else UNNAMED_FILE)}
        # `cited_text` is a range of the answer, or else the words of the source.
        if isinstance(cited, list):
            note = {"url": url, "start_index": cited[0], "end_index": cited[1]}
            answer.cite(openai.span_of(text, note), **source)
        else:
            answer.cite((0, len(text)) if text else None, **source, quote=cited)
