from playwright.sync_api import expect

from adjudication.jobs import run_waiting
from tests.browser.accessibility import assert_accessible
from tests.team import Team
from tests.wrong_answers import add_errors

PHONE = {"viewport": {"width": 390, "height": 800}}


def fits(page):
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert_accessible(page)


def test_the_owner_releases_and_the_client_appeals_from_a_phone(page_as):
    team = Team()
    add_errors(team)
    owner = page_as(team.owner.user, **PHONE)
    client = page_as(team.join("client", "client").user, **PHONE)

    owner.goto("/audits/acme/")
    owner.get_by_text("Prepare", exact=True).press("Enter")
    expect(owner.get_by_role("link", name="Truth Pack", exact=True)).to_be_in_viewport()
    owner.keyboard.press("Shift+Tab")
    expect(owner.get_by_role("link", name="Truth Pack", exact=True)).to_be_hidden()
    owner.get_by_text("Deliver", exact=True).press("Enter")
    fits(owner)
    owner.get_by_role("link", name="Releases").press("Enter")
    owner.get_by_label("Client report, PDF").uncheck()
    owner.get_by_label("Let them appeal").check()
    owner.get_by_role("button", name="Release to the client").dblclick()
    expect(owner.get_by_text("Waiting to start")).to_be_visible()
    run_waiting()
    expect(owner.get_by_text("The client sees release 1")).to_be_visible()
    fits(owner)

    client.goto("/audits/acme/")
    fits(client)
    client.locator("article h2 a").first.click()
    fits(client)
    sources = client.get_by_role("table", name="Sources cited for it")
    assert sources.evaluate("table => table.parentNode.scrollWidth <= table.parentNode.clientWidth")
    client.get_by_role("link", name="Acme never refunds.").click()
    expect(client.locator("mark")).to_have_text("Acme never refunds.")
    expect(client.get_by_text("An entry.")).to_be_visible()
    client.get_by_text("Appeal this result").click()
    client.get_by_label("What is wrong").select_option("time")
    client.get_by_label("Why").fill("We gave none that year.")
    fits(client)
    client.get_by_role("button", name="Send the appeal").click()
    expect(client.get_by_text("We gave none that year.")).to_be_visible()
    fits(client)
    client.on("dialog", lambda dialog: dialog.accept())
    client.get_by_role("button", name="Withdraw this appeal").click()
    expect(client.get_by_text("You withdrew it")).to_be_visible()
