import pytest
from playwright.sync_api import expect

from adjudication.accounts.links import first_account_path
from ledger.models import User
from tests.browser.accessibility import assert_accessible

PASSWORD = "a long enough phrase"


@pytest.fixture
def user(transactional_db):
    return User.objects.create_user("curator", password=PASSWORD)


def sign_in(page):
    page.get_by_label("Username").fill("curator")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_account_pages_are_accessible(page_as, user, scheme, console_errors):
    console_errors.allow("/nowhere/")
    page = page_as(color_scheme=scheme)
    page.goto("/accounts/2fa/totp/activate/")
    assert_accessible(page)
    sign_in(page)
    expect(page.get_by_role("heading", name="Confirm Access")).to_be_visible()
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Confirm").click()
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    assert_accessible(page)
    for path in ["/accounts/", "/accounts/tokens/", "/accounts/password/change/", "/nowhere/"]:
        page.goto(path)
        assert_accessible(page)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_api_reference_works_under_the_security_policy(page_as, scheme):
    page = page_as(color_scheme=scheme)
    page.goto("/api/v1/docs")
    expect(page.locator(".opblock").first).to_be_visible()
    assert_accessible(page)


def test_a_refused_form_is_accessible(page_as):
    page = page_as()
    page.goto(first_account_path())
    page.get_by_label("Username").fill("owner")
    page.get_by_label("Password", exact=True).fill("short")
    page.get_by_label("Password again").fill("short")
    page.get_by_role("button", name="Create account").click()
    expect(page.get_by_text("too short")).to_be_visible()
    assert_accessible(page)


def test_typed_text_outlives_a_reload_until_it_is_discarded(page_as, user):
    page = page_as(user)
    page.goto("/accounts/tokens/")
    page.get_by_label("Name").fill("Nightly import")
    page.get_by_label("Expires").select_option("Never")
    page.reload()
    expect(page.get_by_label("Name")).to_have_value("Nightly import")
    expect(page.get_by_label("Expires")).to_have_value("0")
    page.get_by_role("button", name="Discard it").click()
    page.reload()
    expect(page.get_by_label("Name")).to_have_value("")


def test_typed_text_outlives_an_expired_sign_in_until_it_is_saved(page_as, user):
    page = page_as(user)
    page.goto("/accounts/tokens/")
    page.get_by_label("Name").fill("Nightly import")
    page.context.clear_cookies(name="sessionid")
    page.get_by_role("button", name="Create token").click()
    sign_in(page)
    expect(page.get_by_label("Name")).to_have_value("Nightly import")
    page.get_by_role("button", name="Create token").click()
    expect(page.get_by_label("New token")).to_be_visible()
    assert_accessible(page)
    expect(page.get_by_label("Name")).to_have_value("")
