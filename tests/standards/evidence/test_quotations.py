import pytest

from standards.evidence.quotations import find_quotation, relevant_sentences

SOURCE = (
    "😀 The “ﬁrst”  dose was\n2.5 mg in 1,500 patients. It was not effective in adults, and "
    "non-significant. Café staff can't tell. Counts were 10⁵ at -3 °C (p < 0.05). 该药不安全。"
)


@pytest.mark.parametrize(
    ("quotation", "found"),
    [
        ('the "first" dose was 2.5 mg', "The “ﬁrst”  dose was\n2.5 mg"),
        ("“It was not effective in adults…”", "It was not effective in adults"),
        ("Cafe\u0301 staff can’t tell.", "Café staff can't tell."),
        ("药不安全", "药不安全"),
    ],
)
def test_typography_may_differ(quotation, found):
    assert SOURCE[slice(*find_quotation(SOURCE, quotation))] == found


@pytest.mark.parametrize(
    "quotation",
    [
        *("dose was 25 mg", "5 mg", "dose was 2", "500 patients", "Counts were 105", "3 °C"),
        *("Counts were 10", "0.05", "2.5 Mg", "It was effective in adults", "effective in adults"),
        *("It was … effective", "It was", "significant", "staff can", "安全", "", "“ ”"),
    ],
)
def test_a_changed_number_or_a_dropped_not_is_no_quotation(quotation):
    assert find_quotation(SOURCE, quotation) is None


def test_a_later_occurrence_counts_if_it_stands_alone():
    assert find_quotation("Not safe in children, but safe in adults.", "safe in") == (26, 33)


def test_every_sentence_is_offered_with_the_most_relevant_first():
    source = "We enrolled adults. Bridges rust. Tea improved their sleep."
    offered = [source[slice(*span)] for span in relevant_sentences(source, "Tea improves sleep")]
    assert offered == ["Tea improved their sleep.", "We enrolled adults.", "Bridges rust."]
