"""What holds for every request."""

import json
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from standards.authority import (
    AUTHORITIES,
    CLAIM_FIELDS,
    EVIDENCE_CLASSES,
    FORMS,
    PROPOSITIONS,
    SOURCE_FIELDS,
    RequestError,
    judge,
)
from tests.standards.authority.requests import (
    ask,
    claim,
    decision,
    label,
    listing,
    register,
    request,
    source,
    trial,
    verdict,
)

seeded = settings(derandomize=True, deadline=None, max_examples=60, database=None)

PER_MARKET = ["P1", "P2", "P5", "P6a", "P6b", "P8a", "answer_change"]
CLAIMS = [
    claim(name, form=form, named="Chain A")
    for name in PROPOSITIONS
    for form in FORMS.get(name, [None])
]
# Metadata with which a source of any class meets all of its conditions.
FLAWLESS = {
    "issuer": "Chain A",
    "market": ["AE"],
    "currency": "assured",
    "states": list(FORMS["P2"]),
    "routes": ["Chain A"],
    "studyStatus": "RECRUITING",
    "supplyKind": "distributor",
    "forSale": True,
    "reach": "market",
    "appraised": True,
    "limitsStated": True,
    "design": ["fixed_battery", "parameters_recorded", "statistical_floor"],
}
SOURCES = [
    *(source(name, "ae_ede", **FLAWLESS) for name in EVIDENCE_CLASSES),
    *(listing(day) for day in (10, 12, 13, 14, 15, 17)),
    decision("us_fda"),
    register(read="not_listed"),
    trial("COMPLETED"),
    label(effectiveFrom="x"),
]
claims = st.sampled_from(CLAIMS)
source_lists = st.lists(st.sampled_from(SOURCES), max_size=12)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=12),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3)
    ),
    max_leaves=6,
)
AWKWARD = [
    None,
    True,
    0,
    1e999,
    "",
    "\0",
    "\ud800",
    "-",
    "0000",
    "0001-01-01",
    "9999-12-31",
    "9999-12-31T23:59:59-23:00",
    [],
    [None],
    [[]],
    ["\ud800"],
    ["AE-"],
    {},
    {"a": []},
]


def assert_answered(value):
    """A reply or a refusal, either of which can be sent as UTF-8 JSON."""
    try:
        answer = judge(value)
    except RequestError as error:
        answer = {"error": str(error)}
    assert json.dumps(answer, ensure_ascii=False, allow_nan=False).encode()
    assert "error" in answer or answer["reason"]


@pytest.mark.parametrize("proposition", PER_MARKET)
def test_a_foreign_record_never_settles_a_local_claim(proposition):
    foreign = [body for body in AUTHORITIES.values() if "US" not in body.places]
    records = [source(name, body.id, **FLAWLESS) for body in foreign for name in body.classes]
    records += [source(name, **FLAWLESS) for name in EVIDENCE_CLASSES]
    for form in FORMS.get(proposition, [None]):
        local = claim(proposition, market=["US"], form=form, named="Chain A")
        assert ask(local, *records)["outcome"] == "unknown"


@pytest.mark.parametrize("asked", [each for each in CLAIMS if each["proposition"] != "P3"])
def test_supporting_sources_never_add_up_to_settling(asked):
    weak = [each for each in SOURCES if verdict(asked, each) != "settles"]
    assert ask(asked, *weak, *weak)["outcome"] != "settled"


@seeded
@given(claims, source_lists, st.data())
def test_the_order_of_sources_changes_nothing(asked, sources, data):
    order = data.draw(st.permutations(range(len(sources))))
    first, second = ask(asked, *sources), ask(asked, *(sources[index] for index in order))
    for key in ("outcome", "verdict", "parts", "studyOngoing"):
        assert first[key] == second[key]
    assert second["sources"] == [first["sources"][index] for index in order]


def test_every_verdict_has_a_rule_and_a_reason_of_one_sentence():
    rules = {*PROPOSITIONS, *(f"rule-{number}" for number in range(1, 9))}
    for asked in CLAIMS:
        for entry in ask(asked, *SOURCES)["sources"]:
            assert entry["rule"] in rules
            assert entry["reason"].index(".") == len(entry["reason"]) - 1


@seeded
@given(json_values)
def test_no_json_value_raises_anything_but_the_request_error(value):
    assert_answered(value)
    assert_answered({"claim": claim("P1"), "evidence": value})
    assert_answered({"claim": claim("P1"), "evidence": {"judged": value, "sources": value}})
    assert_answered(request(claim("P1"), value))


@pytest.mark.parametrize("proposition", ["P1", "P3", "P5"])
def test_no_value_in_any_field_raises_anything_but_the_request_error(proposition):
    records = [decision(), trial(), listing(13), listing(15)]
    for field, value in product(CLAIM_FIELDS.values(), AWKWARD):
        assert_answered(request({**claim(proposition), field.wire: value}, *records))
    for field, value in product(SOURCE_FIELDS.values(), AWKWARD):
        assert_answered(
            request(claim(proposition), *({**each, field.wire: value} for each in records))
        )
