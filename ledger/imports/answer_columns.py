"""The columns of a file of answers."""

from dataclasses import replace

from ledger.imports.columns import Column
from ledger.imports.limits import MAX_ANSWER_LENGTH, MAX_REASONING_LENGTH
from ledger.imports.problems import BadValue
from ledger.imports.values import outcomes
from ledger.imports.values.cells import Encoded
from ledger.imports.values.citations import citations
from ledger.imports.values.claim_spans import claim_spans
from ledger.imports.values.dates import moment_of_answer
from ledger.imports.values.endings import is_cut_off
from ledger.imports.values.languages import language
from ledger.imports.values.lists import claims
from ledger.imports.values.markets import markets
from ledger.imports.values.words import name, verbatim, within


def _text(cell: str) -> str:
    if not isinstance(cell, Encoded):
        return within(MAX_ANSWER_LENGTH, cell)
    if cell in ("[]", "{}"):
        return ""
    raise BadValue("This is a list or an object, not a text. Choose the list or key with the text.")


_COLUMNS = (
    Column(
        "id",
        "Your own id for the answer. With it, a later file may repeat the answer.",
        ("answer id", "response id", "custom id", "uuid"),
    ),
    Column(
        "prompt",
        "The question as it was put.",
        (
            "question",
            "query",
            "prompt text",
            "question text",
            "input",
            "model input",
            "query text",
            "user prompt",
            "user query",
            "user question",
            "search query",
            "keyword",
            "parent text",
            "joined text",
        ),
        required=True,
        parse=verbatim(MAX_ANSWER_LENGTH),
    ),
    Column(
        "text",
        "The answer, exactly as it was given.",
        (
            *(
                "answer",
                "response",
                "answer text markdown",
                "answer text",
                "response text",
                "AI answer",
                "AI response",
            ),
            *("output", "completion", "model output", "model output text", "reply", "content"),
            *("LLM response", "model response", "model answer", "full response", "raw response"),
            *("response content", "answer markdown", "output text", "generated text"),
            *("answer string", "markdown"),
        ),
        required=True,
        parse=_text,
    ),
    Column(
        "engine",
        "The AI system that answered. Reviewers never see it.",
        (
            *("platform", "provider", "AI engine", "AI platform", "engine name", "platform name"),
            *("provider name", "system", "assistant", "LLM", "model", "model name", "model id"),
            "AI model",
        ),
        parse=name,
    ),
    Column(
        "answered_at",
        "The date of the answer, with the time and its offset if known.",
        (
            "answer date",
            "answered on",
            "date",
            "timestamp",
            "datetime",
            "captured at",
            "created at",
            *("collected at", "executed at", "checked at", "queried at", "generated at"),
            *("run at", "run date", "capture date", "response date", "started at"),
        ),
        required=True,
        parse=moment_of_answer,
        is_date=True,
    ),
    Column(
        "language",
        "The answer's language, as a name or a tag such as en-GB.",
        ("lang", "language code", "answer language"),
        parse=language,
    ),
    Column(
        "question_market",
        "The places that the question names: countries, EU, EEA, GCC or global.",
        ("market", "markets", "country"),
        parse=markets,
    ),
    Column("wave", "The round of capture that the answer belongs to.", ("round", "batch", "run")),
    Column("prompt_family", "The audit's prompt family.", ("family", "prompt group")),
    Column(
        "prompt_id", "Your id for the prompt, the same in every wave.", ("question id", "query id")
    ),
    Column("prompt_version", "The version of the prompt's wording.", ("question version",)),
    Column("engine_version", "The model or release that answered.", ("model version", "model")),
    Column("locale", "The locale that the system was set to."),
    Column("panel", "The panel or account that asked."),
    Column(
        "citations",
        "The sources that the answer cites, one on each line or as a JSON list.",
        (
            *("sources", "references", "cited URLs", "URLs", "links", "attribution"),
            *("citation URLs", "source URLs", "cited sources", "citation URL", "source URL"),
            *("cited URL", "citation link", "source link", "citation"),
        ),
        parse=citations,
    ),
    Column(
        "claims",
        "Draft claims to offer the extractor, one on each line or as a JSON list.",
        ("draft claims", "atomic claims"),
        parse=claims,
    ),
    Column(
        "claim_spans",
        "Where each draft claim stands in the answer, as a JSON list.",
        parse=claim_spans,
    ),
    Column(
        "earlier_turns",
        "What was said in the chat before the prompt. Reviewers read it, and do not judge it.",
        ("chat history", "conversation history"),
        parse=verbatim(MAX_ANSWER_LENGTH),
    ),
    Column(
        "reasoning",
        "The engine's reasoning and commentary. It is kept, but not judged or shown to reviewers.",
        ("reasoning content", "thinking", "thoughts"),
        parse=verbatim(MAX_REASONING_LENGTH),
    ),
    Column(
        "is_cut_off",
        "Yes if the reply was stopped before its end; or the provider's finish reason.",
        ("cut off", "truncated", "is truncated", "finish reason", "stop reason"),
        parse=is_cut_off,
    ),
    Column(
        "failure",
        "Why the capture failed, if it did. It then goes on record as excluded.",
        ("error", "error message", "failure reason", "error text", "exception"),
        parse=outcomes.error_message,
    ),
    Column(
        "capture_status",
        "Whether the capture worked. False, failed, error, timeout or 429 mean that it did not.",
        ("success", "succeeded", "is success", "ok", "status", "status code", "HTTP status"),
        parse=outcomes.status,
    ),
)
ANSWER_COLUMNS = tuple(replace(column, inherits=True) for column in _COLUMNS)
