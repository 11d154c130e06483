"""A spreadsheet's rows of totals are no answers."""

from io import BytesIO

import pytest
from openpyxl import Workbook

from ledger.imports import read_answers, read_table

SHEET = "Date,Prompt,Answer,Words\n2026-03-01,Why?,Because.,1\n2026-03-02,When?,Right now.,2\n"


def read(text):
    return read_answers(read_table(text.encode(), "answers.csv"))


def left_out(reading):
    return [one.row for one in reading.warnings if "totals" in one.message]


@pytest.mark.parametrize(
    ("foot", "numbers"),
    [
        ("Total,,,3", [4]),
        ('TOTAL:,2,2,"1,234.5"', [4]),
        (",,Grand total,3", [4]),
        ("Total (2 answers),,,", [4]),
        ("Totals,2 prompts,-,100%", [4]),
        ("Gesamtergebnis,,,€ 3", [4]),
        ("2,**Total**,,3E+00", [4]),
        ("合计,,,3", [4]),
        (",,,\nSum,,,=SUM(D2:D3)\nAverage,,,1.5\n,,,", [5, 6]),
    ],
)
def test_totals_at_the_foot_are_left_out_and_named(foot, numbers):
    reading = read(SHEET + foot)

    assert (reading.errors, reading.rows) == ([], read(SHEET).rows)
    assert left_out(reading) == numbers


def test_so_is_a_workbooks_row_of_formulas():
    book, file = Workbook(), BytesIO()
    for line in [*SHEET.splitlines(), "Total,,=COUNTA(C2:C3),=SUM(D2:D3)"]:
        book.active.append(line.split(","))
    book.save(file)

    reading = read_answers(read_table(file.getvalue(), "answers.xlsx"))

    assert (reading.errors, len(reading.rows), left_out(reading)) == ([], 2, [4])


@pytest.mark.parametrize(
    "last",
    ["Total,It is an oil company.,2026-03-03", "Total,42,03.03.2026", "Total cost?,42,2026-03-03"],
)
def test_an_answer_that_only_begins_like_one_is_read(last):
    reading = read(f"Prompt,Answer,Date\nWhy?,Because.,2026-03-01\n{last}")

    assert (reading.errors, len(reading.rows), left_out(reading)) == ([], 2, [])
