"""Nothing that is typed in the workbench is lost."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone
from playwright.sync_api import expect

from adjudication.models import Seat
from ledger.models import Decision
from tests.browser.accessibility import assert_accessible
from tests.browser.workbench import Say, Workbench
from tests.team import Team

TYPED = "Typed with care ✍️"


@pytest.fixture
def team(transactional_db):
    team = Team()
    team.ready_to_decide()
    return team


@pytest.fixture
def bench(team, page_as, console_errors):
    console_errors.allow("Failed to load resource")
    return Workbench(page_as(team.first.user)).take("decision")


def write(bench, text=TYPED):
    bench.press("w")
    bench.type(text)


def reason(bench):
    return bench.page.get_by_role("textbox", name="Reason")


def another_tab(bench):
    tab = Workbench(bench.page.context.new_page())
    tab.page.goto(bench.page.url)
    return tab.ready()


def test_a_reload_and_a_closed_tab_keep_what_the_server_never_got(team, bench):
    bench.page.route("**/draft", lambda route: route.abort())
    write(bench)

    bench.page.reload()
    expect(reason(bench)).to_have_value(TYPED)
    write(bench.ready(), "!")
    context, address = bench.page.context, bench.page.url
    bench.page.close()
    reopened = Workbench(context.new_page())
    reopened.page.goto(address)
    reopened.saved()

    [entry] = team.first.drafts.get().content["entries"].values()
    assert sorted(entry["reason"]) == sorted(f"{TYPED}!")


def test_work_goes_on_while_the_server_is_away(team, bench):
    bench.page.context.set_offline(True)
    bench.fill_in(Say("6", TYPED))
    bench.press("Control+Enter")
    expect(bench.page.locator("#save-state")).to_have_text("Kept in this browser")
    assert_accessible(bench.page)

    bench.page.context.set_offline(False)
    bench.saved()
    bench.submit()

    assert Decision.objects.filter(reason=TYPED).count() == 1


def test_a_save_whose_reply_is_lost_is_not_taken_for_another_tabs(team, bench):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    bench.page.route("**/draft", lose_the_reply, times=1)
    write(bench, "First")
    expect(bench.page.locator("#save-state")).to_have_text("Kept in this browser")
    bench.type(", then more.")
    bench.saved()

    assert "First, then more." in str(team.first.drafts.get().content)


def test_after_an_expired_sign_in_all_that_was_typed_is_there(team, bench):
    user = team.first.user
    user.set_password("a long enough phrase")
    user.save()
    Session.objects.all().delete()
    bench.fill_in(Say("6", TYPED))
    bench.press("Control+Enter")

    bench.page.get_by_role("link", name="Sign in again").click()
    bench.page.get_by_label("Username").fill(user.username)
    bench.page.get_by_label("Password").fill("a long enough phrase")
    bench.press("Enter")

    expect(reason(bench.ready())).to_have_value(TYPED)
    bench.submit()
    assert Decision.objects.filter(reason=TYPED).count() == 1


def test_a_seat_taken_over_after_its_lease_leaves_the_draft_readable(team, bench):
    team.take(team.second)
    Seat.objects.filter(holder=team.first).update(lease_until=timezone.now() - timedelta(hours=1))
    team.take(team.join("third", "adjudicator"))

    write(bench)
    bench.page.get_by_role("button", name="See what you typed").click()

    expect(bench.page.get_by_role("listitem").filter(has_text=TYPED)).to_be_visible()
    expect(bench.page.get_by_text("Acme refunds within 30 days.")).to_be_visible()
    assert_accessible(bench.page)
    address = bench.page.url
    bench.page.goto("/audits/acme/work/")
    bench.page.get_by_role("link", name="Decision").click()
    bench.page.wait_for_url(address)


def test_two_tabs_keep_both_versions(team, bench):
    stale = another_tab(bench)
    write(bench, "In the first tab.")
    bench.saved()

    write(stale, "In the second tab.")
    with stale.page.expect_navigation():
        stale.page.get_by_role("button", name="Go on with this one").click()
    stale.saved()

    draft = team.first.drafts.get()
    assert "In the second tab." in str(draft.content)
    assert "In the first tab." in str(draft.kept)


def test_a_lost_extraction_lists_its_wordings_and_nothing_else(team, page_as, console_errors):
    console_errors.allow("Failed to load resource")
    team.add_answer(text="Acme is a shop.")
    bench = Workbench(page_as(team.extractor.user)).take("extraction")
    bench.press("Enter")
    bench.saved()
    Seat.objects.filter(holder=team.extractor).update(lease_until=timezone.now() - timedelta(1))
    team.take(team.join("third", "extractor"))

    bench.page.reload()

    expect(bench.page.locator("#typed li")).to_have_text(["Acme is a shop."])


def test_a_submit_that_meets_a_busy_server_is_sent_again_by_itself(bench):
    busy = {"status": 503, "json": {"detail": "The database is busy."}}
    bench.page.clock.install()
    bench.fill_in()
    bench.page.route("**/decisions", lambda route: route.fulfill(**busy), times=1)
    bench.press("Control+Enter")
    expect(bench.page.get_by_text("is being sent again")).to_be_visible()
    assert not Decision.objects.exists()
    with bench.page.expect_navigation():
        bench.page.clock.fast_forward(3000)
    assert Decision.objects.exists()
