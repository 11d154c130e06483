"""P3 and its parts."""

import pytest

from tests.standards.authority.requests import (
    ask,
    claim,
    decision,
    label,
    trial,
)


@pytest.mark.parametrize(
    ("status", "ongoing"),
    [
        ("NOT_YET_RECRUITING", True),
        ("Active, not recruiting", True),
        ("SUSPENDED", False),
        ("AVAILABLE", None),
        ("UNKNOWN", None),
        (None, None),
    ],
)
def test_a_registry_status_settles_whether_the_study_is_ongoing(status, ongoing):
    reply = ask(claim("P3d"), trial(status))
    assert reply["studyOngoing"] is ongoing
    assert reply["verdict"] == ("not_determinable" if ongoing is None else "settles")


def test_both_parts_settle_the_claim_though_no_source_does():
    reply = ask(claim("P3"), trial("COMPLETED"), trial(), label())
    assert (reply["outcome"], reply["verdict"], reply["studyOngoing"]) == (
        "settled",
        "supports",
        True,
    )
    assert [entry["settlesPart"] for entry in reply["sources"]] == [None, "P3d", "P2"]


@pytest.mark.parametrize(
    "study", [trial("COMPLETED"), trial(interventional=False), trial(effectiveFrom="2026-11-01")]
)
def test_only_an_ongoing_interventional_study_settles_the_first_part(study):
    reply = ask(claim("P3"), study, label())
    assert (reply["outcome"], reply["parts"]) == ("unknown", {"P3d": "unknown", "P2": "settled"})


def test_with_no_use_named_the_second_part_is_the_authorisation():
    reply = ask(claim("P3", useNamed=False), trial(), decision())
    assert reply["parts"] == {"P3d": "settled", "P1": "settled"}


def test_only_the_second_part_needs_a_market():
    reply = ask(claim("P3", market=None), trial(), label())
    assert reply["parts"] == {"P3d": "settled", "P2": "unknown"}
