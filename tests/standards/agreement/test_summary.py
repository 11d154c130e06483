from dataclasses import astuple
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from standards.agreement import Estimate, agreement


def rows(*raters):
    return [
        (unit, rater, None if value == "-" else value)
        for rater, values in enumerate(raters)
        for unit, value in enumerate(values)
    ]


def test_coefficients_match_a_table_worked_on_paper():
    # 20 yes/yes, 5 yes/no, 10 no/yes, 15 no/no; 55% of all ratings are yes.
    found = agreement(rows("y" * 25 + "n" * 25, "y" * 20 + "n" * 5 + "y" * 10 + "n" * 15))
    assert found.raw.value == 0.7
    assert found.cohen_kappa.value == 0.4
    assert found.fleiss_kappa.value == pytest.approx(1 - 0.3 / 0.495)
    assert found.alpha.value == pytest.approx(1 - 0.3 / 0.5)
    assert found.gwet_ac1.value == pytest.approx(1 - 0.3 / 0.505)


def test_a_missing_rating_is_not_a_category():
    assert agreement(rows("yyn", "yy-", "-yn")).alpha.value == 1


@pytest.mark.parametrize("ratings", [[], rows("y-", "-y"), [(1, "a", ""), (1, "b", "")]])
def test_agreement_with_nothing_shared_is_undefined(ratings):
    assert set(astuple(agreement(ratings))) == {(None, None, None, 0)}


def test_raw_agreement_and_ac1_stay_high_where_skew_sinks_kappa():
    found = agreement(rows("y" * 98 + "yn", "y" * 98 + "ny"))
    assert found.cohen_kappa.value < 0
    assert found.raw.value == 0.98
    assert found.gwet_ac1.value > 0.97


def test_one_value_throughout_defines_ac1_only_if_others_were_on_offer():
    ratings = rows("yyy", "yyy")
    assert agreement(ratings).alpha == agreement(ratings).gwet_ac1 == Estimate(None, None, None, 3)
    assert agreement(ratings, categories=2).gwet_ac1.value == 1


def test_cohens_kappa_is_for_two_raters():
    assert agreement(rows("yyn", "ynn", "yyn")).cohen_kappa.value is None


def test_fleiss_kappa_reads_the_units_with_the_usual_number_of_ratings():
    assert agreement(rows("yyny", "ynny", "yyn-")).fleiss_kappa.n == 3


def test_perfect_agreement_on_few_units_is_not_certain():
    few, many = (agreement(rows("yn" * size, "yn" * size)).raw for size in (3, 300))
    assert few.low < 0.7 < 0.99 < many.low < many.high == 1


def test_disagreement_that_gathers_in_answers_widens_the_interval():
    ratings = rows("yn" * 100, "ny" * 20 + "yn" * 80)
    alone = agreement(ratings).alpha
    together = agreement(ratings, clusters={unit: unit // 10 for unit in range(200)}).alpha
    assert together.value == alone.value
    assert together.high - together.low > 2 * (alone.high - alone.low)


def test_figures_depend_on_the_seed_but_not_on_the_order_of_rows():
    random = Random(1)
    ratings = rows(*(random.choices("abc-", k=1500) for _ in range(3)))
    first, reseeded = agreement(ratings, seed=1), agreement(ratings, seed=2)
    random.shuffle(ratings)
    assert agreement(ratings, seed=1) == first
    assert reseeded.alpha.value == first.alpha.value
    assert reseeded.alpha.low != first.alpha.low


def test_two_values_from_one_rater_are_refused():
    with pytest.raises(ValueError, match="Rater a gave unit 7 two values"):
        agreement([(7, "a", "y"), (7, "a", "n")])


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.text("abc-", max_size=7), max_size=4))
def test_an_interval_holds_its_value(raters):
    for value, low, high, _ in astuple(agreement(rows(*raters))):
        assert (value, low, high) == (None, None, None) or low <= value <= high <= 1
