"""The next seat opens in the same page, and nothing of the last one stays."""

import pytest
from playwright.sync_api import expect

from ledger.models import Decision
from tests.browser.workbench import Say, Workbench
from tests.team import Team


@pytest.fixture
def team(transactional_db):
    team = Team()
    for _ in range(2):
        team.ready_to_decide()
    return team


def submit_one(page):
    """Marks the page, so that a test can tell whether another was loaded."""
    bench = Workbench(page).take("decision")
    page.evaluate("() => (window.isFirstPage = true)")
    bench.fill_in(Say("6", "The register differs."))
    bench.submit()
    expect(page.get_by_text("Submitted. This is the next one.")).to_be_visible()
    return bench.ready()


def test_the_next_seat_opens_in_place_and_back_leads_to_the_last(team, page_as):
    page = page_as(team.first.user)
    bench = submit_one(page)

    assert page.evaluate("() => window.isFirstPage")
    assert page.url.endswith(f"/work/{team.take(team.first).id}/")
    expect(page.locator("#progress")).to_have_text("0 of 5 done")
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    bench.fill_in()
    bench.saved()
    page.go_back()
    expect(page.get_by_role("heading", name="Decision: amend your review")).to_be_visible()
    page.go_forward()
    expect(page.locator("h1")).to_have_text("Decision")
    bench.ready().submit()

    findings = [one.value["F"] for one in Decision.objects.filter(item__kind="claim")]
    assert sorted(findings) == ["F-1", "F-1", "F-1", "F-6"]


def test_a_reconciliation_that_follows_has_its_own_heading(team, page_as):
    team.decide(team.first)
    page = page_as(team.second.user)
    submit_one(page)

    expect(page.locator("h1")).to_have_text("Reconciliation")
    expect(page).to_have_title("Reconciliation · Adjudica")


@pytest.mark.parametrize("fault", ["failure", "upgrade"])
def test_a_new_page_is_loaded_where_the_seat_cannot_open_in_place(
    team, page_as, console_errors, fault
):
    def reply(route):
        given = route.fetch().json()
        given["page"]["scripts"] = "others"
        route.fulfill(status=503 if fault == "failure" else 200, json=given)

    console_errors.allow("503")
    page = page_as(team.first.user)
    page.route("**/in-place/", reply)
    submit_one(page)

    assert not page.evaluate("() => window.isFirstPage")
    assert team.audit.seats.filter(holder=team.first, state="held").count() == 1
