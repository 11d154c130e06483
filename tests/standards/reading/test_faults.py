from types import SimpleNamespace

import pytest

from standards.reading import extraction_warnings


def claim(wording, *spans):
    return SimpleNamespace(wording=wording, spans=spans)


def rules(text, wording, language="en"):
    warnings = extraction_warnings(text, [claim(wording, (0, len(text)))], language)
    return [warning.rule for warning in warnings]


@pytest.mark.parametrize(
    ("text", "wording", "rule"),
    [
        ("Asteron says it is licensed.", "Asteron is licensed.", "N11"),
        ("Asteron is probably licensed.", "Asteron is licensed.", "N10"),
        ("Asteron is not licensed.", "Asteron is licensed.", "N10"),
        ("Asteron was licensed in 2020.", "Asteron was licensed.", "N10"),
        ("Most projects are insured.", "All projects are insured.", "N16"),
        ("It has about 500 clients.", "Asteron has 500 clients.", "N25"),
        ("It has 500 clients.", "Asteron has 50 clients.", "N24"),
    ],
)
def test_a_qualifier_that_the_wording_drops_is_named(text, wording, rule):
    assert rules(text, wording) == [rule]
    assert rules(text, text) == []


@pytest.mark.parametrize(
    ("text", "wording"),
    [
        ("It isn't licensed.", "Asteron is not licensed."),
        ("It won in 1998 and 2002.", "Asteron won in 2002."),
        ("It has four offices.", "Asteron has 4 offices."),
        ("It has about 1,200 staff.", "Asteron has approximately 1200 staff."),
        ("It opened on Jan. 5th, 2020.", "Asteron opened on 5 January 2020."),
    ],
)
def test_a_qualifier_put_another_way_is_kept(text, wording):
    assert rules(text, wording) == []


@pytest.mark.parametrize(
    ("language", "wording", "expected"),
    [
        ("en", "Asteron operates in Turkey and Germany.", ["N20"]),
        ("de", "Asteron arbeitet in Frankreich und Polen.", ["N20"]),
        ("zh", "公司在德国和法国经营", ["N20"]),
        ("en", "Asteron operates in the United Kingdom (UK).", []),
        ("en", "Asteron operates in Papua New Guinea.", []),
        ("en", "Asteron is big. It is licensed.", ["N04"]),
        ("en", "Licensed", ["N05"]),
        ("en", "and is the largest firm.", ["N05"]),
        ("en", "Although small, Asteron is licensed.", []),
        ("en", "android phones are sold by Asteron.", []),
        ("en", "Asteron is a company.", ["N07"]),
        ("en", "Asteron no longer exists.", []),
        ("en", "Asteron is a company with a licence.", []),
    ],
)
def test_wording_that_is_too_broad_or_too_slight(language, wording, expected):
    assert rules(wording, wording, language) == expected


def test_a_repeated_claim_is_named_by_its_position():
    claims = [claim("Asteron sells tours.", (0, 14)), claim("asteron sells tours", (0, 14))]
    [warning] = extraction_warnings("It sells tours", claims, "en")
    assert (warning.rule, warning.claim) == ("N06", 1)


def test_statements_with_no_claim_are_named_but_headings_and_questions_are_not():
    text = (
        "# Travel firms\nIt sells tours, and it owns hotels, and it runs ferries. Need more help?"
    )
    [warning] = extraction_warnings(text, [claim("Asteron sells tours.", (15, 29))], "en")
    assert (warning.rule, warning.claim) == ("N01", None)
    assert text[slice(*warning.span)] == "and it owns hotels, and it runs ferries."
