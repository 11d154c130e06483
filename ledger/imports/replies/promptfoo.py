"""promptfoo's results: the JSON of versions 1 to 3, and a line of its JSON Lines."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ledger.imports.replies import gemini, providers
from ledger.imports.replies.answer import WARNING, Json, SavedAnswer, error_in_words
from ledger.imports.replies.chats import earlier_in, prompt_in, role_of

# By default promptfoo writes the reasoning into the output, in a way of its own for each provider.
_SIGNED_THOUGHT = re.compile(
    r"(?:Thinking: |<thinking>\n)(?P<thought>.*?)(?:\n</thinking>\n)?\nSignature: \S+\s*"
    r"|Redacted Thinking: \S+\s*",
    re.DOTALL,
)
_THINKING = "Thinking: "
_TOOL_BLOCK = re.compile(r'^\{"type":"\w*tool_(?:use|result)".*\}$\n*', re.MULTILINE)
_STRIPPED = "[output stripped]"
_NO_BOUNDARY = (
    "promptfoo wrote the reasoning into this answer, and nothing shows where it ends. It would be "
    "judged with the answer. To leave it out, run again with “showThinking: false”."
)


def recognises(record: Json) -> bool:
    return _is_result(record) or _summary(record) is not None


def read(record: Json) -> Iterator[Json]:
    summary = _summary(record) or {"results": [record]}
    about = record.get("metadata") or {}
    time = summary.get("timestamp") or record.get("createdAt") or about.get("evaluationCreatedAt")
    for result in summary["results"]:
        answer = _read_result(result)
        answer.answered_at = answer.answered_at or time
        yield answer.as_row() | (
            {WARNING: _NO_BOUNDARY} if answer.text.startswith(_THINKING) else {}
        )


def _summary(record: Json) -> Json | None:
    """A file has the summary under `results`. The library returns it bare."""
    for summary in (record.get("results"), record):
        results = summary.get("results") if isinstance(summary, dict) else None
        if isinstance(results, list) and results and _is_result(results[0]):
            return summary
    return None


def _is_result(record: Any) -> bool:
    prompt = record.get("prompt") if isinstance(record, dict) else None
    return isinstance(prompt, dict) and "raw" in prompt and "success" in record


def _read_result(result: Json) -> SavedAnswer:
    response, provider = result.get("response") or {}, result.get("provider") or {}
    output = _as_text(response.get("output"))
    answer = _from_raw_reply(response.get("raw"), output) or _from_output(output, response)
    model = provider if isinstance(provider, str) else provider.get("id") or ""
    label = None if isinstance(provider, str) else provider.get("label")
    answer.id, answer.engine, answer.model = result.get("id"), label or model, answer.model or model
    answer.prompt, answer.earlier_turns = _asked(response.get("prompt") or result["prompt"]["raw"])
    answer.end(response.get("finishReason"))
    # A failed assertion is an `error` too, which is why one counts only where there is no text.
    answer.error = error_in_words(response.get("error") or result.get("error"))
    return answer


def _as_text(output: Any) -> str:
    if output is None or output == _STRIPPED:
        return ""
    return output if isinstance(output, str) else json.dumps(output, ensure_ascii=False)


def _from_raw_reply(raw: Any, output: str) -> SavedAnswer | None:
    """The provider's own reply has the citations. It is passed over if a transform changed it."""
    reader = providers.reader_for(raw) if isinstance(raw, dict) else None
    answer = reader(raw)[0] if reader else None
    lines = answer.text.split("\n\n") if answer else []
    return answer if all(line.strip() in output for line in lines) else None


def _from_output(output: str, response: Json) -> SavedAnswer:
    answer, about = SavedAnswer(None, "", None), response.get("metadata") or {}
    text = _TOOL_BLOCK.sub("", _without_thinking(answer, output))
    gemini.add_grounded(answer, [text], about.get("groundingMetadata"))
    for source in about.get("citations") or response.get("citations") or []:
        answer.cite(None, url=source.get("url") if isinstance(source, dict) else source)
    return answer


def _without_thinking(answer: SavedAnswer, output: str) -> str:
    while signed := _SIGNED_THOUGHT.match(output):
        answer.add_reasoning(signed["thought"])
        output = output[signed.end() :]
    if not output.startswith(_THINKING):
        return output
    # One blank line follows the reasoning, which often ends with a line break of its own.
    for boundary in ("\n\n\n", "\n\n"):
        reasoning, *rest = output.removeprefix(_THINKING).split(boundary)
        if len(rest) == 1:
            answer.add_reasoning(reasoning)
            return rest[0].lstrip("\n")
    return output


def _asked(raw: Any) -> tuple[str, str]:
    """The prompt and the earlier turns. A chat is kept as the JSON of its messages."""
    messages = raw
    if isinstance(raw, str) and raw.lstrip().startswith("["):
        try:
            messages = json.loads(raw)
        except (ValueError, RecursionError):
            return raw, ""
    is_chat = isinstance(messages, list) and any(map(role_of, messages))
    return (prompt_in(messages), earlier_in(messages)) if is_chat else (_as_text(raw), "")
