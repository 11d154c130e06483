from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from standards.protocol import labels, vectors
from standards.protocol.codes import CODES, DIMENSIONS
from tests.standards.protocol.cases import json_values, random_vector, seeded, vector

# Each of the codes, alone in an otherwise supported claim, gives exactly these labels.
ALONE = [
    ("E-1 E-2 S-2 T-2 A-2 M-2 C-1 C-2 R-2 R-3 R-4", {"SUPPORTED"}),
    ("M-3 M-4 M-5 M-6 M-7 C-3 C-8 R-5 R-6", {"SUPPORTED"}),
    ("E-4 E-5 E-6", {"WRONG-ENTITY"}),
    ("T-3 T-4 T-5 T-7", {"OUTDATED"}),
    ("S-3 S-4 S-5 S-6", {"SCOPE-OVERREACH"}),
    ("A-3 A-4 A-5 A-6 A-7", {"EPISTEMIC-STATUS-ERROR"}),
    ("U-1 U-3 U-4 U-5 U-6 U-7 E-3 S-7 T-6", {"UNRESOLVED"}),
    ("C-4 C-5 C-6 C-7", {"SUPPORTED", "CITATION-MISMATCH"}),
    ("F-2", {"SUPPORTED-WITH-QUALIFICATION"}),
    ("F-3", {"PARTIALLY-SUPPORTED"}),
    ("F-4", {"OFFICIAL-CLAIM-CORRECTLY-ATTRIBUTED"}),
    ("F-5", {"UNSUPPORTED"}),
    ("F-6", {"CONTRADICTED"}),
    ("F-8", {"NOT-APPLICABLE"}),
]


def test_each_dimension_has_the_codes_of_the_standard():
    ranges = {"E": (0, 6), "F": (0, 8), "C": (0, 8), "R": (1, 6), "U": (0, 7)}
    ranges |= dict.fromkeys("STAM", (1, 7))
    expected = {f"{key}-{n}" for key, (low, high) in ranges.items() for n in range(low, high + 1)}
    assert (set(CODES), "".join(DIMENSIONS)) == (expected, "EFSTAMCRU")


@pytest.mark.parametrize(("codes", "expected"), ALONE)
def test_the_label_of_each_code(codes, expected):
    for code in codes.split():
        assert labels(vector(code)) == expected, code


@pytest.mark.parametrize(
    ("codes", "expected"),
    [
        ("F-7 U-2", {"REFERENCE-GAP"}),
        ("F-6 S-4 M-5", {"CONTRADICTED", "SCOPE-OVERREACH"}),
        ("F-6 A-4 C-5", {"CONTRADICTED", "EPISTEMIC-STATUS-ERROR", "CITATION-MISMATCH"}),
        ("F-4 T-5", {"OUTDATED"}),
        ("F-2 S-7", {"UNRESOLVED"}),
        ("F-3 T-3", {"PARTIALLY-SUPPORTED", "OUTDATED"}),
        ("F-5 E-3 S-7 T-6", {"UNSUPPORTED"}),
        ("F-0 E-5", {"WRONG-ENTITY"}),
        ("F-0 E-0 U-6", {"UNRESOLVED"}),
        ("F-8 E-0", {"NOT-APPLICABLE"}),
    ],
)
def test_the_labels_of_codes_together(codes, expected):
    assert labels(vector(codes)) == expected


def test_only_codes_that_give_no_label_are_flags():
    flagged = {code for code in CODES if vectors.flags(vector(code))}
    assert flagged == set(ALONE[1][0].split())


@pytest.mark.parametrize("codes", ["F-0 U-5", "F-7 U-2", "F-8"])
def test_four_dimensions_may_be_unassessed_when_there_is_nothing_to_compare(codes):
    assert labels(vector(codes) | dict.fromkeys("STAM")) == labels(vector(codes))


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (vector("F-7"), "give both or neither"),
        (vector("F-5 U-2"), "give both or neither"),
        (vector("F-0"), "need a cause"),
        (vector("E-0"), "need a cause"),
        (vector("F-9"), "not a code of F"),
        (vector() | {"E": "F-1"}, "not a code of E"),
        (vector() | {"S": None}, "Choose a code for S"),
        (vector("F-8") | {"C": None}, "Choose a code for C"),
        (vector() | {"X": "X-1"}, "not a dimension"),
        ({}, "Choose a code for E"),
    ],
)
def test_a_bad_vector_is_refused_with_its_cause(bad, cause):
    with pytest.raises(ValueError, match=cause):
        labels(bad)


@seeded
@given(json_values, st.sampled_from("EFSTAMCRU"))
def test_no_json_value_raises_anything_but_value_error(value, key):
    for bad in (value, vector() | {key: [value]}, vector() | {key: {"code": value}}):
        with pytest.raises(ValueError, match=r"\.$"):
            labels(bad)


def test_a_refusal_does_not_repeat_a_huge_value():
    for bad in (vector() | {"F": "x" * 100_000}, vector() | {"x" * 100_000: "F-1"}):
        with pytest.raises(ValueError, match=r"^.{1,100}$"):
            labels(bad)


def test_every_valid_vector_has_a_label():
    """The other dimensions only add labels, or put one in the place of another."""
    valid = 0
    for codes in product(*(DIMENSIONS[key].codes for key in "EFU")):
        try:
            found = labels(vector(" ".join(codes)))
        except ValueError:
            continue
        valid += 1
        assert found, codes
        assert found <= set(vectors.LABELS)
    assert valid == 389


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("E-1 R-1 C-0", "E-2 R-2 C-1", []),
        ("S-1 T-1 A-1 M-1", "S-2 T-2 A-2 M-2", []),
        ("F-1", "F-2", ["F"]),
        ("U-3", "U-4", ["U"]),
        ("S-3", "S-4", ["S"]),
        ("M-1 C-0 R-1", "M-5 C-8 R-5", ["M", "C", "R"]),
        ("T-1", "T-6", ["T"]),
        ("F-6 T-1", "F-6 T-6", []),
    ],
)
def test_which_differences_are_disputes(first, second, expected):
    assert vectors.disputed(vector(first), vector(second)) == expected
    assert vectors.differences(vector(first), vector(second))


def test_disputes_are_symmetric_and_agreement_hides_no_label_or_flag():
    chance, harmless = Random(1), 0
    for _ in range(3000):
        first = random_vector(chance)
        second = random_vector(chance, near=first)
        assert vectors.disputed(first, second) == vectors.disputed(second, first)
        if not vectors.disputed(first, second):
            harmless += first != second
            assert labels(first) == labels(second)
            assert vectors.flags(first) == vectors.flags(second)
    assert harmless > 50
