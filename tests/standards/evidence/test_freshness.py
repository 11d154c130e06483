from datetime import date

import pytest

from standards.evidence.freshness import Thresholds, override_warning, recommended_label

LOCKED = date(2026, 10, 14)


@pytest.mark.parametrize(
    ("published", "label"),
    [
        (date(2027, 1, 1), "current"),
        (date(2025, 4, 15), "current"),
        (date(2025, 4, 14), "stale"),
        (date(2023, 10, 15), "stale"),
        (date(2023, 10, 14), "out_of_date"),
        (None, "undated"),
    ],
)
def test_a_source_ages_at_18_and_36_months_before_the_lock(published, label):
    assert recommended_label(published, LOCKED) == label


def test_an_audit_can_tighten_the_thresholds():
    assert recommended_label(date(2026, 3, 1), LOCKED, Thresholds(6, 12)) == "stale"


@pytest.mark.parametrize("months", [(0, 12), (12, 12), (36, 18)])
def test_thresholds_out_of_order_are_refused(months):
    with pytest.raises(ValueError, match="stale"):
        Thresholds(*months)


def test_only_a_label_that_differs_is_warned_of():
    assert override_warning("stale", "stale") is None
    assert override_warning("", "stale") is None
    assert "it is out of date" in override_warning("current", "out_of_date")
