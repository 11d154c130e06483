import io
import zipfile
from datetime import date, datetime

import openpyxl
import pytest

from ledger.imports import UnreadableFile, read_table
from tests.ledger.imports.samples import as_xlsx, saved

TWO_SHEETS = as_xlsx(Notes=[["Read me"], ["first"]], Wave=[["Title"], [], ["id", "text"], [1, "a"]])


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (7, "7"),
        (0.1 + 0.2, "0.3"),
        (True, "true"),
        (date(2026, 3, 4), "2026-03-04"),
        (datetime.fromisoformat("2026-03-04T09:30"), "2026-03-04T09:30:00"),
        (" one_x000D_\ntwo ", " one\r\ntwo "),
    ],
)
def test_a_typed_cell_becomes_the_text_that_was_meant(value, text):
    data = as_xlsx(Sheet=[["id", "text"], ["a", value]])

    assert read_table(data, "a.xlsx").rows[0]["text"] == text


def test_a_number_keeps_the_zeros_that_its_format_shows():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["A2"] = "id", 7
    book.active["A2"].number_format = "000"

    assert read_table(saved(book), "a.xlsx").rows == [{"id": "007"}]


def test_the_sheet_with_our_columns_is_read_and_the_others_are_named():
    table = read_table(TWO_SHEETS, "a.xlsx")

    assert (table.sheet, table.sheets, table.row_numbers) == ("Wave", ["Notes", "Wave"], [4])
    assert [str(warning) for warning in table.warnings] == ["Only “Wave” was read, not “Notes”."]


def test_a_sheet_can_be_chosen():
    assert read_table(TWO_SHEETS, "a.xlsx", "Notes").rows == [{"Read me": "first"}]


def test_a_missing_sheet_is_refused_with_those_that_exist():
    with pytest.raises(UnreadableFile, match="It has “Notes”, “Wave”"):
        read_table(TWO_SHEETS, "a.xlsx", "Other")


def test_a_small_archive_that_unpacks_to_a_vast_one_is_refused():
    file = io.BytesIO(TWO_SHEETS)
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", bytes(25 * 1024 * 1024))

    with pytest.raises(UnreadableFile, match="unpacks to 25 MB"):
        read_table(file.getvalue(), "a.xlsx")
