"""Whether an assisting model is one of the products under audit (§98, N76)."""

import re
from collections.abc import Iterable

# An engine is usually known by its product's name, and a model by its own.
_FAMILIES = (
    {"gpt", "chatgpt", "openai", "searchgpt", "copilot", "bing", "o1", "o3", "o4"},
    {"claude", "anthropic", "sonnet", "opus", "haiku"},
    {"gemini", "bard", "google"},
    {"perplexity", "sonar", "pplx"},
    {"llama", "meta"},
    {"mistral", "mixtral", "magistral", "lechat"},
    {"grok", "xai"},
    {"qwen", "tongyi"},
    {"deepseek"},
    {"kimi", "moonshot"},
)
_GENERIC = {"ai", "chat", "instruct", "latest", "mini", "pro", "model", "large", "small", "the"}


def engines_sharing_model(model: str, engines: Iterable[str]) -> list[str]:
    """The engines that seem, by name, to be the same product. In doubt it says that they are."""
    names = _names(model.rpartition("/")[2])
    names = names.union(*(family for family in _FAMILIES if family & names))
    return sorted({engine for engine in engines if _names(engine) & names})


def self_review_statements(models: Iterable[str], engines: Iterable[str]) -> list[str]:
    """A sentence for each assisting model that is also under audit. It names no engine."""
    engines = list(engines)
    return [
        f"The assisting model {model} seems, by its name, to be one of the audited products. "
        "Its suggestions are no independent review (N76): a person decides on each."
        for model in sorted(set(models) - {""})
        if engines_sharing_model(model, engines)
    ]


def _names(text: str) -> set[str]:
    lowered = text.casefold()
    words = re.findall(r"\bo[0-9]\b|[^\W\d_]{2,}", lowered)
    return {*words, re.sub(r"\W", "", lowered)} - _GENERIC - {""}
