"""Published examples, and real data scored by other libraries."""

import csv
import json
from collections import Counter
from pathlib import Path

import pytest

from standards.agreement import agreement

DATA = Path(__file__).resolve().parents[4] / "shared" / "data" / "agreement"
NAMES = {
    "percent_agreement": "raw",
    "cohen_kappa": "cohen_kappa",
    "fleiss_kappa": "fleiss_kappa",
    "alpha_nominal": "alpha",
    "gwet_ac1": "gwet_ac1",
}

pytestmark = pytest.mark.skipif(not DATA.is_dir(), reason="the reference data is not present")


def reference(name):
    return json.loads((DATA / "reference-values.json").read_text("utf-8"))["values"][name]


def units_of(layout, data):
    if layout == "observers_by_units":
        return zip(*data, strict=True)
    if layout == "unit_by_category_counts":
        return [Counter(dict(enumerate(counts))).elements() for counts in data]
    cells = {(row, column): n for row, line in enumerate(data) for column, n in enumerate(line)}
    return Counter(cells).elements()


def characters(language):
    with (DATA / "mu-shroom" / f"mushroom.{language}-tst.v1.extra.jsonl").open("rb") as lines:
        for answer in map(json.loads, lines):
            for rater, spans in answer["annotations"].items():
                marked = {offset for span in spans for offset in range(*span)}
                for offset in range(len(answer["model_output_text"])):
                    yield (answer["id"], offset), rater, offset in marked


def test_published_values_at_their_printed_precision():
    for example in json.loads((DATA / "textbook.json").read_text("utf-8"))["examples"]:
        units = enumerate(units_of(example["layout"], example["data"]))
        found = agreement((unit, *rating) for unit, given in units for rating in enumerate(given))
        published = {NAMES[key]: item for key, item in example["published"].items() if key in NAMES}
        assert published
        for name, item in published.items():
            assert round(getattr(found, name).value, item["decimals"]) == item["value"]


def test_xsum_factuality():
    path = DATA / "xsum-factuality" / "factuality_annotations_xsum_summaries.csv"
    with path.open(encoding="utf-8", newline="") as file:
        ratings = [
            ((row["system"], row["bbcid"]), row["worker_id"], row["is_factual"])
            for row in csv.DictReader(file)
            if row["is_factual"] != "NULL"
        ]
    expected, found = reference("xsum-factuality"), agreement(ratings)
    assert round(found.alpha.value, 6) == expected["alpha_nominal"]
    assert round(found.fleiss_kappa.value, 6) == expected["fleiss_kappa_complete_units"]

    sizes = Counter(unit for unit, _, _ in ratings)
    pair = agreement(row for row in ratings if sizes[row[0]] == 3 and row[1] != "wid_2")
    assert round(pair.cohen_kappa.value, 6) == expected["cohen_kappa_wid0_wid1_complete_units"]


@pytest.mark.parametrize("language", ["en", "es", "it"])
def test_mu_shroom(language):
    expected, found = reference(f"mu-shroom {language}"), agreement(characters(language))
    for key in expected.keys() & {"alpha_nominal", "fleiss_kappa"}:
        assert round(getattr(found, NAMES[key]).value, 6) == expected[key]
    for pair, kappa in expected.get("cohen_kappa", {}).items():
        ratings = (rating for rating in characters(language) if rating[1] in pair)
        assert round(agreement(ratings).cohen_kappa.value, 6) == kappa
