import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.combat.scenes import button, dialog, foes, has_hp, hero, logged, pick, row, settle, type_in, unfold
from tests.waiting import eventually

NOTE_INPUT = """
window.pressed = [];
addEventListener("keydown", ({ key }) => ["Shift", "Control"].includes(key) || pressed.push(key), true);
addEventListener("pointerdown", () => pressed.push("a click"), true);
"""


def test_a_whole_fight_by_keyboard(server, laptop):
    campaign = server.campaign()
    hero(campaign, "Asha")
    gm = laptop("gm", campaign.page + "play/")
    gm.evaluate(NOTE_INPUT)
    press, write = gm.keyboard.press, gm.keyboard.type

    @contextmanager
    def taking(keys):
        """What is done inside must take no more keys than this, as the page counts them."""
        before = gm.evaluate("pressed.length")
        yield
        assert gm.evaluate("pressed.length") - before <= keys

    type_in(gm, "/", "start an enc")
    type_in(gm, "a", "Goblin\t20\t2")
    type_in(gm, "i", "18\n12\n12")
    press("Escape")
    with taking(1):
        press("n")
        expect(gm.locator("#spoken")).to_have_text("Round 1: Asha’s turn.")

    first, second = gm.locator(".combatant.foe .pick").all_text_contents()
    with taking(1):
        press("j")
        expect(gm.locator(".pick[aria-pressed=true]")).to_have_text([first])
    with taking(len("12 fire") + 2):
        type_in(gm, "d", "12 fi")
        logged(gm, f"{first} takes 12 fire damage.")
    with taking(1):
        press("Control+z")
        has_hp(gm, first, 20)
    with taking(len("daz") + 2):
        type_in(gm, "c", "daz")
        expect(row(gm, first)).to_contain_text("Dazed save ends")

    with taking(1):
        press("Shift+J")
        expect(gm.locator(".pick[aria-pressed=true]")).to_have_text([first, second])
    press("d")
    write("9")
    for key in ("Tab", "Tab", "Tab", "ArrowRight", "Enter"):
        press(key)
    has_hp(gm, first, 11)
    has_hp(gm, second, 16)
    with taking(len("2") + 2):
        type_in(gm, "h", "2")
        has_hp(gm, second, 18)
    with taking(1):
        press("]")
        logged(gm, f"{first} now goes after {second}.")

    press("t")
    type_in(gm, "/", "jab")
    expect(gm.locator(".power[open]").get_by_label(second)).to_be_focused()
    press("Space")
    press("Enter")
    logged(gm, re.compile(f"Asha .* {second} with Jab"))

    with taking(3):
        write("nnn")
        expect(gm.locator(".round")).to_have_text("Round 2")
    with taking(2):
        press("p")
        press("Enter")
        expect(gm.locator(".prompt")).to_have_count(0)
    type_in(gm, "/", "end the enc")
    expect(gm.locator(".round")).to_have_text("No fight")
    press("?")
    expect(dialog(gm)).to_contain_text("Search all commands")
    assert "a click" not in gm.evaluate("pressed")


def test_a_push_disturbs_nothing_and_a_double_tap_counts_once(server, laptop):
    campaign = server.campaign()
    asha = hero(campaign, "Asha")
    campaign.do("start_encounter")
    rats = foes(campaign, "Rat", 3)
    campaign.begin(asha, *rats)
    gm = laptop("gm", campaign.page + "play/")

    jab = unfold(pick(gm, "Asha"), "Jab")
    jab.get_by_label("Rat 2").check()
    jab.get_by_label("Your own roll").fill("21")
    campaign.do("remove_creature", creature=rats[0])
    expect(jab.get_by_label("Rat 1")).to_have_count(0)
    expect(jab.get_by_label("Rat 2")).to_be_checked()
    expect(jab.get_by_label("Rat 3")).not_to_be_checked()
    expect(jab.get_by_label("Your own roll")).to_be_focused()

    gm.keyboard.press("Enter")
    expect(gm.locator("#refusal")).to_contain_text("A d20 has no face 21.")
    jab.get_by_label("Your own roll").fill("15")
    gm.keyboard.press("Enter")
    has_hp(gm, "Rat 2", 35)

    button(unfold(gm, "Jab"), "Hit").click()
    button(gm.locator("#refusal"), "Do it anyway").click()
    has_hp(gm, "Rat 2", 30)

    type_in(gm, "d", "2d")
    expect(dialog(gm)).to_contain_text("is not a number or dice")
    expect(dialog(gm).get_by_label("Amount")).to_have_value("2d")
    button(dialog(gm), "Close").first.click()

    button(gm, "Next turn").dblclick(delay=100)
    settle(gm)
    assert campaign.table()["encounter"]["turn"] == rats[1]
    row(gm, "Rat 3").drag_to(row(gm, "Asha"))
    expect(gm.locator(".pick")).to_have_text(["Rat 3", "Asha", "Rat 2"])


@pytest.mark.parametrize("board_is_ahead", [False, True])
def test_what_is_typed_before_next_turn_is_answered_counts_in_the_new_turn(server, laptop, board_is_ahead):
    campaign = server.campaign()
    asha = hero(campaign, "Asha")
    campaign.do("start_encounter")
    campaign.begin(asha, *foes(campaign, "Rat", 2))
    gm, held = laptop("gm"), []
    # A route that is added to an open page can miss its next request.
    gm.route("**/play/command/", lambda route: route.continue_() if held else held.append(route))
    gm.goto(campaign.page + "play/")

    gm.keyboard.press("n")
    eventually(lambda: gm.wait_for_timeout(10) or held)
    if board_is_ahead:
        reply = held[0].fetch()
        expect(gm.locator("#spoken")).to_contain_text("Rat 1’s turn.")
    for key in ("d", "7", "Enter"):
        gm.keyboard.press(key)
    held[0].fulfill(response=reply if board_is_ahead else held[0].fetch())

    has_hp(gm, "Rat 1", 33)
    expect(gm.locator("#refusal")).to_be_hidden()
