from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from standards.protocol import items
from tests.standards.protocol.cases import json_values, seeded

REFUSAL, GREETING = {"kind": "refusal", "assessment": "overbroad"}, {"kind": "greeting"}


def omission(code, element="Price", **more):
    return {"element": element, "code": code, **more}


@pytest.mark.parametrize(
    ("kind", "value", "cause"),
    [
        ("behaviours", [{"kind": "refusal"}], "the type of refusal"),
        ("behaviours", [{"kind": "clarification", "assessment": "overbroad"}], "type of clar"),
        ("behaviours", ["refusal"], "list of objects"),
        ("behaviours", [GREETING] * 101, "at most 100"),
        ("omissions", [omission("OM-5")], "a code for 'Price'"),
        ("omissions", [omission("OM-2", " ")], "Name the omitted element"),
        ("omissions", [omission("OM-4")], "names the claim"),
        ("omissions", [omission("OM-4", claim=["a"])], "by its id"),
        ("responsiveness", None, "how responsive"),
    ],
)
def test_a_bad_value_is_refused_with_its_cause(kind, value, cause):
    with pytest.raises(ValueError, match=cause):
        items.validate(kind, value)


@seeded
@given(json_values, st.sampled_from(["kind", "assessment", "element", "code", "claim"]))
def test_any_json_value_is_refused_or_stored_in_a_form_that_is_valid(value, key):
    for kind in items.KINDS:
        for given_value in (value, [REFUSAL | omission("OM-2") | {key: value}]):
            stored = None
            with suppress(ValueError):
                stored = items.validate(kind, given_value)
            assert stored is None or items.validate(kind, stored) == stored


@pytest.mark.parametrize(
    ("kind", "first", "second", "is_dispute"),
    [
        ("behaviours", [REFUSAL, GREETING], [GREETING, REFUSAL], False),
        ("behaviours", [REFUSAL], [REFUSAL | {"assessment": "appropriate"}], True),
        ("behaviours", [REFUSAL], [], True),
        ("omissions", [omission("OM-0")], [omission("OM-1")], False),
        ("omissions", [omission("OM-2")], [omission("OM-2", " price ")], False),
        ("omissions", [omission("OM-2")], [omission("OM-3")], True),
        ("omissions", [omission("OM-2")], [], True),
        ("responsiveness", "EVASIVE", "OVERLOADED", True),
    ],
)
def test_which_differences_about_an_answer_are_disputes(kind, first, second, is_dispute):
    first, second = items.validate(kind, first), items.validate(kind, second)
    expected = [kind] if is_dispute else []
    assert items.disputed(kind, first, second) == items.disputed(kind, second, first) == expected


@pytest.mark.parametrize("kind", items.KINDS)
def test_an_item_left_open_is_unresolved_and_nothing_else(kind):
    assert items.labels(kind, items.unresolved(kind, "U-6")) == ["UNRESOLVED"]
