from importlib.resources import files

import pytest

from standards.reading import has_word_lists, markers
from standards.reading.lexicon import entries
from standards.reading.qualifiers import KINDS

LANGUAGES = [file.name[:2] for file in (files("standards.reading") / "word_lists").iterdir()]


def marked(text, language):
    return {text[start:end]: kind for kind, start, end in markers(text, language)}


def test_each_kind_of_qualifier_is_marked():
    text = "😀 According to Lee, about 1,200 may not pay $3.5 million by May 5, 2020."
    assert marked(text, "en-GB") == {
        "According to": "attribution",
        "about": "quantifier",
        "1,200": "number",
        "may": "hedge",
        "not": "negation",
        "$3.5 million": "number",
        "May 5, 2020": "date",
    }


@pytest.mark.parametrize(
    "text",
    [
        "1. A notable book about tall ships [2].",
        "It is not only at https://example.org/2020/all",
        "COVID-19 and B12",
    ],
)
def test_lookalikes_are_left_alone(text):
    assert marked(text, "en") == {}


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "It isn’t open in May.", {"isn’t": "negation", "May": "date"}),
        ("de", "Es gab keinen am 3. Mai 2020.", {"keinen": "negation", "3. Mai 2020": "date"}),
        ("zh", "公司可能于2020年5月成立", {"可能": "hedge", "2020年5月": "date"}),
        ("ar", "لم تفتح في ٢٠٢٠", {"لم": "negation", "٢٠٢٠": "date"}),
        ("fa", "شاید ۵۰ درصد", {"شاید": "hedge", "۵۰ درصد": "number"}),
        ("hi", "सभी नहीं", {"सभी": "quantifier", "नहीं": "negation"}),
        ("fi", "Ei 25 % vuonna 2020", {"25 %": "number", "2020": "date"}),
    ],
)
def test_each_language_uses_its_own_lists(language, text, expected):
    assert marked(text, language) == expected


def test_a_language_is_known_by_any_usual_name():
    assert all(map(has_word_lists, ["EN", "pt_BR", "zh-Hans", "deu", "Turkish"]))
    assert not any(map(has_word_lists, ["", "fi", "und", "../en"]))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_lists_every_kind(language):
    assert all(entries(language, kind) for kind in KINDS)
