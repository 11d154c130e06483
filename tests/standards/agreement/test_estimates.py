import pytest

from standards.agreement import Estimate, rate
from standards.agreement.estimates import student_t


def test_independent_units_give_about_wilsons_interval():
    found = rate([(1, 1)] * 20 + [(0, 1)] * 80)
    assert (found.value, found.n) == (0.2, 100)
    assert (found.low, found.high) == pytest.approx((0.1334, 0.2888), abs=0.002)


def test_claims_that_stand_or_fall_together_count_as_their_answer():
    claims, answers = rate([(10, 10)] * 4 + [(0, 10)] * 16), rate([(1, 1)] * 4 + [(0, 1)] * 16)
    assert (claims.low, claims.high) == (answers.low, answers.high)


def test_no_hits_or_all_hits_still_leave_doubt():
    assert rate([(0, 5)] * 10) == Estimate(0, 0, pytest.approx(0.2775, abs=1e-4), 50)
    assert rate([(5, 5)] * 10) == Estimate(1, pytest.approx(0.7225, abs=1e-4), 1, 50)


def test_one_answer_says_little():
    found = rate([(50, 100)])
    assert found.low < 0.1 < 0.9 < found.high


def test_a_rate_of_nothing_is_undefined():
    assert rate([]) == rate([(0, 0)]) == Estimate(None, None, None, 0)


@pytest.mark.parametrize("cluster", [(3, 2), (-1, 2), (1, 0)])
def test_impossible_counts_are_refused(cluster):
    with pytest.raises(ValueError, match="between 0 and its total"):
        rate([cluster])


@pytest.mark.parametrize(("freedom", "tabled"), [(1, 12.706), (2, 4.303), (3, 3.182), (30, 2.042)])
def test_students_t_matches_the_table(freedom, tabled):
    assert student_t(freedom) == pytest.approx(tabled, abs=0.005)
