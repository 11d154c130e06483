import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.imports import UnreadableFile, read_table
from tests.ledger.imports.samples import as_csv, places

ROWS = [{"id": "1", "text": "a, b; c"}, {"id": "2", "text": "d"}]


def read(text, **arguments):
    return read_table(text.encode(), "a.csv", **arguments)


@pytest.mark.parametrize(
    ("text", "row_numbers"),
    [
        ('id,text\n1,"a, b; c"\n2,d', [2, 3]),
        ('id;text\r\n1;"a, b; c"\r\n2;d\r\n', [2, 3]),
        ("id\ttext\r1\ta, b; c\r2\td\r", [2, 3]),
        ('```csv\nid,text\n1,"a, b; c"\n2,d\n```\n', [3, 4]),
        ("id|text\n1|a, b; c\n2|d\n", [2, 3]),
        ('sep=;\nid;text\n1;"a, b; c"\n2;d\n', [2, 3]),
        ('id, text\n1, "a, b; c"\n2, d\n', [2, 3]),
        ('Spring wave, all engines, draft\n\nid,text\n1,"a, b; c"\n,\n2,d\n\n', [4, 6]),
        (',id,text,,\n,1,"a, b; c",,\n,2,d,,\n', [2, 3]),
        ('id,text\n1,"a, b; c"\nid,text\n2,d\n', [2, 4]),
    ],
)
def test_files_as_people_save_them_give_the_same_rows(text, row_numbers):
    table = read(text)

    assert (table.rows, table.row_numbers) == (ROWS, row_numbers)


def test_the_caller_s_own_columns_find_the_header():
    text = "Study;of;March\nunit;rater;value\n1;A;1,5\n"

    table = read(text, expected=["unit", "rater", "value"])

    assert table.rows == [{"unit": "1", "rater": "A", "value": "1,5"}]
    assert places(table.warnings) == [(1, None)]


def test_a_header_of_unknown_names_is_found_under_a_title():
    assert read("Export\nNr;Frage;Antwort\n1;a;b, c\n2;d;e\n").columns == ["Nr", "Frage", "Antwort"]


def test_a_single_column_keeps_its_commas():
    table = read("statement\nIt is red, and round.\nIt is small.\n")

    assert [row["statement"] for row in table.rows] == ["It is red, and round.", "It is small."]


def test_a_row_is_numbered_as_in_a_spreadsheet_however_many_lines_it_has():
    assert read('id,text\n1,"a\nb\nc"\n2,d\n').row_numbers == [2, 3]


def test_tsv_without_quoting_keeps_its_quotation_marks():
    assert read('id\ttext\n1\t"No," it said.\n').rows[0]["text"] == '"No," it said.'


def test_an_unclosed_quotation_mark_does_not_swallow_the_rows_below():
    with pytest.raises(UnreadableFile, match="Row 2 opens a quotation mark"):
        read('id,text\n1,"a\n2,b\n')


def test_an_unquoted_separator_does_not_cut_an_answer_short():
    with pytest.raises(UnreadableFile, match="Row 3 has 3 cells, but the header has 2"):
        read("id,text\n1,a\n2,b, c\n")


def test_columns_with_one_heading_or_none_are_all_kept():
    table = read("id,text,text,\n1,a,b,c\n")

    assert table.rows == [{"id": "1", "text": "a", "text (2)": "b", "Column 4": "c"}]
    assert places(table.warnings) == [(None, "text (2)")]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.text(',;\t|"\r\n a😀'), min_size=1, max_size=4), st.sampled_from(",;\t|"))
def test_a_cell_comes_back_unchanged(texts, separator):
    data = as_csv([["id", "text"], *enumerate(texts)], delimiter=separator)

    assert [row["text"] for row in read_table(data, "a.csv").rows] == texts
