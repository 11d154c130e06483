import pytest
from playwright.sync_api import expect

from ledger.models import Answer
from tests.browser.accessibility import assert_accessible
from tests.team import Team

SAVED_BY_EXCEL = "Frage;Antwort;date\nWie viel?;Nur 5 €.;03/04/2026\n".encode("cp1252")


@pytest.fixture
def team(transactional_db):
    return Team(staff={"extractor": "extractor", "mapper": "mapper"}, profile="medicine")


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).click()


def pass_through(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name).first.click()


def follow(page, name):
    pass_through(page, name)
    assert_accessible(page)


def choose_file(page, data):
    page.get_by_label("File", exact=True).set_input_files(
        {"name": "saved.csv", "mimeType": "text/csv", "buffer": data}
    )
    press(page, "Preview")


def test_a_file_from_a_german_excel_is_asked_about_and_imported(team, page_as):
    page = page_as(team.owner.user)
    page.goto("/audits/acme/answers/")
    follow(page, "Paste an answer")
    follow(page, "Import a file instead")
    choose_file(page, SAVED_BY_EXCEL)

    page.get_by_label("Text encoding").select_option("windows-1252")
    press(page, "Check again")
    page.get_by_label("Heading for prompt", exact=True).select_option("Frage")
    page.get_by_label("Heading for text").select_option("Antwort")
    page.get_by_label("One value for language").fill("Deutsch")
    press(page, "Update the preview")
    assert_accessible(page)
    page.get_by_label("3 April").check()
    press(page, "Check again")
    assert_accessible(page)
    press(page, "Import")

    expect(page.get_by_text("1 answer added.")).to_be_visible()
    stored = Answer.objects.values_list("text", "answered_at", "language").get()
    assert stored == ("Nur 5 €.", "2026-04-03", "de")
    follow(page, "See the answers")
    follow(page, "Wie viel?")


def test_a_curator_fills_a_gap_and_locks_the_next_version(team, page_as):
    team.lock_pack()
    team.add_answer(text="Somnex is approved.")
    team.extract()
    team.match({"outcome": "gap"})
    page = page_as(team.owner.user)
    page.goto("/audits/acme/pack/")
    assert_accessible(page)
    follow(page, "Source policy")
    follow(page, "Reference gaps")
    follow(page, "Somnex is approved.")
    page.get_by_label("Statement").fill("Somnex is authorised in the UAE.")
    page.get_by_label("Status").select_option("verified")
    press(page, "Save and link")

    pass_through(page, "Add evidence")
    page.get_by_label("Source title").fill("The label")
    page.get_by_label("Source type").select_option("official_registry")
    page.get_by_label("Source date").fill("2026-01-01")
    page.get_by_label("Evidence class").select_option("commentary")
    expect(page.get_by_text("No claim is ever settled by a commentary")).to_be_visible()
    expect(page.get_by_label("Label section")).to_be_hidden()
    page.get_by_label("Evidence class").select_option("authorised_label")
    expect(page.get_by_label("Label section")).to_be_visible()
    page.get_by_label("Authority").select_option("ae_ede")
    page.get_by_label("In force from").fill("2026-01-01")
    expect(page.get_by_text("No warnings.")).to_be_visible()
    assert_accessible(page)
    press(page, "Save evidence")
    assert_accessible(page)

    pass_through(page, "Working copy")
    follow(page, "Review and lock")
    pass_through(page, "Claims to reopen")
    expect(page.get_by_role("cell", name="Somnex is approved.")).to_be_visible()
    page.get_by_label("Reason").fill("The label was found.")
    press(page, "Lock version 2")
    follow(page, "Somnex is authorised in the UAE.")
    follow(page, "Truth Pack, version 2")
    follow(page, "Locked versions")


def test_a_body_is_added_and_its_record_is_seen_to_settle_a_claim(team, page_as):
    page = page_as(team.owner.user)
    page.goto("/audits/acme/settings/authorities/")
    page.get_by_text("Add a body").click()
    for label, typed in [("Name", "Peru's board"), ("Id", "pe_x"), ("Places", "Peru")]:
        page.get_by_role("textbox", name=label).fill(typed)
    page.get_by_label("Register entry").check()
    page.get_by_label("Authorised label").check()
    page.get_by_label("Reason").fill("By its statute.")
    assert_accessible(page)
    press(page, "Add on the record")

    pass_through(page, "What settles a claim?")
    page.get_by_label("Proposition", exact=True).select_option("P1")
    page.get_by_label("Stated market").fill("Peru")
    page.get_by_text("Try a source against it").click()
    page.get_by_label("Evidence class").select_option("authorised_label")
    page.get_by_label("Authority").select_option("pe_x")
    page.get_by_label("In force from").fill("2020-01-01")
    press(page, "Ask")

    expect(page.get_by_role("region", name="Your source")).to_contain_text("Settles")
    expect(page.get_by_role("region", name="What would settle it")).to_contain_text("Peru's board")
    assert_accessible(page)
