import pytest

from tests.ledger.imports.samples import ANSWER, answer, answers, places


def dated(*cells, **options):
    return answers(*(ANSWER | {"answered_at": cell} for cell in cells), **options)


def dates_of(reading):
    return [row["answered_at"] for row in reading.rows]


@pytest.mark.parametrize(
    "cell",
    [
        *(" 2026-03-31 ", "20260331", "2026/3/31", "2026年3月31日", "2026-03-31 00:00:00", "46112"),
        *("31/03/2026", "3/31/26", "31.03.2026", "31-Mar-26", "Tuesday, March 31st, 2026"),
    ],
)
def test_a_bare_date_stays_a_date(cell):
    assert answer(answered_at=cell)["answered_at"] == "2026-03-31"


@pytest.mark.parametrize(
    ("cell", "moment"),
    [
        ("2026-03-31T23:30:00-05:00", "2026-03-31T23:30:00-05:00"),
        ("2026-03-31T00:00:00Z", "2026-03-31T00:00:00+00:00"),
        ("3/31/2026 2:05 PM", "2026-03-31T14:05:00"),
        ("3/31/2026, 12:05:09 am", "2026-03-31T00:05:09"),
        ("31.03.2026 12:05", "2026-03-31T12:05:00"),
        ("2026-03-31 14:05 PDT", "2026-03-31T14:05:00-07:00"),
        ("Tue Mar 31 2026 14:05:00 GMT+0400 (Gulf Standard Time)", "2026-03-31T14:05:00+04:00"),
        (1774965900, "2026-03-31T14:05:00+00:00"),
        (1774965900123, "2026-03-31T14:05:00+00:00"),
    ],
)
def test_a_time_keeps_its_own_offset(cell, moment):
    assert answer(answered_at=cell)["answered_at"] == moment


@pytest.mark.parametrize(
    "cell",
    [
        "2026",
        "2026-03",
        "March 2026",
        "31 March",
        "31/02/2026",
        "2026-13-01",
        "26-03-31",
        "soon",
        "2026-03-31 14:05 IST",
    ],
)
def test_nothing_is_guessed_for_a_partial_or_impossible_date(cell):
    assert places(dated(cell).errors) == [(1, "answered_at")]


def test_a_date_that_reads_two_ways_is_asked_about_once():
    reading = dated("05/05/2026", "03/04/2026", "06/07/2026")

    assert reading.needs_date_order
    assert places(reading.errors) == [(2, "answered_at")]
    assert dates_of(reading) == ["2026-05-05"]


@pytest.mark.parametrize(("order", "day"), [("dmy", "2026-04-03"), ("mdy", "2026-03-04")])
def test_the_user_s_word_settles_the_order(order, day):
    assert dates_of(dated("03/04/2026", date_order=order)) == [day]


@pytest.mark.parametrize(
    ("other", "day"), [("25/04/2026", "2026-04-03"), ("04/25/2026", "2026-03-04")]
)
def test_another_value_in_the_column_settles_the_order(other, day):
    assert dates_of(dated("03/04/2026", other)) == [day, "2026-04-25"]


def test_a_column_with_both_orders_settles_nothing():
    assert dated("03/04/2026", "25/04/2026", "04/25/2026").needs_date_order


def test_a_date_against_the_stated_order_is_an_error():
    assert "with the month first" in dated("25/04/2026", date_order="mdy").errors[0].message
