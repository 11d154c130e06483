"""Rule 7, and the currency of a copy."""

import pytest

from tests.standards.authority.requests import (
    ask,
    claim,
    decision,
    register,
    ruling,
    verdict,
)


@pytest.mark.parametrize(
    ("stated", "dates", "expected"),
    [
        (None, {"effectiveFrom": "2026-10-14", "effectiveTo": "2026-10-14"}, "settles"),
        (None, {"effectiveFrom": "2026-10-15"}, "irrelevant"),
        (None, {"effectiveTo": "2026-10-13"}, "irrelevant"),
        ("2024-02", {"effectiveTo": "2024-02-29"}, "settles"),
        ("2024-02", {"effectiveTo": "2024-02-28"}, "irrelevant"),
        ("2024", {}, "irrelevant"),
        ("2026-10", {"effectiveFrom": "2026-10-10"}, "settles"),
        ("earlier", {}, "not_determinable"),
        ("2027", {}, "not_determinable"),
    ],
)
def test_a_source_must_be_in_force_throughout_the_claims_date(stated, dates, expected):
    assert verdict(claim("P1", statedDate=stated), decision(**dates)) == expected


@pytest.mark.parametrize(
    ("dates", "expected"),
    [
        ({"issuedOn": "2026-10-14"}, "settles"),
        ({"issuedOn": "2026-10-15"}, "irrelevant"),
        ({"effectiveFrom": "2026-11-01", "issuedOn": "2026-10-01"}, "settles"),
        ({"invalidatedOn": "2026-10-13"}, "irrelevant"),
        ({"invalidatedOn": "2026-10-14"}, "settles"),
        ({"currency": "unassured"}, "settles"),
    ],
)
@pytest.mark.parametrize("stated", ["2020", "earlier", None])
def test_an_event_needs_a_record_that_stood_on_the_answers_date(stated, dates, expected):
    assert verdict(claim("P1", dateKind="event", statedDate=stated), decision(**dates)) == expected


@pytest.mark.parametrize(
    "dates",
    [
        {"effectiveFrom": None},
        {"effectiveFrom": "2024-02-30"},
        {"effectiveFrom": "2024-01"},
        {"effectiveFrom": 20240115},
        {"effectiveTo": "soon"},
        {"effectiveTo": "2023-01-01"},
    ],
)
def test_a_bad_date_on_a_source_is_a_verdict(dates):
    assert ruling(claim("P1"), decision(**dates)) == ("not_determinable", "rule-7")


def test_a_register_copy_settles_only_up_to_its_evidenced_currency():
    assert verdict(claim("P1"), register(currentTo="2026-10-14")) == "settles"
    assert ruling(claim("P1"), register(currentTo="2026-10-13")) == ("not_determinable", "rule-3")
    assert ruling(claim("P1"), register()) == ("not_determinable", "rule-3")


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"answerDate": "2026-10-14T23:30:00-08:00"}, "2026-10-14"),
        ({"answerDate": "2026-10-14T00:30:00+04:00"}, "2026-10-14"),
        ({"statedDate": "2026"}, "2026-10-14"),
        ({"statedDate": "2026", "dateKind": "event"}, "2026"),
        ({"statedDate": "2023-10"}, "2023-10"),
        ({"statedDate": "earlier"}, None),
    ],
)
def test_the_reply_gives_the_date_judged_against(fields, expected):
    assert ask(claim("P1", **fields))["claimDate"] == expected


def test_time_is_checked_before_market_and_named_as_the_limitation():
    reply = ask(claim("P1"), decision("us_fda", effectiveFrom="2027-01-01"))
    assert (reply["verdict"], reply["rule"]) == ("irrelevant", "rule-7")
    assert [name for name, text in reply["limitations"].items() if text] == ["time"]
