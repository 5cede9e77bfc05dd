"""One fight with everything that makes a real table messy."""

import re

from playwright.sync_api import expect

from tests.browser.combat.scenes import (
    button,
    dialog,
    foes,
    has_hp,
    hero,
    logged,
    pick,
    row,
    settle,
    tick,
    type_in,
    unfold,
)


def test_a_messy_fight(server, laptop, phone, console_errors, assert_accessible):
    campaign = server.campaign()
    party = [hero(campaign, "Asha", "player"), hero(campaign, "Bram")]
    campaign.do("start_encounter")
    ogre, rats = foes(campaign, "Ogre", max_hp=100), foes(campaign, "Rat", 6, max_hp=1, rank="minion")
    campaign.begin(party[0], *ogre, party[1], *rats)
    gm, asha = laptop("gm", campaign.page + "play/"), phone("player", campaign.page + "play/")

    for scene in (
        a_called_out_total,
        an_effect_with_a_number,
        a_burst_on_six_minions,
        a_forgotten_tap,
        shield,
        a_mistake_three_actions_ago,
        a_summons,
        a_zone_and_a_hazard,
        behind_the_screen,
        no_phone,
        a_sleeping_phone,
        the_boss_flees,
        a_skill_challenge,
    ):
        scene(gm, asha)
        settle(gm)
        settle(asha)
    assert_accessible(asha)
    console_errors[:] = [error for error in console_errors if "ERR_INTERNET_DISCONNECTED" not in error]


def from_the_menu(gm, title):
    button(gm, "More").click()
    return unfold(dialog(gm), title)


def a_called_out_total(gm, asha):
    jab = unfold(asha, "Jab")
    tick(jab, "Ogre", "Flanking")
    jab.locator(".roll").get_by_label("What you type is the").select_option("Total")
    jab.get_by_label("Your own roll").fill("23")
    button(jab, "Attack").click()
    expect(asha.locator("#toast")).to_contain_text("Asha hits Ogre with Jab: 23 against AC.")
    has_hp(gm, "Ogre", 95)
    asha.reload()
    expect(unfold(asha, "Jab").locator(".roll").get_by_label("What you type is the")).to_have_value("total")


def an_effect_with_a_number(gm, asha):
    button(asha, "Condition").click()
    dialog(asha).get_by_role("textbox", name="Condition or effect").fill("+2 attack")
    dialog(asha).get_by_label("Lasts until").select_option("Start of the source’s next turn")
    tick(dialog(asha), "Asha")
    button(dialog(asha), "Add").click()
    expect(unfold(asha, "Jab")).to_contain_text("+7 vs AC")
    button(asha, "Condition").click()
    tick(dialog(asha), "Bram")
    dialog(asha).get_by_role("button", name="+2 attack").click()
    expect(row(gm, "Bram")).to_contain_text("+2 attack start of Asha’s next turn")
    order = unfold(asha, "Order")
    row(asha, "Bram").locator("summary").click()
    button(order, "End +2 attack on Bram").click()
    expect(row(gm, "Bram")).not_to_contain_text("+2 attack")
    order.locator("> summary").click()


def a_burst_on_six_minions(gm, asha):
    burst = unfold(asha, "Flame Burst")
    tick(burst, *(f"Rat {number}" for number in range(1, 7)))
    burst.get_by_text("Each target’s roll").click()
    for number in range(1, 7):
        burst.get_by_role("group", name=f"Rat {number}", exact=True).get_by_label("Roll").fill(str(10 + number))
    burst.get_by_role("group", name="Rat 1", exact=True).get_by_label("Conditions").fill("prone")
    burst.get_by_role("group", name="Rat 2", exact=True).get_by_label("Result").select_option("Hit")
    button(burst, "Attack").click()
    button(asha.locator("#refusal"), "Ask the GM").click()
    button(gm.locator(".prompt"), "Allow").click()
    expect(gm.locator(".combatant.dead .pick")).to_have_text(["Rat 2", "Rat 5", "Rat 6"])
    expect(row(gm, "Rat 1")).to_contain_text("Prone")
    expect(burst).to_contain_text("Spent")
    gm.keyboard.press("Control+z")
    expect(gm.locator(".combatant.dead")).to_have_count(0)
    button(gm.locator(".prompt"), "Allow").click()
    expect(burst).to_contain_text("Spent")


def a_forgotten_tap(gm, asha):
    button(unfold(asha, "Flame Burst"), "Give back a use").click()
    expect(asha.locator(".power.spent")).to_have_count(0)
    button(asha, "Healing surges: one less").click()
    expect(asha.get_by_role("group", name="Healing surges: 6")).to_be_visible()
    button(asha, "End turn").click()


def shield(gm, asha):
    claw = unfold(gm.locator("#stat-block"), "Claw")
    tick(claw, "Asha")
    claw.get_by_label("Your own roll").fill("11")
    button(claw, "Attack").click()
    has_hp(gm, "Asha", 30)
    expect(asha.locator("#toast")).to_contain_text("Asha takes 10 damage.")
    defense = unfold(unfold(asha, "React to that hit"), "Raise my defense")
    defense.get_by_label("By", exact=True).fill("4")
    button(defense, "Raise my defense").click()
    has_hp(gm, "Asha", 40)
    logged(gm, "Ogre misses Asha")

    pick(gm, "Bram")
    type_in(gm, "d", "20")
    gm.keyboard.press("r")
    button(unfold(dialog(gm), "Halve the damage"), "Halve the damage").click()
    has_hp(gm, "Bram", 30)


def a_mistake_three_actions_ago(gm, asha):
    pick(gm, "Ogre")
    for amount in ("31", "1", "1", "1"):
        type_in(gm, "d", amount)
    button(gm, "Fix: Ogre takes 31 damage.").click()
    dialog(gm).get_by_label("Right amount").fill("13")
    gm.keyboard.press("Enter")
    has_hp(gm, "Ogre", 79)


def a_summons(gm, asha):
    button(gm, "Add").click()
    dialog(gm).get_by_label("Name").fill("Wolf")
    dialog(gm).get_by_label("Hit points").fill("11")
    dialog(gm).get_by_label("Side").select_option("Ally")
    dialog(gm).get_by_label("Run by").select_option("Asha’s player")
    tick(dialog(gm), "Shares its controller’s turn")
    button(dialog(gm), "Add").click()
    expect(asha.get_by_role("article", name="Wolf")).to_contain_text("11/11")
    sides = unfold(unfold(pick(gm, "Wolf"), "Manage"), "Change side or controller")
    sides.get_by_label("Side").select_option("Foe")
    sides.get_by_label("Run by").select_option("The GM")
    button(sides, "Change side or controller").click()
    expect(asha.get_by_role("article", name="Wolf")).to_have_count(0)


def a_zone_and_a_hazard(gm, asha):
    pick(gm, "Ogre")
    type_in(gm, "/", "zone")
    zone = gm.locator("#stat-block details.offer[open]")
    zone.get_by_label("Name").fill("Stench")
    zone.get_by_label("Damage", exact=True).fill("3")
    zone.get_by_label("Bram").check()
    zone.locator(".button.primary").click()
    logged(gm, "Ogre makes Stench, with Bram inside.")
    hazard = from_the_menu(gm, "Add a hazard or reminder")
    hazard.get_by_label("Name").fill("Rockfall")
    hazard.get_by_label("Initiative").fill("1")
    button(hazard, "Add a hazard or reminder").click()
    expect(row(asha, "Rockfall")).to_contain_text("Hazard")
    expect(pick(gm, "Rockfall").locator(".hp")).to_have_count(0)


def behind_the_screen(gm, asha):
    edit = unfold(unfold(pick(gm, "Ogre"), "Behind the screen"), "Edit quietly")
    edit.get_by_label("Hit points", exact=True).fill("67")
    button(edit, "Edit quietly").click()
    has_hp(gm, "Ogre", 67)
    gm.keyboard.press("n")
    has_hp(asha, "Bram", 27)
    assert "67" not in asha.locator("#log").text_content()


def no_phone(gm, asha):
    pick(gm, "Bram")
    type_in(gm, "c", "slow")
    gm.keyboard.type("nnn")
    expect(row(gm, "Bram")).to_contain_text("Roll overdue")
    button(gm.locator(".prompt"), "Nat 20").click()
    expect(row(gm, "Bram")).not_to_contain_text("Slowed")
    expect(asha.locator("#whose-turn")).to_contain_text("Rat 4’s turn")
    type_in(gm, "/", "roll themselves")
    pick(gm, "Rat 4")
    type_in(gm, "c", "slow")


def a_sleeping_phone(gm, asha):
    asha.context.set_offline(True)
    expect(asha.get_by_text("Connection lost")).to_be_visible()
    button(asha, "Healing surges: one less").click()
    expect(asha.get_by_text("Not sent yet")).to_be_visible()
    pick(gm, "Asha")
    type_in(gm, "d", "7 cold")
    for _ in range(2):
        gm.keyboard.press("n")
        settle(gm)
    expect(gm.locator("#log")).to_contain_text(re.compile("Rat 4 .*Slowed"))
    expect(gm.locator(".prompt")).to_have_count(0)
    asha.context.set_offline(False)
    expect(asha.locator(".meanwhile")).to_contain_text("Asha takes 7 cold damage.")
    expect(asha.locator("#refusal")).to_contain_text("That turn is over")
    expect(asha.get_by_role("group", name="Healing surges: 6")).to_be_visible()
    expect(asha.get_by_text("Connection lost")).to_be_hidden()
    button(asha.locator("#refusal"), "Close").click()
    button(asha, "Got it").click()


def the_boss_flees(gm, asha):
    button(unfold(unfold(pick(gm, "Ogre"), "Behind the screen"), "Flee or surrender"), "Flee or surrender").click()
    expect(row(asha, "Ogre")).to_have_count(0)
    button(from_the_menu(gm, "Bring a foe back"), "Bring a foe back").click()
    has_hp(gm, "Ogre", 67)
    type_in(gm, "/", "end the encounter")


def a_skill_challenge(gm, asha):
    challenge = from_the_menu(gm, "Start a skill challenge")
    challenge.get_by_label("DC").fill("12")
    button(challenge, "Start a skill challenge").click()
    button(from_the_menu(gm, "Call for a check"), "Call for a check").click()
    asha.locator(".prompt").get_by_label("Your own roll").fill("19")
    asha.keyboard.press("Enter")
    button(gm, "Count a failure").click()
    expect(asha.locator("#challenge")).to_contain_text("Successes 1 of 4 Failures 1 of 3")
