from standards.agreement import agreement, boundary_ratings

TEXT = "Hello. It opened and grew."


def test_punctuation_at_the_edge_of_a_span_is_no_disagreement():
    assert agreement(boundary_ratings(TEXT, [(7, 25)], [(6, 26)])).raw.value == 1


def test_one_claim_against_two_differs_where_the_second_begins():
    ratings = boundary_ratings(TEXT, [(7, 25)], [(17, 25), (7, 25)], answer="A")
    assert [value for _, rater, value in ratings if rater == 2] == [
        *["outside", "begins", "inside", "begins", "inside"]
    ]
    assert (("A", 17), 1, "inside") in ratings


def test_each_chinese_character_is_a_unit():
    assert len(boundary_ratings("2020年成立", [], [])) == 2 * 4
