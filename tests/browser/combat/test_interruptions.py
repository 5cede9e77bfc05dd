"""A server that stops, two people who end one turn, and a page that comes back from the browser's cache."""

import time
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from tests.browser.combat.scenes import button, foes, has_hp, hero, pick, settle, type_in, unfold
from tests.browser.conftest import CHROMIUM, LAPTOP
from tests.server import Server


def fight(server):
    """It is Asha's turn, and three rats follow."""
    campaign = server.campaign()
    asha = hero(campaign, "Asha", "pia")
    campaign.do("start_encounter")
    campaign.begin(asha, *foes(campaign, "Rat", 3))
    return campaign


def whose_turn(campaign):
    table = campaign.table()
    return table["creatures"][table["encounter"]["turn"]]["name"]


def send_without_waiting(page, key, text):
    page.keyboard.press(key)
    page.keyboard.type(text)
    page.keyboard.press("Enter")


def test_taps_wait_through_a_restart(laptop, phone, console_errors, tmp_path):
    with Server(tmp_path / "data") as server:
        campaign = fight(server)
        gm, asha = (
            screen(user, campaign.page + "play/", server=server) for screen, user in ((laptop, "gm"), (phone, "pia"))
        )
        pick(gm, "Rat 3")

        server.kill()
        for amount in ("5", "7"):
            send_without_waiting(gm, "d", amount)
        button(asha, "End turn").click()
        expect(asha.get_by_text("Not sent yet")).to_be_visible()
        gm.context.set_offline(True)  # So that the player's tap arrives first.
        server.start()
        settle(asha)
        gm.context.set_offline(False)
        has_hp(gm, "Rat 3", 28)
        settle(gm)
        assert whose_turn(campaign) == "Rat 1"
        gm.close()
        asha.close()
    console_errors.clear()


def test_next_pressed_twice_while_nothing_answers_ends_one_turn(server, laptop, console_errors):
    campaign = fight(server)
    gm = laptop("gm", campaign.page + "play/")
    pick(gm, "Rat 3")
    gm.context.set_offline(True)
    for _ in range(2):
        gm.keyboard.press("n")
    expect(gm.get_by_text("Not sent yet")).to_be_visible()
    gm.context.set_offline(False)
    settle(gm)
    type_in(gm, "d", "1")  # A second press would be sent before this.
    assert whose_turn(campaign) == "Rat 1"
    console_errors.clear()


def test_each_tap_that_comes_too_late_is_named(server, phone, console_errors):
    campaign = fight(server)
    asha = phone("pia", campaign.page + "play/")
    actions = unfold(asha, "More actions")
    asha.context.set_offline(True)
    for name in ("Shift", "Total defense"):
        actions.get_by_role("button", name=name).click()
    campaign.do("next_turn")
    asha.context.set_offline(False)
    expect(asha.locator("#refusal p")).to_contain_text(["not done: Shift.", "not done: Total defense."])
    console_errors.clear()


def test_next_does_nothing_just_after_someone_else_ended_the_turn(server, laptop):
    campaign = fight(server)
    gm = laptop("gm", campaign.page + "play/")
    pick(gm, "Rat 3")
    gm.evaluate("performance.now = () => window.now ?? 0")
    campaign.do("next_turn", user="pia")
    expect(gm.locator("#order [aria-current]")).to_contain_text("Rat 1")

    gm.evaluate("now = 400")
    gm.keyboard.press("n")
    expect(gm.locator("#refusal")).to_contain_text("Someone else has just ended that turn")
    assert whose_turn(campaign) == "Rat 1"

    gm.evaluate("now = 1200")
    for _ in range(2):
        gm.keyboard.press("n")
    expect(gm.locator("#order [aria-current]")).to_contain_text("Rat 3")


class CachingTab:
    """Playwright turns the back/forward cache off and loses a page that it restores, so this asks Chromium itself."""

    def __init__(self, browser, server):
        context = browser.new_context(base_url=server.url, **LAPTOP)
        cookies = server.person("gm")["cookies"].items()
        context.add_cookies([{"name": name, "value": value, "url": server.url} for name, value in cookies])
        self.page = context.new_page()
        self.chromium = context.new_cdp_session(self.page)

    def run(self, script):
        return self.chromium.send("Runtime.evaluate", {"expression": script})["result"].get("value")

    def wait_for(self, condition):
        for _ in range(400):
            with suppress(Error):  # It is between two pages.
                if self.run(condition):
                    return
            time.sleep(0.05)
        pytest.fail(f"Never true: {condition}")


@pytest.fixture
def tab(browser, server):
    caching = browser.browser_type.launch(
        executable_path=CHROMIUM, ignore_default_args=["--disable-back-forward-cache"]
    )
    yield CachingTab(caching, server)
    caching.close()


def test_back_with_the_page_cache(server, tab):
    campaign = fight(server)
    rat = campaign.table()["encounter"]["order"][1]
    tab.page.goto(campaign.page + "play/")
    tab.page.goto("/")
    tab.page.get_by_label("Name").fill("Made once")
    tab.page.get_by_label("D&D 4e").check()
    tab.run("window.isTheSamePage = true")
    create = "document.querySelector('[name=name]').form.requestSubmit()"
    for _ in range(2):
        tab.run(create)
        tab.wait_for("location.pathname != '/' && document.readyState == 'complete'")
        tab.run("history.back()")
        tab.wait_for("window.isTheSamePage")
    assert [each["name"] for each in server.api("GET", "campaigns/")["results"]].count("Made once") == 1

    hit_points = f"document.querySelector('[data-creature=\"{rat}\"] .hp b')?.textContent"
    campaign.do("damage", target=rat, amount=9)
    tab.run("history.back()")
    tab.wait_for(f"{hit_points} == '31'")
    campaign.do("damage", target=rat, amount=1)
    tab.wait_for(f"{hit_points} == '30'")


def test_a_player_who_is_made_a_gm_at_the_table_gets_a_tracker_that_works(server, laptop, console_errors):
    campaign = fight(server)
    pia, gm = laptop("pia", campaign.page + "play/"), laptop("gm", campaign.page + "members/")
    gm.locator("summary", has_text="pia").click()
    with pia.expect_navigation():
        button(gm, "Make pia a co-GM").click()
    pia.keyboard.press("n")
    expect(pia.locator("#log")).to_contain_text("Rat 1’s turn.")
