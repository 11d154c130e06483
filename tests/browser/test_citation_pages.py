import pytest
from playwright.sync_api import expect

from adjudication.jobs import run_waiting
from ledger.models import User
from tests.adjudication.citations.cases import FINDING, TEXT, publish
from tests.browser.accessibility import assert_accessible
from tests.ledger.sources.conftest import clock, outside, server
from tests.ledger.sources.outside import Canned, completion
from tests.team import Team

__all__ = ["clock", "outside", "server"]


@pytest.fixture
def team(transactional_db):
    return Team()


def press(page, name, role="button"):
    with page.expect_navigation():
        page.get_by_role(role, name=name, exact=True).click()


def test_an_operator_turns_outside_requests_on(page_as, server, clock):
    server.on("repo.example", Canned([{"name": "A known report"}]))
    server.on("elife.01567", Canned(status=503))
    draft = {"quotation": "opens at nine", "wording": "The museum opens at nine."}
    server.on("model.example", completion({"claims": [draft]}))
    page = page_as(User.objects.create(username="operator", is_superuser=True))
    page.goto("/outside/")
    press(page, "Turn them on", "link")
    page.get_by_label("Look up citations and links").check()
    page.get_by_label("Let a model make suggestions").check()
    page.get_by_label("Endpoint").fill("http://model.example/v1")
    page.locator("[name=assistant_model]").fill("small")
    assert_accessible(page)
    press(page, "Save")
    press(page, "Add a source", "link")
    page.get_by_label("Name", exact=True).fill("Repository")
    page.get_by_label("Search address").fill("https://repo.example/?q={title}")
    page.get_by_label("Title path").fill("name")
    page.get_by_label("Self-test title").fill("A known report")
    assert_accessible(page)
    press(page, "Save")
    press(page, "Try it")
    run_waiting()
    expect(page.get_by_role("row", name="Crossref")).to_contain_text("HTTP 503")
    expect(page.get_by_role("row", name="Repository")).to_contain_text("Healthy")
    expect(page.get_by_text(draft["wording"])).to_be_visible()
    assert_accessible(page)


def test_a_text_is_checked_and_judged(page_as, outside):
    publish(outside)
    page = page_as(User.objects.create(username="writer"))
    page.goto("/citations/")
    page.get_by_label("Text").fill(TEXT)
    assert_accessible(page)
    press(page, "Check")
    run_waiting()
    expect(page.get_by_text(FINDING)).to_be_visible()
    page.get_by_label("Verdict 1").select_option("contradicts")
    press(page, "Save verdicts")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Fails")
    assert_accessible(page)


def test_an_owner_looks_citations_up_and_pastes_a_passage(page_as, team, outside):
    publish(outside)
    team.add_answer(text=TEXT)
    page = page_as(team.owner.user)
    page.goto("/audits/acme/answers/citations/")
    press(page, "Look up what is outstanding")
    run_waiting()
    expect(page.get_by_role("row", name="PMID 111111")).to_contain_text("Exists")
    assert_accessible(page)
    press(page, "PMID 111111", "link")
    page.get_by_label("Abstract or passage").fill("From the full text: nobody slept.")
    press(page, "Keep this text")
    expect(page.get_by_role("heading", name="Pasted text")).to_be_visible()
    assert_accessible(page)
    page.goto("/audits/acme/settings/assistant/")
    assert_accessible(page)
