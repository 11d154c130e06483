"""The lines of a batch that hold no reply: its requests, and the requests that failed."""

from typing import Any

from ledger.imports.replies.answer import Json, error_in_words
from ledger.imports.replies.chats import earlier_in, prompt_in

# OpenAI and Anthropic, Gemini, and Bedrock.
KEYS = ("custom_id", "key", "recordId")
_REQUESTS = ("body", "params", "request", "modelInput")
_MESSAGES = ("messages", "input", "contents")
_OUTCOMES = ("response", "result", "modelOutput")
_UNANSWERED = ("errored", "canceled", "expired")
# A line with other keys is somebody's own table, whose columns are left to the mapping.
_REQUEST_LINE = {*KEYS, *_REQUESTS, "method", "url", "metadata"}
_FAILED_LINE = {*KEYS, *_REQUESTS, *_OUTCOMES, "id", "error", "status"}
_ERROR_BODY = {"error", "type", "request_id"}


def _messages_of(line: Json) -> Any:
    requests = (line[name] for name in _REQUESTS if isinstance(line.get(name), dict))
    asked = (request[name] for request in requests for name in _MESSAGES if request.get(name))
    return next(asked, "")


def prompt_of(line: Json) -> str:
    """The prompt of the request that a line holds, if it holds one."""
    return prompt_in(_messages_of(line))


def _earlier_turns(line: Json) -> Json:
    earlier = earlier_in(_messages_of(line))
    return {"earlier_turns": earlier} if earlier else {}


def asked_in(line: Json) -> Json:
    """The prompt and the time, where a line of the output repeats them as Vertex AI's do."""
    found = {"prompt": prompt_of(line), "answered_at": line.get("processed_time")}
    return {name: value for name, value in found.items() if value} | _earlier_turns(line)


def is_request(line: Json) -> bool:
    return _has_key(line) and line.keys() <= _REQUEST_LINE and bool(prompt_of(line))


def read_request(line: Json) -> Json:
    return _own_values(line) | {"prompt": prompt_of(line)} | _earlier_turns(line)


def is_failure(line: Json) -> bool:
    return bool(_error_of(line))


def read_failure(line: Json) -> Json:
    failure = error_in_words(_error_of(line))
    return asked_in(line) | _own_values(line) | {"text": "", "failure": failure}


def _error_of(line: Json) -> Any:
    outcome = next((line[name] for name in _OUTCOMES if line.get(name)), None)
    if outcome is None:
        return _error_beside(line)
    if not isinstance(outcome, dict):
        return None
    if outcome.get("type") in _UNANSWERED:
        return outcome
    body = outcome.get("body", outcome)
    return body.get("error") if isinstance(body, dict) and body.keys() <= _ERROR_BODY else None


def _error_beside(line: Json) -> Any:
    """Google gives it as `status`: a text on Vertex AI, and an object in the Gemini API."""
    status = line.get("status")
    if line.keys() >= {"processed_time", "request"}:
        return status
    if _has_key(line) and line.keys() <= _FAILED_LINE:
        return line.get("error") or (status if isinstance(status, dict) else None)
    return None


def _has_key(line: Json) -> bool:
    return any(name in line for name in KEYS)


def _own_values(line: Json) -> Json:
    protocol = (*_REQUESTS, *_OUTCOMES, "error", "status", "method", "url")
    return {name: value for name, value in line.items() if name not in protocol}
