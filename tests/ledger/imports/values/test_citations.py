import json

import pytest

from tests.ledger.imports.samples import ANSWER, answer, answers, places

A, B = "https://example.org/a_(1)", "https://example.org/b?x=1,2"


def cited(cell, *fields, **cells):
    found = answer(citations=cell, **cells)["citations"]
    return [tuple(citation[field] for field in fields) for citation in found]


@pytest.mark.parametrize(
    "cell",
    [
        [A, B],
        [{"url": A}, {"link": B}],
        json.dumps([A, B]),
        repr([A, B]),
        *(f"{A}{between}{B}" for between in ["\r\n", " ", ", ", ";", " | "]),
        f"- {A}\n- {B}\n",
    ],
)
def test_a_list_of_addresses_is_read_however_it_is_written(cell):
    assert cited(cell, "url", "title") == [(A, ""), (B, "")]


@pytest.mark.parametrize(
    "cell", [f"[1] {A}\n[7]: {B}", f"[1] {A}; [7] {B}", f"1. {A}\n7) {B}", {"1": A, "7": B}]
)
def test_numbers_become_markers(cell):
    assert cited(cell, "marker", "url") == [("[1]", A), ("[7]", B)]


@pytest.mark.parametrize(
    "cell", [f"Terms - {A}", f"[Terms]({A})", f"Terms ({A})", f"[2] [Terms]({A})"]
)
def test_words_beside_an_address_are_its_title(cell):
    assert cited(cell, "title", "url") == [("Terms", A)]


def test_a_passage_under_an_address_is_its_quotation():
    assert cited([f"[1] {A}\n\nIt takes 30 days."], "url", "quote") == [(A, "It takes 30 days.")]


def test_an_object_keeps_all_that_it_says():
    given = {"url": A, "title": "T", "marker": "[3]", "start": 0, "end": 2, "quote": "Q"}

    assert answer(citations=[given])["citations"] == [given]


def test_a_plain_list_is_numbered_where_the_text_has_markers():
    assert cited([A, B], "marker", text="30 days [2].") == [("",), ("[2]",)]


@pytest.mark.parametrize("source", ["Smith 2020, Refunds", "javascript:alert(1)"])
def test_what_is_no_web_address_is_kept_as_a_title(source):
    assert cited([source, {"url": source}], "url", "title") == [("", source)] * 2


@pytest.mark.parametrize(
    "cell",
    [
        [{"url": A, "start": 0, "end": 99}],
        [{"url": A, "start": -1, "end": 2}],
        [{"url": A, "start": 1}],
        [{"colour": "red"}],
        [[A]],
        f'["{A}"',
        [A] * 1001,
    ],
)
def test_a_bad_list_is_an_error_in_its_cell(cell):
    assert places(answers(ANSWER | {"citations": cell}).errors) == [(1, "citations")]
