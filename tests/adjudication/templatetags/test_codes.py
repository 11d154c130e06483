from django.template.loader import render_to_string

from adjudication.templatetags import codes
from standards.protocol import results, vectors


def test_every_label_and_status_has_words():
    assert set(codes.LABELS) == set(vectors.LABELS)
    assert set(codes.STATUSES) == set(results.STATUSES)


def test_a_code_is_named_from_its_own_vocabulary():
    assert codes.code_name("F-6") == "Contradicted"
    assert codes.code_name("citation", "capacity") == "Citation adjudicator"
    assert codes.code_name("citation", "appeal_type") == "Citation mapping"


def test_a_vector_is_shown_in_order_with_its_differences_in_words():
    vector = dict(sorted(vectors.unresolved("U-6").items()))
    html = render_to_string("components/vector.html", {"vector": vector, "marked": ["U"]})
    assert html.index("E-0") < html.index("F-0") < html.index("C-0")
    assert html.count("(differs)") == 1
    assert "Adjudicator disagreement" in html
