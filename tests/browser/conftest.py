from pathlib import Path

import pytest
from django.conf import settings
from django.test import Client
from playwright.sync_api import expect, sync_playwright

from tests.services import require

PATIENCE_MS = 30_000

expect.set_options(timeout=PATIENCE_MS)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker(pytest.mark.browser)


class ConsoleErrors:
    """What the pages of one test complained of. A breach of the security policy is among it."""

    def __init__(self):
        self.messages = []
        self.allowed = []

    def allow(self, fragment):
        self.allowed.append(fragment)

    def watch(self, context):
        context.on("console", self._note)
        context.on("weberror", lambda failure: self.messages.append(str(failure.error)))

    def unexpected(self):
        return [text for text in self.messages if not any(part in text for part in self.allowed)]

    def _note(self, message):
        if message.type == "error":
            self.messages.append(f"{message.text} ({message.location['url']})")


@pytest.fixture(scope="module")
def browser():
    # The headless shell is the same engine without the windows, which cost more than the pages.
    chromium = require("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright runs an event loop in this thread, which Django takes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def console_errors():
    errors = ConsoleErrors()
    yield errors
    assert errors.unexpected() == []


@pytest.fixture
def page_as(browser, live_server, transactional_db, console_errors):
    """Opens a page in a browser profile of its own, signed in as the user if one is given."""

    def open_page(user=None, **options):
        defaults = {"base_url": live_server.url, "viewport": {"width": 1280, "height": 720}}
        context = browser.new_context(**defaults | options)
        context.set_default_timeout(PATIENCE_MS)
        console_errors.watch(context)
        if user:
            context.add_cookies([_session_cookie(user) | {"url": live_server.url}])
        return context.new_page()

    yield open_page
    for context in browser.contexts:
        context.close()


def _session_cookie(user):
    client = Client()
    client.force_login(user)
    name = settings.SESSION_COOKIE_NAME
    return {"name": name, "value": client.cookies[name].value}
