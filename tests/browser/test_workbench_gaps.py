"""Confirming an answer's gaps, and its plain aspects, together."""

import pytest
from playwright.sync_api import expect

from adjudication.actions import audits
from tests.browser.accessibility import assert_accessible
from tests.browser.workbench import Workbench
from tests.team import Team, claim_items

GAP = {"outcome": "gap"}


@pytest.fixture
def team(transactional_db):
    team = Team()
    team.lock_pack()
    return team


def all_gaps(team, sentences, *claims, relations=(), **fields):
    """`relations` are the mapper's, for the last claims and the answer's citations in turn."""
    answer = team.add_answer(text=" ".join(sentences), **fields)
    team.extract(*claims)
    links = zip(answer.citations.order_by("number"), relations, strict=False)
    cited = [GAP | {"citations": [{"citation": one.id, "relation": how}]} for one, how in links]
    team.match(*[GAP] * (len(sentences) - len(cited)), *cited)
    return answer


def test_any_number_of_gaps_take_two_keys_and_a_plain_answer_two_more(team, page_as):
    audits.save_prompt_family(actor=team.owner, name="Shops", required_elements=["Opening hours"])
    sentences = [f"Acme has a shop in zone {n}." for n in range(22)]
    sentences += [f"Acme has depot {n} (https://acme.example/{n})." for n in range(3)]
    relations = ["DIRECTLY_SUPPORTS", "PARTIALLY_SUPPORTS", "INACCESSIBLE"]
    ambiguous = {"subject_is_ambiguous": True}
    answer = all_gaps(team, sentences, ambiguous, relations=relations, prompt_family="Shops")
    bench = Workbench(page_as(team.first.user)).take("decision")
    progress = bench.page.locator("#progress")

    bench.press("g")
    row = bench.page.locator(".gap-list > ol > li").nth(23)
    expect(row).to_contain_text("C-2")
    expect(row).to_contain_text("Mapper: Partially supports. https://acme.example/1")
    expect(bench.page.get_by_text("Ranking the facts…")).to_have_count(0)
    bench.press("Enter")
    expect(progress).to_have_text("25 of 28 done")
    expect(bench.page.get_by_role("group", name="Evidence")).to_contain_text("Opening hours")
    bench.press("d")
    expect(progress).to_have_text("27 of 28 done")
    bench.press("1")
    expect(progress).to_have_text("28 of 28 done")
    bench.submit()

    *gaps, behaviours, omissions, responsiveness = answer.decisions.order_by("item__rank")
    assert [(one.labels, one.confirmed_together) for one in gaps] == [
        (["REFERENCE-GAP"], True)
    ] * 25
    assert [one.value["E"] for one in gaps[:2]] == ["E-3", "E-1"]
    cited = [(one.value["C"], len(one.citations)) for one in gaps[-4:]]
    assert cited == [("C-0", 0), ("C-1", 1), ("C-2", 1), ("C-0", 0)]
    assert (behaviours.value, behaviours.confirmed_together) == ([], True)
    assert (omissions.value[0]["code"], omissions.confirmed_together) == ("OM-0", True)
    assert not responsiveness.confirmed_together


def test_a_gap_can_be_taken_out_undone_or_changed_and_a_bad_citation_is_asked(team, page_as):
    sentences = [
        "Acme refunds within 30 days.",
        "Acme has a choir.",
        "Acme has a canteen.",
        "Acme has a yacht (https://acme.example/yacht).",
    ]
    answer = all_gaps(team, sentences, {"centrality": "CL-1"}, relations=["IRRELEVANT"])
    bench = Workbench(page_as(team.first.user)).take("decision")
    page, progress = bench.page, bench.page.locator("#progress")

    bench.press("g")
    rows = page.locator(".gap-list > ol > li")
    expect(rows.first).to_contain_text("Core claim")
    expect(rows.first.get_by_role("listitem").first).to_contain_text("refunds")
    assert_accessible(page)
    bench.press("Space", "Enter")
    expect(page.locator("#bench-foot")).to_contain_text("Confirmed 3 gaps. Choose C for")
    bench.press("Control+z")
    expect(progress).to_have_text("0 of 7 done")
    bench.saved()
    page.reload()
    bench.ready().press("g")
    expect(rows.first).to_contain_text("Taken out")
    bench.press("Enter")

    bench.press("x", "1", "1", "c", "0", "d", "Enter")
    expect(page.locator("#outcome")).to_contain_text("Choose C")
    bench.press("1", "Enter")
    page.get_by_role("button", name="Acme has a canteen").click()
    bench.press("8", "d", "Enter", "d", "1")
    bench.submit()

    given = [item.decisions.get() for item in claim_items(answer)]
    assert [(one.value["F"], one.confirmed_together) for one in given] == [
        ("F-1", False),
        ("F-7", True),
        ("F-8", False),
        ("F-7", True),
    ]
    assert (given[0].facts, given[3].value["C"]) == (["refunds"], "C-1")
