import pytest
from django.core.exceptions import ValidationError

from ledger.sources import check_text, reports


def test_a_work_cited_twice_has_a_row_for_each_sentence(db):
    rows = check_text("Tea helps (PMID 42). Tea is cheap (PMID 42).")["citations"]
    assert [row["sentence"] for row in rows] == ["Tea helps (PMID 42).", "Tea is cheap (PMID 42)."]


@pytest.mark.parametrize("limit", ["LONGEST_TEXT", "MOST_PAIRS"])
def test_a_text_past_a_limit_is_refused_before_any_look_up(outside, monkeypatch, limit):
    monkeypatch.setattr(reports, limit, 1)
    with pytest.raises(ValidationError, match="than 1 "):
        check_text("Tea helps (PMID 42, PMID 43).")
    assert outside.seen == []
