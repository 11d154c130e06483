import pytest

from standards.evidence.self_review import engines_sharing_model

ENGINES = ["ChatGPT", "Claude Sonnet 4", "Google AI Overviews", "Acme Chat", "Meta AI"]


@pytest.mark.parametrize(
    ("model", "shared"),
    [
        ("gpt-4o-mini", ["ChatGPT"]),
        ("openai/o3", ["ChatGPT"]),
        ("anthropic/claude-haiku-4.5", ["Claude Sonnet 4"]),
        ("gemini-2.5-pro", ["Google AI Overviews"]),
        ("llama3.1:8b", ["Meta AI"]),
        ("acme-7b-chat", ["Acme Chat"]),
        ("qwen2.5-chat", []),
        ("", []),
    ],
)
def test_a_model_is_matched_to_the_product_built_on_it(model, shared):
    assert engines_sharing_model(model, ENGINES) == shared
