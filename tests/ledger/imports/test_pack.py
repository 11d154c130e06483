import pytest

from ledger.imports import PACK_COLUMNS
from standards.authority import SOURCE_FIELDS, validate_source
from tests.ledger.imports.samples import FACT, pack, places

SECOND_SOURCE = {"source_url": "https://example.com/", "retrieved_on": "2026-02-01"}


def fields(reading, *names):
    assert reading.errors == []
    return [tuple(row[name] for name in names) for row in reading.rows]


def test_a_statement_alone_is_a_fact_without_evidence():
    reading = pack({"statement": "It is red."})

    assert list(reading.rows[0]) == [column.name for column in PACK_COLUMNS]
    assert fields(reading, "status", "register_complete", "source_title", "stance", "valid_to") == [
        ("reported", False, "", "", None)
    ]
    assert places(reading.warnings) == [(1, "status")]


def test_a_missing_id_follows_from_the_statement_alone():
    reading = pack({"statement": "It is blue."}, {"statement": " It is  red."})

    assert fields(reading, "fact_id")[1:] == fields(pack({"statement": "It is red."}), "fact_id")
    assert len(set(fields(reading, "fact_id"))) == 2


def test_evidence_gets_its_defaults():
    assert fields(pack(FACT), "source_title", "source_type", "stance", "confidence") == [
        ("example.org", "web_page", "for", "medium")
    ]


@pytest.mark.parametrize("link", [{"fact_id": "F1"}, {"statement": FACT["statement"]}, {}])
def test_a_later_row_may_leave_its_fact_s_fields_blank(link):
    reading = pack(FACT, SECOND_SOURCE | link | {"entity": "Acme"})

    assert fields(reading, "fact_id", "status", "entity") == [("F1", "verified", "Acme")] * 2
    assert places(reading.warnings) == ([] if link else [(2, "statement")])


@pytest.mark.parametrize(
    "change", [{"statement": "Never."}, {"status": "reported"}, {"register_complete": "no"}]
)
def test_rows_of_one_fact_may_not_contradict_each_other(change):
    reading = pack(FACT | {"register_complete": "yes"}, FACT | change)

    assert places(reading.errors) == [(2, *change)]
    assert reading.errors[0].message.startswith("Row 1 has")


def test_choices_are_read_in_any_spelling():
    typed = {"status": "Self-Declared", "source_type": "PRESS RELEASE", "stance": "Refutes"}
    typed |= {"freshness_label": "Out of date", "confidence": " High", "register_complete": "TRUE"}

    assert fields(pack(FACT | typed), *typed) == [
        ("self_declared", "press_release", "against", "out_of_date", "high", True)
    ]


@pytest.mark.parametrize(
    ("change", "column"),
    [
        ({"statement": ""}, "statement"),
        ({"statement": "", "fact_id": ""}, "statement"),
        ({"status": "true"}, "status"),
        ({"source_url": "javascript:alert(1)"}, "source_url"),
        ({"source_url": "", "source_type": "news"}, "source_title"),
        ({"source_url": "", "source_title": "Terms"}, "source_type"),
        ({"source_date": ""}, "source_date"),
        ({"source_date": "2026"}, "source_date"),
        ({"excerpt": "x" * 2001}, "excerpt"),
        ({"notes": "x" * 2001}, "notes"),
        ({"valid_from": "2026-02-01", "valid_to": "2026-01-31"}, "valid_to"),
    ],
)
def test_a_fault_is_one_error_in_its_cell(change, column):
    reading = pack(FACT | change)

    assert (places(reading.errors), reading.rows) == ([(1, column)], [])


def test_an_excerpt_may_be_as_long_as_the_limit():
    assert fields(pack(FACT | {"excerpt": "x" * 2000}), "excerpt") == [("x" * 2000,)]


def test_a_repeated_row_is_one_piece_of_evidence():
    reading = pack(FACT, FACT)

    assert (reading.row_numbers, places(reading.warnings)) == ([1], [(2, None)])


def test_a_note_without_a_source_is_not_dropped_in_silence():
    reading = pack({"statement": "It is red.", "status": "verified", "notes": "Ask legal."})

    assert places(reading.warnings) == [(1, "notes")]


def test_the_engine_s_fields_get_their_types():
    typed = {"evidence_class": "Authorized label", "authority": "FDA", "market": "United States"}
    typed |= {"effective_from": "15/01/2026", "states": "Dose; legal category", "for_sale": "No"}
    blank = ["issuer", "routes", "appraised", "effective_to"]

    reading = pack(FACT | typed)

    assert fields(reading, *typed) == [
        ("authorised_label", "us_fda", ["US"], "2026-01-15", ["dose", "legal_category"], False)
    ]
    assert fields(reading, *blank) == [("", [], None, None)]
    validate_source({name: reading.rows[0][name] for name in SOURCE_FIELDS})


def test_a_title_alone_names_the_source():
    reading = pack(FACT | {"title": "Terms"})

    assert (fields(reading, "source_title", "title"), reading.warnings) == ([("Terms", "")], [])


def test_fields_that_the_engine_could_not_use_give_a_warning():
    reading = pack(FACT | {"authority": "xx_board"})

    assert places(reading.warnings) == [(1, "evidence_class"), (1, "authority")]


def test_a_date_for_the_whole_file_gives_no_source_to_a_row_without_one():
    bare = {"statement": "It is red.", "status": "verified"}

    reading = pack(FACT, bare, constants={"retrieved_on": "2026-02-01", "confidence": "low"})

    assert fields(reading, "retrieved_on", "confidence") == [("2026-02-01", "low"), (None, "")]
    assert reading.warnings == []


def test_rows_join_their_fact_in_any_order_and_however_an_accent_is_stored():
    reading = pack({"fact_id": "cafe\u0301", **SECOND_SOURCE}, FACT | {"fact_id": "caf\u00e9"})

    assert fields(reading, "fact_id", "statement") == [("caf\u00e9", FACT["statement"])] * 2


def test_an_id_in_another_spelling_is_named_as_the_cause():
    (error,) = pack(FACT, {"fact_id": "f1.", **SECOND_SOURCE}).errors
    (warning,) = pack(FACT, FACT | {"fact_id": "f1"}).warnings

    assert "row 1's “F1”" in error.message
    assert "row 1's “F1”" in warning.message
