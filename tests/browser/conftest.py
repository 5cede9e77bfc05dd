"""The system's Chromium against a real server. An error in any page's console fails the test."""

import shutil

import httpx
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.server import Server

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
WCAG_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# Chromium logs every refusal as an error, but a refusal is a proper answer.
REFUSALS = tuple(f"the server responded with a status of {status}" for status in (400, 403, 409, 413, 422, 429))

# An iPhone zooms the page in on these.
SMALL_FIELDS = """
[...document.querySelectorAll("input:not([type=hidden], [type=checkbox], [type=radio]), select, textarea")]
  .filter((field) => parseFloat(getComputedStyle(field).fontSize) < 16).map((field) => field.name)"""

expect.set_options(timeout=20_000)


# Playwright's event loop makes Django refuse queries, so it must end with this package.
@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM:
        pytest.skip("Browser tests need Chromium, which is not installed.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as server:
        yield server


@pytest.fixture
def console_errors():
    """A test that causes errors on purpose clears this list."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def open_page(browser, server, console_errors):
    contexts, seen = [], []

    def note_error(message):
        if message.type == "error" and not any(refusal in message.text for refusal in REFUSALS):
            console_errors.append(f"{message.text} ({message.location['url']})")

    def open_page(user=None, path=None, server=server, **options):
        context = browser.new_context(base_url=server.url, **options)
        contexts.append(context)
        if user:
            cookies = server.person(user)["cookies"].items()
            context.add_cookies([{"name": name, "value": value, "url": server.url} for name, value in cookies])
        page = context.new_page()
        page.on("console", note_error)
        page.on("pageerror", lambda error: console_errors.append(str(error)))
        if path:
            page.goto(path)
        return page

    yield open_page
    seen[:] = console_errors  # Closing a page cuts its stream, which is no fault.
    for context in contexts:
        context.close()
    console_errors[:] = seen
    with httpx.Client(base_url=server.url, trust_env=False) as http:
        for person in server.people.values():
            forget_preferences(http, person["cookies"]["sessionid"])


def forget_preferences(http, session):
    """They are kept with a sign-in, which all tests of this server share."""
    token = "t" * 32
    headers = {"Cookie": f"sessionid={session}; csrftoken={token}", "X-CSRFToken": token}
    http.post("/account/preferences/", data={"roll-is": "die", "keys-off": ""}, headers=headers)


@pytest.fixture
def laptop(open_page):
    """`laptop("gm", path)` is a page in a browser of its own, signed in as that user, or as nobody."""
    return lambda user=None, path=None, **options: open_page(user, path, **LAPTOP | options)


@pytest.fixture
def phone(open_page):
    return lambda user=None, path=None, **options: open_page(user, path, **PHONE | options)


@pytest.fixture
def assert_accessible():
    def check(page, within=None, only=WCAG_AA):
        axe = Axe(axe_script="0") if page.evaluate("'axe' in window") else Axe()  # Loading it is the slow part.
        results = axe.run(page, within, options={"runOnly": only, "resultTypes": ["violations"]})
        assert results.violations_count == 0, f"{page.url}: {results.generate_report()}"
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], page.url
        assert page.evaluate(SMALL_FIELDS) == [], page.url

    return check
