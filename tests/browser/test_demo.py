from adjudication.sample import files, loading
from adjudication.sample.story import Story
from tests.browser.accessibility import assert_accessible


def test_a_visitor_tries_one_role_and_then_another(page_as, settings, monkeypatch):
    settings.DEMO = True
    # The audits and their people are enough here, and load in a fraction of the time.
    monkeypatch.setattr(Story, "play", Story.set_up)
    loading.load()
    page = page_as()

    page.goto("/")
    assert_accessible(page)
    page.get_by_role("link", name="Velmarin").click()
    page.get_by_role("button", name="Sign in as Owner").click()
    page.wait_for_url("**/audits/demo-medicine/")
    page.get_by_role("link", name="Switch role").click()
    page.get_by_role("button", name="Owner Your role now").wait_for()
    assert_accessible(page)
    assert page.locator("button[name=account]").count() == len(files.people())

    page.get_by_role("button", name="Sign in as Curator").click()
    page.wait_for_url("**/audits/demo-medicine/pack/")
    assert page.locator(".site-account .name").inner_text() == "Curator"
