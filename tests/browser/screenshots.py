"""Takes the README's pictures from a fresh demo. `scripts/screenshots` runs it."""

import re
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.conftest import CHROMIUM, LAPTOP, PHONE
from tests.server import ROOT, Server

IMAGES = ROOT / "docs/images"
FOURTH_EDITION, FIFTH_EDITION = "The Salt Road", "The Glassworks of Vael"


def sign_in(browser, server, who, device):
    page = browser.new_context(base_url=server.url, color_scheme="dark", **device).new_page()
    page.goto(re.search(rf"{who}: +(\S+)", server.output)[1])
    page.get_by_role("button", name="Sign in as").click()
    return page


def visit(page, campaign, place):
    page.goto("/")
    page.get_by_role("link", name=campaign).first.click()
    page.get_by_role("link", name=place).first.click()
    page.wait_for_load_state()


def save(page, name):
    picture = Image.open(BytesIO(page.screenshot(animations="disabled"))).convert("RGB")
    picture.save(IMAGES / f"{name}.png", optimize=True)
    print(f"Saved docs/images/{name}.png")


def main():
    IMAGES.mkdir(exist_ok=True)
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder, "data"), "--demo", DATABASE_URL="") as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        gm, player = sign_in(browser, server, "GM", LAPTOP), sign_in(browser, server, "Player", PHONE)
        visit(gm, FOURTH_EDITION, "Go to the table")
        gm.locator("#stat-block .controls").wait_for()
        save(gm, "tracker")
        visit(player, FOURTH_EDITION, "Go to the table")
        save(player, "phone")
        gm.goto(gm.locator("[data-palette='Open the shared display']").get_attribute("href"))
        save(gm, "display")
        visit(gm, FIFTH_EDITION, "GM admin")
        save(gm, "admin")


if __name__ == "__main__":
    main()
