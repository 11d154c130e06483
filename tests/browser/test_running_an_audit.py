from playwright.sync_api import expect

from adjudication.actions import audits, declarations, invitations
from ledger.models import User
from tests.browser.accessibility import assert_accessible
from tests.team import Team

PASSWORD = "a long enough phrase"


def test_an_owner_creates_an_audit_and_a_newcomer_joins_it(page_as):
    owner = page_as(User.objects.create(username="owner"))
    owner.goto("/")
    assert_accessible(owner)
    owner.get_by_role("link", name="Create an audit").click()
    owner.get_by_label("Title").fill("Café Acme, 2026")
    expect(owner.get_by_label("Short name")).to_have_value("cafe-acme-2026")
    owner.get_by_label("Short name").fill("acme")
    owner.get_by_label("Title").fill("Café Acme")
    owner.get_by_label("Target entity").fill("Acme")
    owner.get_by_text("Prompt families").click()
    owner.get_by_label("Family").first.fill("Refunds")
    assert_accessible(owner)
    owner.get_by_role("button", name="Create audit").click()
    expect(owner).to_have_url("/audits/acme/")

    owner.get_by_role("link", name="Invite your team").click()
    owner.get_by_label("Adjudicator").check()
    owner.get_by_role("button", name="Make a link").click()
    newcomer = page_as()
    newcomer.goto(owner.get_by_label("Invitation link").input_value())
    assert_accessible(newcomer)
    newcomer.get_by_label("Username").fill("reviewer")
    newcomer.get_by_label("Password", exact=True).fill(PASSWORD)
    newcomer.get_by_label("Password again").fill(PASSWORD)
    newcomer.get_by_role("button", name="Create account and join").click()
    newcomer.get_by_role("link", name="Make your declaration").click()
    newcomer.get_by_label("Languages").fill("English, ar")
    assert_accessible(newcomer)
    newcomer.get_by_role("button", name="Put it on record").click()
    expect(newcomer.get_by_role("heading", name="Nothing waits for you")).to_be_visible()

    owner.goto("/audits/acme/people/")
    expect(owner.get_by_role("row", name="reviewer")).to_contain_text("English, Arabic")


def test_the_owners_pages_are_accessible_and_fit_a_phone(page_as):
    team = Team(staff={"extractor": "extractor", "first": "adjudicator"})
    team.add_answer(language="tr")
    audits.save_prompt_family(actor=team.owner, name="Refunds", required_elements=["Period"])
    declarations.declare(actor=team.first, languages=["en"], conflicts=["fee"], note="A bonus.")
    invitations.invite(actor=team.owner, roles=["mapper"], label="Evidence desk")
    team.set_policy(low_risk_sample=25)
    sections = [
        "",
        "look/",
        "open-pack/",
        "settings/",
        "settings/policy/",
        "settings/prompt-families/",
        "settings/closing/",
        "people/",
        f"people/{team.first.id}/",
        "attention/",
        "attention/blockage/?rule=language&stage=extraction",
        "inbox/",
    ]
    page = page_as(team.owner.user, color_scheme="dark", viewport={"width": 390, "height": 800})
    for path in ["/", *(f"/audits/acme/{section}" for section in sections)]:
        page.goto(path)
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, path


def test_the_next_step_hands_out_work(page_as):
    team = Team(staff={}, staffing="solo")
    team.add_answer()
    page = page_as(team.owner.user)
    page.goto("/audits/acme/")
    page.get_by_role("button", name="Take the next task").click()
    expect(page.get_by_text("Acme ships to Peru.").first).to_be_visible()
