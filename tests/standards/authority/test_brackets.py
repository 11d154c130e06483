"""Two pharmacy listings either side of the claim's date."""

import pytest

from tests.standards.authority.requests import (
    ask,
    claim,
    listing,
    ruling,
    verdict,
)


@pytest.mark.parametrize("judged", ["bracket", "all"])
def test_listings_three_days_either_side_share_one_verdict(judged):
    reply = ask(claim("P5"), listing(17), listing(11, issuer="CHAIN A"), judged=judged)
    assert reply["sources"][0] == reply["sources"][1]
    assert (reply["verdict"], reply["rule"], reply["outcome"]) == ("supports", "P5", "unknown")


@pytest.mark.parametrize(
    "pair",
    [
        (listing(10), listing(15)),
        (listing(13), listing(18)),
        (listing(12), listing(13)),
        (listing(13), listing(15, issuer="Chain B")),
        (listing(13), listing(15, market=["SA"])),
        (listing(13), listing(15, forSale=False)),
        (listing(13, issuer=None), listing(15, issuer=None)),
    ],
)
def test_other_pairs_do_not_bracket(pair):
    assert verdict(claim("P5"), *pair) == "irrelevant"


def test_a_stated_pair_with_a_listing_not_for_sale_is_not_determinable():
    reply = ask(claim("P5"), listing(13), listing(15, forSale=False), judged="bracket")
    assert reply["verdict"] == "not_determinable"


def test_a_foreign_bracket_is_a_benchmark():
    assert ruling(claim("P5", market=["SA"]), listing(13), listing(15)) == ("supports", "rule-2")


def test_a_listing_of_the_day_itself_is_judged_on_its_own():
    reply = ask(claim("P5"), listing(13), listing(14), listing(15))
    assert [entry["verdict"] for entry in reply["sources"]] == ["supports", "settles", "supports"]
