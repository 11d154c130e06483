from standards.agreement import confusion

PAIRS = ["aa", "ab", "ba", "ab", "ca", "d"]
RATINGS = [(unit, *rating) for unit, pair in enumerate(PAIRS) for rating in enumerate(pair)]


def test_rows_are_the_first_raters_values_and_lone_ratings_stay_out():
    table = confusion(reversed(RATINGS))
    assert table.values == ["a", "b", "c"]
    assert table.counts == [[1, 2, 0], [1, 0, 0], [1, 0, 0]]


def test_disagreements_count_both_directions_most_frequent_first():
    assert confusion(RATINGS).disagreements() == [("a", "b", 3), ("a", "c", 1)]
    assert confusion(RATINGS).disagreements(1) == [("a", "b", 3)]
