import pytest

from tests.ledger.imports.samples import ANSWER, answer, answers, places


@pytest.mark.parametrize(
    ("cell", "codes"),
    [
        ("", []),
        ("NA", ["NA"]),
        ("us, UK; Germany", ["US", "GB", "DE"]),
        (["UAE", "ae-du", "AE"], ["AE", "AE-DU"]),
        ("Korea, Republic of", ["KR"]),
        ("Trinidad and Tobago, France and Spain", ["TT", "FR", "ES"]),
        ("eu GCC", ["EU", "GCC"]),
        ("Worldwide", ["global"]),
    ],
)
def test_places_become_codes(cell, codes):
    assert answer(question_market=cell)["question_market"] == codes


@pytest.mark.parametrize("cell", ["Atlantis", "US, Narnia", "US-ZZ", "New Jersey"])
def test_what_is_no_market_is_an_error(cell):
    assert places(answers(ANSWER | {"question_market": cell}).errors) == [(1, "question_market")]
