import pytest

from standards.evidence.references import Reference
from standards.evidence.works import Work, best_match, differences

TITLE = "Green tea and sleep in men with type 2 diabetes: a cohort study"
WORK = Work(title=f"RETRACTED: {TITLE}.", authors=("Hölzel", "van Dijk"), years=(2019, 2018))


@pytest.mark.parametrize(
    "given",
    [
        Reference(TITLE.upper(), "Holzel", 2018),
        Reference("Green tea and sleep in men with ...", "Dijk"),
        Reference(f"{TITLE} - PubMed"),
        Reference("nih.gov"),
    ],
)
def test_the_ways_in_which_a_work_is_really_cited_are_no_difference(given):
    assert differences(given, WORK) == ()


def test_each_difference_is_named():
    given = Reference("Steel bridges under load", "Roe", 2001)
    assert differences(given, WORK) == ("title", "author", "year")
    assert differences(given, Work()) == ()


@pytest.mark.parametrize(
    ("given", "matches"),
    [
        (Reference(TITLE, "Hölzel", 2020), True),
        (Reference(TITLE.partition(":")[0]), True),
        (Reference(TITLE, "Roe", 2001), False),
        (Reference(TITLE.replace("2", "1")), False),
        (Reference(TITLE.replace("men", "women")), False),
        (Reference("Green tea and sleep"), False),
    ],
)
def test_a_search_hit_must_be_the_very_work(given, matches):
    assert (best_match(given, [WORK]) is WORK) is matches
