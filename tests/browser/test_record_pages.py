from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.team import Team, entry

PHONE = {"viewport": {"width": 390, "height": 800}, "color_scheme": "dark"}


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()
    assert_accessible(page)


def test_an_auditor_goes_from_a_filter_to_the_evidence_and_a_reviewer_dissents(page_as):
    team = Team()
    team.in_dispute()
    team.resolve(entry("F-6"))

    reviewer = page_as(team.first.user)
    reviewer.goto("/audits/acme/feedback/")
    follow(reviewer, "Overruled")
    follow(reviewer, "Acme ships to Peru.")
    reviewer.get_by_text("Dissent from version 1").click()
    reviewer.get_by_label("Your objection").fill("A partner ships there.")
    reviewer.get_by_role("button", name="Record dissent").click()
    expect(reviewer.get_by_text("Your dissent is on the record.")).to_be_visible()

    page = page_as(team.auditor.user)
    page.goto("/audits/acme/ledger/")
    page.get_by_label("Category").select_option("adverse")
    page.get_by_role("button", name="Filter").click()
    expect(page.locator("tbody tr")).to_have_count(1)
    assert_accessible(page)
    follow(page, "Acme ships to Peru.")
    expect(page.get_by_text("A partner ships there.")).to_be_visible()
    page.get_by_role("link", name="shipping").first.click()
    expect(page.get_by_text("An entry.")).to_be_in_viewport()

    follow(page, "The whole answer")
    page.locator("mark").last.click()
    expect(page.locator("article.current")).to_contain_text("CONTRADICTED")
    follow(page, "Its events")
    follow(page, "Disclosures")
    page.goto("/audits/acme/ledger/answers/")
    assert_accessible(page)


def test_an_appellant_on_a_phone_selects_a_missed_claim_and_withdraws(page_as):
    team = Team()
    answer = team.finished(text="😀 המחיר 50 USD.\r\nAcme. המחיר הוא 50 USD לחודש")
    owner = page_as(team.owner.user)
    owner.goto("/audits/acme/appeals/")
    assert_accessible(owner)
    follow(owner, "Open results")
    follow(owner, "Choose results for acme-appellant")
    owner.get_by_label("Every answer").check()
    owner.get_by_role("button", name="Save").click()
    expect(owner.get_by_role("cell", name="Every answer")).to_be_visible()

    page = page_as(team.appellant.user, **PHONE)
    page.goto("/audits/acme/opened/")
    assert_accessible(page)
    follow(page, answer.prompt)
    follow(page, "Appeal for a missed claim")
    page.locator("mark").last.evaluate(
        "({firstChild: text}) => getSelection().setBaseAndExtent(text, 10, text, 16)"
    )
    expect(page.get_by_label("The words that make the claim")).to_have_value("50 USD")
    page.get_by_label("You appeal as").select_option("provider")
    page.get_by_label("Grounds").fill("The price is a claim.")
    page.get_by_role("button", name="File the appeal").click()
    expect(page.get_by_text("Awaiting admission")).to_be_visible()
    start = answer.text.rindex("50 USD")
    assert answer.appeals.get().spans == [{"start": start, "end": start + 6, "text": "50 USD"}]
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert_accessible(page)

    page.get_by_text("Withdraw this appeal").click()
    page.get_by_role("button", name="Withdraw").click()
    expect(page.get_by_role("heading", name="Withdrawn")).to_be_visible()
    follow(page, "Appeals")
