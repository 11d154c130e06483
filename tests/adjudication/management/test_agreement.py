import json

import pytest
from django.core.management import CommandError, call_command

from tests.installation import Installation

HEADER = "unit,rater,value\n"


@pytest.fixture
def measure(tmp_path, capsys):
    def run(text, *options):
        (tmp_path / "ratings.csv").write_text(text, encoding="utf-8")
        call_command("agreement", tmp_path / "ratings.csv", *options)
        return capsys.readouterr()

    return run


def table(*raters):
    cells = (
        (u, r, value) for r, row in enumerate(raters) for u, value in enumerate(row.split(","))
    )
    return HEADER + "".join(f"{unit},{rater},{value}\n" for unit, rater, value in cells)


def test_nothing_shared_is_undefined_and_no_database_is_made(tmp_path):
    (tmp_path / "ratings.csv").write_text(HEADER + "1,A,y\n2,B,y\n")
    installation = Installation(tmp_path / "data")
    found = json.loads(installation.run("agreement", tmp_path / "ratings.csv", "--json").stdout)
    names = ["raw", "cohen_kappa", "fleiss_kappa", "alpha", "gwet_ac1"]
    assert found == {name: {"value": None, "low": None, "high": None} for name in names}
    assert not installation.data_dir.exists()


@pytest.mark.parametrize("missing", ["", "NULL", "–"])
def test_a_missing_rating_is_not_a_category(measure, missing):
    printed = measure(table("y,y,n", f"y,y,{missing}", f"{missing},y,n"), "--json")
    assert json.loads(printed.out)["alpha"]["value"] == 1


def test_na_is_a_category_with_a_warning_until_it_is_named_as_missing(measure):
    ratings = table("EU,NA,NA", "EU,NA,EU")
    printed = measure(ratings)
    assert "“NA” is read as a category" in printed.err
    assert "0.667" in printed.out
    assert json.loads(measure(ratings, "--missing", "NA", "--json").out)["raw"]["value"] == 1


def test_plus_and_minus_are_categories_and_near_spellings_are_pointed_out(measure):
    assert json.loads(measure(table("+,-", "+,+"), "--json").out)["raw"]["value"] == 0.5
    assert "“Yes” and “yes” are read as different" in measure(table("Yes", "yes")).err
    assert "“A” and “a” are read as different raters" in measure(HEADER + "1,A,y\n2,a,y\n").err
    assert json.loads(measure(table("é a", "e\u0301\xa0a"), "--json").out)["raw"]["value"] == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER + "1,A,y\n1,A,n\n", "In rows 2 and 3, “A” gives “1” two values"),
        (HEADER + "1,,y\n", "Row 2 has a value, but lacks"),
        ("unit,who,value\n1,A,y\n", "no column “rater”"),
        ("unit,rater,value,cluster\n1,A,y,a\n1,B,y,b\n", "another cluster"),
        (table(",".join(map(str, range(501)))), "over 500 different values"),
        ("", "empty"),
    ],
    ids=["twice", "no rater", "no column", "clusters", "not categories", "empty"],
)
def test_a_bad_table_gets_one_message(measure, text, message):
    with pytest.raises(CommandError, match=message):
        measure(text)


def test_xsum_is_read_as_it_was_published(shared, capsys):
    path = shared / "data/agreement/xsum-factuality/factuality_annotations_xsum_summaries.csv"
    columns = ["--unit", "bbcid", "--unit", "system", "--value", "is_factual"]
    call_command("agreement", path, "--json", *columns)
    assert round(json.loads(capsys.readouterr().out)["alpha"]["value"], 6) == 0.773606
