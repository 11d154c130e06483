import pytest

from tests.ledger.imports.samples import ANSWER, answer, answers, places


@pytest.mark.parametrize(
    ("cell", "tag"),
    [
        ("English", "en"),
        ("EN", "en"),
        ("eng", "en"),
        ("ｅｎ", "en"),
        ("German.", "de"),
        ("en_US", "en-us"),
        ("English (United Kingdom)", "en-gb"),
        ("zh-Hant-TW", "zh-hant-tw"),
        ("Chinese (Simplified)", "zh-hans"),
        ("Deutsch", "de"),
        ("Greek", "el"),
        ("Cebuano", "ceb"),
        ("", ""),
    ],
)
def test_a_language_becomes_a_lower_case_tag(cell, tag):
    assert answer(language=cell)["language"] == tag


@pytest.mark.parametrize("cell", ["Englsh", "xx", "en, de"])
def test_what_is_no_language_is_an_error(cell):
    assert places(answers(ANSWER | {"language": cell}).errors) == [(1, "language")]
