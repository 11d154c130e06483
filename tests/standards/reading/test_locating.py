import pytest

from standards.reading import likely_spans, relevant_passage

ANSWER = (
    "😀 Asteron is a travel firm.\n"
    "- Asteron was founded in 2020, employs about 500 people, and has an office in Berlin."
)


def texts(text, spans):
    return [text[start:end] for start, end in spans]


@pytest.mark.parametrize(
    ("wording", "expected"),
    [
        ("has an office", ["has an office"]),
        ("Asteron's founding was in 2020.", ["Asteron was founded in 2020"]),
        ("Asteron employs 500 people.", ["employs about 500 people"]),
        (
            "The Berlin office was founded in 2020.",
            ["Asteron was founded in 2020", "and has an office in Berlin."],
        ),
        ("Penguins eat fish.", []),
        ("", []),
    ],
)
def test_a_draft_gets_the_clauses_that_it_came_from(wording, expected):
    assert texts(ANSWER, likely_spans(ANSWER, wording, "en")) == expected


def test_a_draft_is_found_in_a_script_without_spaces():
    text = "天气很好。公司成立于北京，目前拥有五百名员工。"
    assert texts(text, likely_spans(text, "它拥有员工五百名", "zh")) == ["目前拥有五百名员工。"]


def test_the_sentences_that_bear_on_a_claim_are_marked():
    excerpt = "Welcome. The licence was issued in Ankara. We sell tours. It expired in 2023."
    spans = relevant_passage(excerpt, "The licence from Ankara expired in 2023.", "en")
    assert texts(excerpt, spans) == ["The licence was issued in Ankara.", "It expired in 2023."]
    assert relevant_passage(excerpt, "Penguins eat fish.", "en") == []


def test_a_subject_named_earlier_does_not_draw_the_span_to_its_name():
    text = "Asteron Travel Group is a firm. It sells cruises."
    spans = likely_spans(text, "Asteron Travel Group sells cruises.", "en")
    assert texts(text, spans) == ["It sells cruises."]
