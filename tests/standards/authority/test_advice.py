"""What would settle a claim, and warnings about a source."""

import pytest

from standards.authority import source_warnings, what_settles
from tests.standards.authority.requests import (
    claim,
    decision,
    listing,
    register,
    source,
    trial,
)


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        (claim("P1"), "authorised label, for the United Arab Emirates, in force on 2026-10-14"),
        (claim("P1", dateKind="event"), "issued by 2026-10-14"),
        (claim("P3"), "study, together with the authorised label"),
        (claim("P3", market=None), "no market is stated"),
        (claim("P5", form="stock"), "No kind of source"),
        (claim("P7", subject="class"), "the class itself"),
        (claim("P1", hedged=True), "never judged"),
        (claim("P10"), "never true or false"),
    ],
)
def test_it_says_what_would_settle_a_claim(asked, words):
    assert words in what_settles(asked)


@pytest.mark.parametrize(
    "record", [decision(), listing(14), trial(), register(currentTo="2026-10-14")]
)
def test_a_sound_source_has_no_warning(record):
    assert source_warnings(record) == []


@pytest.mark.parametrize(
    ("record", "words"),
    [
        (decision(None), "no listed one"),
        (decision("eu_ema"), "does not issue"),
        (decision(effectiveFrom=None), "no date"),
        (decision(invalidatedOn="2025-01-01"), "no last day"),
        (register(), "not known to be current"),
        (register(currency="assured", read="not_listed"), "did not list"),
        (listing(14, forSale=False), "for sale"),
        (listing(14, market=None), "no recognised market"),
        (listing(14, market=["AE", "Dubai"]), "ISO 3166"),
        (source("commentary"), "at most it supports"),
        (source("clinical_guideline"), "no title or issuer"),
        (source("payer_decision", market=["AE"]), "whole market"),
        (trial("UNKNOWN"), "status"),
    ],
)
def test_a_source_that_falls_short_is_warned_of(record, words):
    [warning] = source_warnings(record)
    assert words in warning
