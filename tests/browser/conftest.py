"""Real Chromium: the machine's own, or else the one that Playwright fetches."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
LAPTOP = {"viewport": {"width": 1366, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}

expect.set_options(timeout=20_000)


def find_chromium(playwright):
    if own := next(filter(None, map(shutil.which, NAMES)), None):
        return own
    fetched = Path(playwright.chromium.executable_path)
    if not fetched.exists():
        with suppress(subprocess.TimeoutExpired):
            command = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
            subprocess.run(command, check=False, timeout=300)
    return fetched if fetched.exists() else None


# Not for the whole session: Playwright's event loop would be in the way of later tests.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        if not (path := find_chromium(playwright)):
            (pytest.fail if os.environ.get("CI") else pytest.skip)("NO BROWSER: install Chromium")
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def open_page(browser):
    """Opens a link on a device of its own. Any script error, or fetch from afar, fails the test."""
    contexts, faults = [], []

    def opened(link, *, phone=False):
        contexts.append(browser.new_context(**(PHONE if phone else LAPTOP)))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", lambda r: "//127.0.0.1:" in r.url or faults.append(r.url))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(link)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []
