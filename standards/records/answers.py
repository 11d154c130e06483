"""A bundle's answer as its corrections leave it, and whether it counts."""

from standards.records.bundles import Bundle, Row

# Each `answer_correction` holds a whole new version of these. The text is never among them.
CORRECTABLE = (
    "prompt",
    "answered_at",
    "engine",
    "engine_version",
    "language",
    "locale",
    "question_market",
    "wave",
    "panel",
    "prompt_family",
    "prompt_id",
    "prompt_version",
)
# How the reason for an exclusion begins when the capture brought no answer.
FAILED_CAPTURE = "Failed capture."


def is_failed(bundle: Bundle) -> bool:
    return any(row["reason"].startswith(FAILED_CAPTURE) for row in bundle.get("exclusion", ()))


def answer_before(bundle: Bundle, seq: float) -> Row:
    """The answer as it stood when event `seq` was written."""
    answer = bundle["answer"][0]
    earlier = [row for row in bundle.get("answer_correction", ()) if row["seq"] < seq]
    return {**answer, **{name: earlier[-1][name] for name in CORRECTABLE}} if earlier else answer


def as_corrected(bundle: Bundle) -> Bundle:
    """For counting and showing. Its answer may no longer match the hash that the chain holds."""
    if "answer_correction" not in bundle:
        return bundle
    return {**bundle, "answer": [answer_before(bundle, float("inf"))]}


def is_withdrawn(bundle: Bundle) -> bool:
    return "import_withdrawal" in bundle


def is_reported(bundle: Bundle) -> bool:
    """Gold cases (N73) and the answers of a withdrawn import are no part of the results."""
    return not (bundle["answer"][0]["is_gold"] or is_withdrawn(bundle))
