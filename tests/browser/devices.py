"""Real browsers: Chromium through Playwright, and WebKit through Selenium."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection
from selenium.webdriver.support.wait import WebDriverWait

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
PATIENCE_SECONDS = 20
WIDTH = 360
LAPTOP = {"viewport": {"width": 1366, "height": 800}}
PHONE = {"viewport": {"width": WIDTH, "height": 740}, "is_mobile": True, "has_touch": True}


def lacking(words):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(words)


def find_chromium(playwright):
    """The machine's own, or else the one that Playwright fetches."""
    if own := next(filter(None, map(shutil.which, NAMES)), None):
        return own
    fetched = Path(playwright.chromium.executable_path)
    if not fetched.exists():
        with suppress(subprocess.TimeoutExpired):
            command = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
            subprocess.run(command, check=False, timeout=300)
    return fetched if fetched.exists() else lacking("NO BROWSER: install Chromium")


@contextmanager
def pages_of(playwright_browser, host="127.0.0.1"):
    """Opens links, each on a device of its own or `beside` a page in the same browser.

    Any script error, or fetch from another host, fails the test.
    """
    contexts, faults = [], []

    def opened(link, *, phone=False, beside=None, script=""):
        if not beside:
            contexts.append(playwright_browser.new_context(**(PHONE if phone else LAPTOP)))
        page = (beside.context if beside else contexts[-1]).new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", lambda r: urlsplit(r.url).hostname == host or faults.append(r.url))
        page.on("dialog", lambda dialog: dialog.accept())
        page.add_init_script(script)
        page.goto(link)
        return page

    try:
        yield opened
    finally:
        for context in contexts:
            context.close()
    assert faults == []


class ChromiumPhone:
    """As much as Playwright and Selenium share. Each step waits for its XPath to be in sight."""

    def __init__(self, page):
        self.page, self.evaluate = page, page.evaluate

    def _find(self, path):
        return self.page.locator(f"xpath={path}").filter(visible=True).first

    def tap(self, path):
        self._find(path).tap()

    def type(self, path, text):
        self._find(path).fill(text)

    def read(self, path):
        return self._find(path).inner_text()


class WebKitPhone:
    """The same steps as a `ChromiumPhone`."""

    def __init__(self, driver):
        self.driver = driver

    def _with(self, path, deed):
        def attempt(driver):
            # WebKit aims a click and then fires it, so the page must not shift in between.
            for found in driver.find_elements("xpath", f"/html[not(.//*[@aria-busy])]{path}"):
                if found.is_displayed():
                    # Clear of the bars at the top and the foot, as a thumb would scroll it.
                    driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", found)
                    return [deed(found)]
            return None

        not_yet = (
            exceptions.StaleElementReferenceException,
            exceptions.ElementNotInteractableException,
            exceptions.ElementClickInterceptedException,
            exceptions.NoSuchFrameException,  # between two pages
        )
        return WebDriverWait(self.driver, PATIENCE_SECONDS, 0.05, not_yet).until(attempt, path)[0]

    def tap(self, path):
        self._with(path, lambda found: found.click())

    def type(self, path, text):
        self._with(path, lambda found: (found.clear(), found.send_keys(text)))

    def read(self, path):
        return self._with(path, lambda found: found.get_property("innerText"))

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")


@contextmanager
def webkit_phone(link, folder):
    """WebKitGTK, on a screen of its own, with its files in `folder`."""
    if not (driver_path := shutil.which("WebKitWebDriver")) or not shutil.which("Xvfb"):
        lacking("NO WEBKIT: install webkit2gtk-driver and xvfb")
    with ExitStack() as stack:
        command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x900x24"]
        screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(screen.terminate)
        own = {
            "DISPLAY": f":{int(screen.stdout.readline())}",
            "GDK_BACKEND": "x11",
            "HOME": str(folder),
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # there is no graphics card
        }
        service = webdriver.WebKitGTKService(driver_path, env=os.environ | own)
        service.start()
        stack.callback(service.stop)
        # Given only an address, Selenium warns of its own deprecated call.
        wire = RemoteConnection(client_config=ClientConfig(service.service_url, timeout=60))
        driver = stack.enter_context(webdriver.Remote(wire, options=webdriver.WebKitGTKOptions()))
        driver.set_window_size(WIDTH, 800)  # or as narrow as its toolbar allows
        driver.get(link)
        yield WebKitPhone(driver)
