import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from standards.evidence.citations import find_citations

SICI = "10.1002/(sici)1097-0258(19980430)17:8<857::aid-sim777>3.0.co;2-e"
BRACKETS = "10.1890/0012-9658(2006)87[2832:tiopma]2.0.co;2"
LANCET = "10.1016/s0140-6736(97)11096-0"


def ids(text, listed=()):
    return [(citation.kind, citation.id) for citation in find_citations(text, listed)]


def pairs(text, listed=()):
    return [
        (citation.id, text[slice(*place.sentence)])
        for citation in find_citations(text, listed)
        for place in citation.places
    ]


@pytest.mark.parametrize(
    ("written", "kind", "id"),
    [
        ("PMID:9500320", "pmid", "9500320"),
        ("(pmid 9500320)", "pmid", "9500320"),
        ("**PMID:** 9500320", "pmid", "9500320"),
        ("PMID 9500320, 1998", "pmid", "9500320"),
        ("PubMed ID: 9500320", "pmid", "9500320"),
        ("https://pubmed.ncbi.nlm.nih.gov/9500320/?utm_source=x", "pmid", "9500320"),
        ("<http://www.ncbi.nlm.nih.gov/pubmed/9500320>", "pmid", "9500320"),
        ("[PMID 9500320](https://pubmed.ncbi.nlm.nih.gov/9500320/)", "pmid", "9500320"),
        (f"(doi:{LANCET.upper()})", "doi", LANCET),
        (f"[a paper](https://doi.org/{LANCET})", "doi", LANCET),
        (f"[{LANCET}](https://doi.org/{LANCET})", "doi", LANCET),
        ("https://doi.org/10.1016%2Fs0140-6736%2897%2911096-0", "doi", LANCET),
        (r"https://doi.org/10.1016/s0140-6736\(97\)11096-0", "doi", LANCET),
        (f"[{BRACKETS}]", "doi", BRACKETS),
        (f"**{SICI}**", "doi", SICI),
        ("（10.1000/xyz）。", "doi", "10.1000/xyz"),
        ("nct03418623", "nct", "NCT03418623"),
        ("https://clinicaltrials.gov/ct2/show/NCT03418623", "nct", "NCT03418623"),
        ("(https://example.org/wiki/Tea_(drink))", "url", "https://example.org/wiki/Tea_(drink)"),
        ('<a href="https://a.example/?b=1&amp;c=2">here</a>', "url", "https://a.example/?b=1&c=2"),
        ("www.example.org/a", "url", "https://www.example.org/a"),
        ("https://doi.org.example.org/10.1000/x", "url", "https://doi.org.example.org/10.1000/x"),
    ],
)
def test_an_identifier_is_read_whole(written, kind, id):
    assert ids(f"Tea helps {written}. It is cheap.") == [(kind, id)]


def test_code_on_one_line_does_not_hide_the_rest_of_the_text():
    assert ids("```tea``` helps (PMID 9500320).") == [("pmid", "9500320")]


def test_identifiers_in_a_row_are_kept_apart():
    assert ids("Yes (PMIDs: 9500320, 21813367; 10.1000/a,10.1000/b).") == [
        ("pmid", "9500320"),
        ("pmid", "21813367"),
        ("doi", "10.1000/a"),
        ("doi", "10.1000/b"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "It costs $10.50/month, or 110.1234/year.",
        "Scores lie in [1, 5], on 20 m² (3).",
        "Use `rows[1]`.\n```\ncurl https://example.org\n```",
        "~~~\nPMID 9500320\n~~~",
        "- Run:\n  ```\n  curl https://example.org\n  ```",
        "![chart](https://example.org/chart.png)",
        '![chart](https://example.org/chart.png "Sales")',
        "Open http://[your server] first.",
        "Shin et al. (2011) found that levels rose in the valley.",
    ],
)
def test_lookalikes_are_not_citations(text):
    assert find_citations(text) == []


@pytest.mark.parametrize(
    "citation",
    ["[1]", " [1]", " (https://a.example)", " ([a.example](https://a.example))", "¹", "【1†a】"],
)
def test_a_citation_after_the_full_stop_belongs_to_the_sentence_before(citation):
    text = f"😀 Tea is old. Tea helps.{citation} Coffee harms.\n\n[1]: https://a.example"
    assert pairs(text) == [("https://a.example", "Tea helps.")]


def test_a_citation_can_be_the_subject_of_its_sentence():
    text = "Tea is old. NCT03418623 enrolled 24 people."
    assert pairs(text) == [("NCT03418623", "NCT03418623 enrolled 24 people.")]


def test_a_citation_that_ends_a_paragraph_is_attached_to_the_last_sentence_only():
    text = "Tea is old [1]. Tea is cheap. Tea helps. [2]\n\nCoffee harms."
    inner, last = find_citations(text, [{"url": "https://a.example"}, {"url": "https://b.example"}])
    (place,) = last.places
    assert not inner.places[0].ends_paragraph
    assert place.ends_paragraph
    assert text[slice(*place.sentence)] == "Tea helps."
    assert text[slice(*place.paragraph)].strip() == "Tea is old [1]. Tea is cheap. Tea helps. [2]"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("label", ["[{}] ", "{}. ", "[^{}]: ", "- [{}] "])
def test_markers_lead_to_the_reference_list(label, newline):
    entries = [f"{label.format(n)}https://example.org/{n}" for n in (1, 2, 3)]
    text = newline.join(["Tea helps [1-2]. Tea harms [1, 3].", "", "## References", *entries])
    found = {c.id[-1]: [text[p.start : p.end] for p in c.places] for c in find_citations(text)}
    assert found == {"1": ["[1-2]", "[1, 3]"], "2": ["[1-2]"], "3": ["[1, 3]"]}


def test_a_numbered_list_of_advice_is_not_a_reference_list():
    text = "Do this [1]:\n1. Drink tea (PMID 123456) daily.\n\n[1] https://a.example"
    assert [(c.id, len(c.places)) for c in find_citations(text)] == [
        ("https://a.example", 1),
        ("123456", 1),
    ]


def test_a_reference_with_no_identifier_is_a_citation():
    text = "Walk [1].\n\n1. Roe, J., & Poe, K. (2019). Walking and low mood. J Walk, 4, 1-8."
    (citation,) = find_citations(text)
    assert (citation.kind, citation.marker) == ("reference", "[1]")
    assert (citation.title, citation.author, citation.year) == ("Walking and low mood", "Roe", 2019)


def test_a_marker_that_leads_nowhere_is_reported():
    (citation,) = find_citations("Tea helps [4]. Much [4].")
    assert (citation.kind, citation.marker, len(citation.places)) == ("reference", "[4]", 2)


def test_a_source_that_is_only_listed_has_no_place():
    (citation,) = find_citations("Tea helps.\n\n**Sources:**\n- https://a.example")
    assert citation.places == ()


def test_a_providers_span_over_a_link_is_not_counted_twice():
    link = "([a.example](https://a.example))"
    text = f"Tea helps. {link} Coffee harms."
    listed = [{"url": "https://a.example", "title": "Tea", "start": 11, "end": 11 + len(link)}]
    assert pairs(text, listed) == [("https://a.example", "Tea helps.")]
    assert find_citations(text, listed)[0].title == "Tea"


def test_a_providers_span_over_a_claim_gives_that_sentence():
    listed = [{"url": "https://a.example", "start": 11, "end": 24, "quote": "Bad.", "marker": None}]
    assert pairs("Tea helps. Coffee harms.", listed) == [("https://a.example", "Coffee harms.")]


@pytest.mark.parametrize(("start", "end"), [(0, 0), (None, None), (3, 99), (5, 2)])
def test_an_unusable_span_leaves_the_citation_unplaced(start, end):
    (citation,) = find_citations("Tea helps.", [{"url": "PMID 12", "start": start, "end": end}])
    assert (citation.id, citation.places) == ("12", ())


def test_an_author_named_in_the_sentence_describes_its_only_citation():
    (citation,) = find_citations("Levels rose (Shin et al, 2011; PMID 21813367).")
    assert (citation.author, citation.year) == ("Shin", 2011)


PIECES = [
    "[1]",
    "[",
    "](",
    ")",
    "(",
    "PMID 12",
    "10.1000/a",
    "https://a.example",
    ". ",
    "\n",
    "Tea",
]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=20).map("".join))
def test_every_span_lies_in_the_text(text):
    for citation in find_citations(text):
        for place in citation.places:
            for start, end in ((place.start, place.end), place.sentence, place.paragraph):
                assert 0 <= start < end <= len(text)


def test_a_number_used_in_two_lists_points_to_the_list_below_it():
    text = "Tea helps [1].\n\n[1] https://a.example\n\nTea harms [1].\n\n[1] https://b.example"
    assert pairs(text) == [
        ("https://a.example", "Tea helps [1]."),
        ("https://b.example", "Tea harms [1]."),
    ]
