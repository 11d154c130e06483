"""A person who works seats in Chromium, by keyboard, and how long each next one takes to open."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.test import Client
from playwright.sync_api import Page, sync_playwright

from benchmarks.server import Failure
from ledger.models import User

PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
MOST_STEPS = 100
GAP_EVERY, DISPUTE_EVERY = 5, 8


@contextmanager
def chromium(profile: Path, url: str) -> Iterator[Page]:
    """With a profile on disk, so that it has a real browser's caches."""
    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if not program:
        raise Failure("Install Chromium.")
    # Playwright runs an event loop in this thread, which Django takes for async code.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
    with sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            profile, executable_path=program, base_url=url, viewport={"width": 1440, "height": 900}
        )
        context.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
        yield context.pages[0]
        context.close()


class Person:
    """Each kind of work fills in the open seat, up to the last key that `submit` presses."""

    def __init__(self, page: Page, url: str, name: str) -> None:
        self.page = page
        client, cookie = Client(), settings.SESSION_COOKIE_NAME
        client.force_login(User.objects.get(username=name))
        page.context.add_cookies(
            [{"name": cookie, "value": client.cookies[cookie].value, "url": url}]
        )

    @property
    def stage(self) -> str:
        return self.page.locator("h1").inner_text()

    @property
    def reply_ms(self) -> float:
        """How long the server took to send this page."""
        timing = self.page.evaluate("() => performance.getEntriesByType('navigation')[0].toJSON()")
        return float(timing["responseEnd"] - timing["requestStart"])

    def start(self, slug: str, stage: str) -> float:
        """Milliseconds from Start, on the desk, until the seat is ready."""
        self.page.goto(f"/audits/{slug}/work/")
        self.page.get_by_role("button", name=f"Start: {stage}").focus()
        return self.submit()

    def submit(self) -> float:
        """Press the button that has the focus. Milliseconds until the next seat is ready."""
        self._press("Enter")
        return float(
            self.page.wait_for_function("() => globalThis.waited", polling=100).json_value()
        )

    def submit_last(self) -> None:
        with self.page.expect_navigation():
            self._press("Enter")

    def extract(self) -> None:
        """Accept the answer's draft claims, and decline what else is on offer."""
        source = "() => document.querySelector('.row[aria-current=true] .state').textContent"
        self._each_item(
            lambda _: self._press("Enter" if self.page.evaluate(source) == "Draft claim" else "x")
        )
        self._press("Enter")
        dialog = self.page.get_by_role("dialog")
        dialog.locator(".core").first.check()
        while (questions := dialog.locator(".freezing :invalid")).count():
            questions.first.select_option(index=1)
        dialog.get_by_role("button", name="Confirm and freeze").focus()

    def match(self) -> None:
        def match_one(number: int) -> None:
            self.page.wait_for_function("() => document.querySelector('.fact')")
            self._press(*("1", "Enter") if number % GAP_EVERY else "g")
            while self._is_at("#citations select"):
                self._press("d" if number % GAP_EVERY else "n", "Enter")

        self._each_item(match_one)

    def support(self) -> None:
        self._each_item(lambda number: self._judge(number, "1"))

    def differ(self) -> None:
        self._each_item(lambda number: self._judge(number, "1" if number % DISPUTE_EVERY else "6"))

    def hold(self) -> None:
        self._each_item(lambda _: self._press("Enter"))

    def resolve(self) -> None:
        self._each_item(lambda _: self._give_reason("g"))

    def _judge(self, number: int, support: str) -> None:
        heading = self.page.evaluate("() => document.activeElement.textContent")
        if not heading.startswith("Claim"):
            self._press(*"1d" if heading.startswith("Responsiveness") else "d", "Enter")
            return
        is_gap = number % GAP_EVERY == 0
        self._press("7" if is_gap else support, "d")
        if "Choose C" in self.page.evaluate("() => document.getElementById('outcome').textContent"):
            self._press("0" if is_gap else "1")
        if is_gap or support != "1":
            self._give_reason()
        else:
            self._press("Enter")

    def _give_reason(self, *keys: str) -> None:
        self._press(*keys, "w")
        self.page.keyboard.insert_text("As the register has it.")
        self._press("Enter")

    def _each_item(self, step: Callable[[int], None]) -> None:
        for number in range(1, MOST_STEPS):
            step(number)
            if self._is_at("#submit"):
                return
        raise Failure(f"The work is stuck at: {self.page.locator('main').inner_text()[-2000:]}")

    def _is_at(self, selector: str) -> bool:
        return bool(self.page.evaluate("(one) => document.activeElement.matches(one)", selector))

    def _press(self, *keys: str) -> None:
        for key in keys:
            self.page.keyboard.press(key)
