import pytest

from standards.evidence.tiers import (
    DEFAULT_POLICY,
    PolicyError,
    shortfalls,
    tier_of,
    validate_policy,
)

RULE = {
    "name": "Legal",
    "kinds": ["legal"],
    "words": ["fined", "found guilty", "罚款"],
    "needs": [{"tier": 1, "sites": 1}, {"tier": 2, "sites": 2}],
}
POLICY = {
    "tiers": {
        "1": ["Court.example", "bücher.example"],
        "2": ["news.example", "daily.example"],
        "4": ["blogs.news.example"],
    },
    "rules": [RULE],
}


@pytest.mark.parametrize(
    ("url", "tier"),
    [
        ("https://court.example/a", 1),
        ("HTTPS://WWW.COURT.EXAMPLE.:8443/a", 1),
        ("court.example/a", 1),
        ("https://xn--bcher-kva.example", 1),
        ("https://me.blogs.news.example", 4),
        ("https://notcourt.example", 3),
        ("https://court.example.other.example", 3),
        ("https://court.example@other.example", 3),
        ("https://other.example\\@court.example", 3),
        ("other.example/?next=https://court.example", 3),
        ("https://[", 3),
        ("", 3),
    ],
)
def test_the_longest_listed_domain_on_a_label_boundary_gives_the_tier(url, tier):
    assert tier_of(POLICY, url) == tier


def test_a_row_can_lower_its_tier_and_never_lift_it():
    assert tier_of(POLICY, "https://other.example", claimed=1) == 3
    assert tier_of(POLICY, "https://court.example", claimed=2) == 2


@pytest.mark.parametrize(
    ("statement", "kind", "applies"),
    [
        ("It has offices.", "Legal", True),
        ("It was FINED.", "general", True),
        ("It was found\nguilty.", "", True),
        ("公司被罚款了", "", True),
        ("It refined oil.", "general", False),
    ],
)
def test_a_rule_is_chosen_by_label_or_by_wording(statement, kind, applies):
    assert bool(shortfalls(POLICY, statement, kind, [])) is applies


@pytest.mark.parametrize(
    ("hosts", "met"),
    [
        (["court.example"], True),
        (["news.example", "daily.example"], True),
        (["news.example", "uk.news.example"], False),
        (["news.example", "other.example", ""], False),
        (["daily.example", "blogs.news.example"], False),
    ],
)
def test_any_one_alternative_is_enough_counted_over_different_sites(hosts, met):
    assert (shortfalls(POLICY, "", "legal", hosts) == []) is met


def test_sites_are_told_apart_by_their_registered_domain():
    policy = {"rules": [{"name": "Two", "needs": [{"tier": 3, "sites": 2}]}]}
    assert shortfalls(policy, "", "", ["a.one.co.uk", "b.one.co.uk"])
    assert not shortfalls(policy, "", "", ["one.co.uk", "two.co.uk"])


def test_a_shortfall_says_what_is_needed_and_what_there_is():
    assert shortfalls(POLICY, "", "legal", ["https://news.example/a"]) == [
        'The rule "Legal" asks for sources on one site of tier 1, or 2 different sites of tier 2 '
        "or better; this fact has one site of tier 2 or better."
    ]


@pytest.mark.parametrize("policy", [DEFAULT_POLICY, POLICY, {}])
def test_a_valid_policy_leaves_a_plain_fact_alone(policy):
    validate_policy(policy)
    assert shortfalls(policy, "It has offices.", "", []) == []


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        ([], "must be an object"),
        ({"tier": {}}, "has the key 'tier'"),
        ({"tiers": {"5": []}}, "has the key '5'"),
        ({"tiers": {"1": "a.example"}}, "Tier 1 must be a list"),
        ({"tiers": {"1": ["https://a.example/"]}}, "not a bare domain"),
        ({"tiers": {"1": ["a.example"], "2": ["A.example"]}}, "both tier 1 and tier 2"),
        ({"rules": {}}, "must be a list"),
        ({"rules": [{**RULE, "name": ""}]}, "Rule 1 needs a name"),
        ({"rules": [{**RULE, "words": [""]}]}, "none of them blank"),
        ({"rules": [{**RULE, "needs": []}]}, "must list alternatives"),
        ({"rules": [{**RULE, "needs": [{"tier": True, "sites": 1}]}]}, "from 1 to 4"),
        ({"rules": [{**RULE, "needs": [{"tier": 1, "sites": 0}]}]}, "1 or more"),
    ],
)
def test_a_malformed_policy_is_refused_with_the_cause(policy, message):
    with pytest.raises(PolicyError, match=message):
        validate_policy(policy)
