import pytest
from browser.devices import PATIENCE_SECONDS, QUIET, find_chromium, pages_of
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=PATIENCE_SECONDS * 1000)


# Not for the whole session: Playwright's event loop would be in the way of later tests.
@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="module")
def browser(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(playwright), args=QUIET)


@pytest.fixture
def open_page(browser):
    with pages_of(browser) as opened:
        yield opened
