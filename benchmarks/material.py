"""The invented texts that both products are given."""

import random

LENGTH = 800
WORDS = (
    "the policy covers annual refund within thirty days evidence states price plan customer "
    "warranty model source"
)
ENGINES = ("Zephyr", "Mistle", "Quillon")


def text(number: int) -> str:
    return " ".join(random.Random(number).choices(WORDS.split(), k=LENGTH // 3))[:LENGTH]


def answer(number: int) -> dict[str, str]:
    return {
        "id": f"a{number}",
        "prompt": "What is Acme's refund policy?",
        "text": text(number),
        "answered_at": "2026-03-01T10:00:00+00:00",
        "engine": ENGINES[number % len(ENGINES)],
        "language": "en",
    }


def spans(claim: int) -> list[tuple[int, int]]:
    """The three parts of a text that a claim comes from."""
    return [(start + claim, start + claim + 80) for start in (0, 200, 400)]
