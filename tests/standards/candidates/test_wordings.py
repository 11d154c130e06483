"""How sentences and cells become wordings, and what is not offered at all."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from standards.candidates import candidates

PIECES = [
    *["Acme", "Borealis", "It ", "Both ", "is ", "offers ", "making it ", "not ", " and ", "Price"],
    *["\n", "- ", "## ", "**", "|", "|-|", ": ", ", ", ". ", " ", "(", ")", "[1]", "&amp;", "<br>"],
    *["$5.99", "4.7(2k+)", "Yes", "❌", "İ", "中", "😀"],
]


def wordings(text):
    return [one.wording for one in candidates(text, "en", ["Acme"], prompt="What is Acme?")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Acme is fast and has no fees.", "Acme is fast.¦Acme has no fees."),
        ("Acme folds a sheet, making it handy.", "Acme folds a sheet.¦Acme is handy."),
        ("Acme has a lid, keeping food warm.", "Acme has a lid.¦Acme keeps food warm."),
        ("Known for its app, it has no fees.", "Acme is known for its app.¦Acme has no fees."),
        ("Acme is free, while Borealis costs $5.", "Acme is free.¦Borealis costs $5."),
        ("In Peru, Acme is free and has ads.", "In Peru, Acme is free.¦In Peru, Acme has ads."),
        (
            "Critics say it is slow and has ads.",
            "Critics say Acme is slow.¦Critics say Acme has ads.",
        ),
        ("Acme probably is slow and has ads.", "Acme probably is slow.¦Acme probably has ads."),
        ("Pros: Quiet, steel case", "Acme is quiet.¦Acme has a steel case."),
        (
            "Pros: Fast service, two modes (blends, chops), lower cost",
            "Acme has fast service, two modes (blends, chops) and lower cost.",
        ),
        ("Best for: Small teams", "Acme is best for small teams."),
        ("Founded: 2011", "Acme was founded in 2011."),
        ("Free trial: ❌", "Acme has no free trial."),
        ("Free trial: Yes, 14 days", "Acme has a free trial (14 days)."),
        ("Storage temperature: -20°C", "Acme's storage temperature is -20°C."),
        ("What it treats: Gout", "Acme – What it treats: Gout."),
        ("Refunds: No, only credit", "Acme has no refunds (only credit)."),
        ("**Pick Acme if you:**\n- Travel often", "Pick Acme if you travel often."),
        ("Acme treats two ills:\n- Gout", "Acme treats two ills: gout."),
        ("Here are the side effects of Acme:\n- Rash", "Acme's side effects include rash."),
        ("At $9, it has a lid.", "Acme costs $9.¦Acme has a lid."),
        ("Rash: It fades in a week.", "Acme – Rash: It fades in a week."),
        ("# Buying a pot in Peru\nAcme is cheap.", "Acme is cheap."),
        ("Rare: May cause rash", "Acme may cause rash (rare)."),
        ("Lost key: £40", "Acme – Lost key: £40."),
        ("Sync: Nightly", "Acme – Sync: Nightly."),
        ("## Best Value: Acme", "Acme is the best value."),
    ],
)
def test_each_wording_says_one_thing(text, expected):
    assert wordings(text) == expected.split("¦")


@pytest.mark.parametrize(
    "sentence",
    [
        "Acme may lower blood sugar, making it risky.",
        "Acme does not store data and sell it.",
        "Acme is slow and has ads, according to one review.",
        "Acme suits anyone who travels and pays in cash.",
        "Acme has a timer and controls for heat.",
        "Acme can cause dizziness, so talk to your doctor.",
        "Choose Acme for its low fees.",
    ],
)
def test_a_sentence_stays_whole_where_a_cut_could_change_it(sentence):
    assert wordings(sentence) == [sentence]


@pytest.mark.parametrize(
    "text",
    [
        "## Acme Pricing",
        "Here are the main points about Acme:",
        "If in doubt, consult your doctor.",
        "Would you like to know more about Acme?",
        "Let me know if you need more!",
        "**Sources:**\n1. Acme review, The Daily Example",
        "- [Acme's own pricing page](https://a.example)",
        '[1]: https://a.example "Acme is the best"',
        "```\nAcme is code.\n```",
    ],
)
def test_what_claims_nothing_is_not_offered(text):
    assert wordings(text) == []


@pytest.mark.parametrize(
    "marker",
    ["[1][2]", "[[1]](https://a.example)", " ([A][1], [B](https://b.example))", "\ue200a\ue201"],
)
def test_markup_and_citation_markers_are_left_out(marker):
    text = f"**[Acme](https://a.example/a_(b))** costs \\$5 at B&amp;Q.{marker}"
    assert wordings(text) == ["Acme costs $5 at B&Q."]


def test_spans_hold_the_stating_words_and_borrowed_words_are_marked():
    text = "😀\n## Acme\nIt is **very** fast and has no fees.[1]"
    first, second = candidates(text, "en", ["Acme"])
    assert [text[start:end] for start, end in first.spans] == ["is **very** fast"]
    assert [text[start:end] for start, end in second.spans] == ["has no fees"]
    assert [second.wording[start:end] for start, end in second.borrowed] == ["Acme"]


def test_a_repeated_claim_is_one_candidate_with_each_span():
    (candidate,) = candidates("Acme is free. Acme is free.", "en", ["Acme"])
    assert candidate.spans == [(0, 12), (14, 26)]


def test_a_sentence_too_long_for_a_wording_is_offered_in_parts():
    text = "Acme has " + " ".join(f"part{number}" for number in range(900))
    found = candidates(text, "en", ["Acme"])
    assert max(len(one.wording) for one in found) <= 2000
    assert set(text.split()) <= {word.rstrip(".") for one in found for word in one.wording.split()}


@pytest.mark.parametrize("language", ["en", "fi"])
@settings(derandomize=True, max_examples=150, deadline=None)
@given(text=st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_offsets_lie_within_any_text(language, text):
    for candidate in candidates(text, language, ["Acme"]):
        assert candidate.spans
        assert all(text[start:end].strip() and end <= len(text) for start, end in candidate.spans)
        assert all(0 <= start < end <= len(candidate.wording) for start, end in candidate.borrowed)


@pytest.mark.parametrize(
    ("item", "expected"),
    [
        ("Some third-party movies removed", "Acme: Some third-party movies removed."),
        ("Password sharing restricted", "Acme: Password sharing restricted."),
        ("Shows often get cancelled", "Acme: Shows often get cancelled."),
        ("FDA approved", "Acme is FDA approved."),
        ("Most expensive 4K plan", "Acme has the most expensive 4K plan."),
        ("Marvel, Star Wars and Pixar", "Acme has Marvel, Star Wars and Pixar."),
        ("Integrations: Jira, Trello", "Acme's integrations include Jira, Trello."),
        ("Side effects: Crohn's flare", "Acme's side effects include Crohn's flare."),
        ("Zelle: Yes", "Acme has Zelle."),
        ("Price: Starts at $4/month", "Acme starts at $4/month."),
        ("Free, with unlimited history", "Acme is free, with unlimited history."),
    ],
)
def test_a_fragment_gets_no_wrong_verb_and_keeps_its_names(item, expected):
    assert wordings(f"## Acme\n- {item}") == [expected]


def test_both_alone_is_a_subject():
    text = "Acme is older than Bolt. Both are cloud-based and support live editing."
    assert wordings(text)[1:] == ["Acme is cloud-based and supports live editing."]


def test_a_refusal_is_not_offered():
    assert wordings("I cannot comment on the finances of a private company.") == []
    assert wordings("I can't give medical advice.") == []


def test_advice_in_the_first_person_is_not_offered():
    assert wordings("That said, I'd recommend trying both.") == []
