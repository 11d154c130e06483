from adjudication.templatetags.highlights import highlighted


def claim(*spans):
    return {"spans": [{"start": start, "end": end} for start, end in spans]}


def test_overlapping_spans_are_cut_at_each_edge():
    assert highlighted("abcdef", [claim((0, 3), (5, 6)), claim((2, 4))]) == (
        '<mark data-claims="1">ab</mark><mark class="overlap" data-claims="1 2">c</mark>'
        '<mark data-claims="2">d</mark>e<mark data-claims="1">f</mark>'
    )


def test_offsets_count_code_points_and_carriage_returns():
    assert highlighted("😀 one.\r\nPrice", [claim((8, 13))]) == (
        '😀 one.&#13;\n<mark data-claims="1">Price</mark>'
    )


def test_markup_in_an_answer_stays_text():
    assert highlighted("<b>&", [claim((0, 3))]) == '<mark data-claims="1">&lt;b&gt;</mark>&amp;'
