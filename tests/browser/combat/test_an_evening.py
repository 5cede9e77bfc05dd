"""A 4e evening with a GM and two phones, in which one character plays by the recharge rule."""

from playwright.sync_api import expect

from tests.browser.combat.scenes import button, dialog, has_hp, hero, logged, pick, row, tick, type_in, unfold


def go(page, place):
    page.get_by_role("link", name=place, exact=True).first.click()
    page.wait_for_load_state()


def join(phone, link, character, name):
    page = phone(path=link)
    page.get_by_label(character).check()
    page.get_by_label("Your own name").fill(name)
    button(page, "Join").click()
    page.wait_for_url("**/play/")
    return page


def roll(place, die, label):
    place.get_by_label("Your own roll").first.fill(str(die))
    button(place, label).click()


def test_from_the_invitation_to_the_ledger(server, laptop, phone):
    campaign = server.campaign()
    hero(campaign, "Asha")
    hero(campaign, "Bram")
    gm = laptop("gm", campaign.page)
    go(gm, "Invite players")
    link = gm.get_by_label("Invitation link", exact=True).input_value()
    asha, bram = join(phone, link, "Asha", "Ada"), join(phone, link, "Bram", "Ben")

    go(gm, "Campaign")
    go(gm, "GM admin")
    gm.get_by_role("button", name="Use it: Acheron Power Recharge").click()
    expect(gm.get_by_label("Acheron Power Recharge applies to")).to_be_focused()
    gm.get_by_role("switch", name="Acheron Power Recharge for Bram").click()
    recharge = asha.get_by_role("region", name="Power recharge")
    expect(recharge.get_by_role("group", name="Recharge points: 0")).to_be_visible()

    go(gm, "Table")
    button(gm.locator("#next-steps"), "Start session 1").click()
    expect(recharge.get_by_role("group", name="Recharge points: 1")).to_be_visible()
    expect(recharge.locator("[data-shown]").first).to_have_text("Encounter power 30%And a surge 5%Daily power 0%")
    expect(bram.locator("#whose-turn")).to_contain_text("Session 1")
    expect(bram.get_by_role("region", name="Power recharge")).to_have_count(0)

    button(gm.locator("#next-steps"), "Start an encounter").click()
    type_in(gm, "a", "Ogre\t30")
    roll(asha, 20, "Roll initiative")
    roll(bram, 19, "Roll initiative")
    expect(row(gm, "Bram").locator(".initiative")).to_contain_text("19")
    type_in(gm, "i", "\n\n3")
    gm.keyboard.press("Escape")
    gm.keyboard.press("n")

    expect(asha.locator("#whose-turn")).to_contain_text("Your turn")
    expect(bram.locator("#whose-turn")).to_contain_text("You are next")
    burst = unfold(asha, "Flame Burst")
    roll(burst, 15, "Attack")
    has_hp(gm, "Ogre", 22)
    expect(burst).to_contain_text("Spent")
    button(asha, "End turn").click()
    button(bram, "End turn").click()

    expect(row(gm, "Ogre")).to_have_attribute("aria-current", "true")
    pick(gm, "Bram")
    type_in(gm, "d", "41")
    for screen in (gm, asha, bram):
        expect(screen.locator("#moment")).to_contain_text("Heroic moment! Bram is the first to fall.")
    expect(recharge).to_contain_text("Heroic bonus +5")

    roll(recharge, 10, "Roll")
    reward = asha.get_by_role("button", name="Regain Flame Burst")
    expect(reward).to_be_in_viewport()
    reward.click()
    expect(burst).not_to_contain_text("Spent")

    button(asha, "Heal").click()
    dialog(asha).get_by_label("Amount").fill("6")
    tick(dialog(asha), "Bram")
    button(dialog(asha), "Heal").click()
    has_hp(gm, "Bram", 6)
    pick(gm, "Ogre")
    type_in(gm, "d", "22")
    button(gm.locator("#at-hand"), "End the encounter").click()
    button(gm.locator("#next-steps"), "Extended rest").click()
    logged(gm, "Extended rest for the party.")
    expect(bram.get_by_role("article", name="Bram")).to_contain_text("40/40")

    asha.goto(campaign.page)
    go(asha, "Ledgers")
    go(asha, "Recharge points")
    lines = asha.get_by_role("region", name="Every change").locator("tbody tr")
    expect(lines.locator("th")).to_have_text(["Asha"] * 4)
    expect(lines.locator("td:nth-of-type(1)")).to_have_text(["0", "+1", "-1", "+1"])
    expect(lines.locator("td:nth-of-type(2)")).to_have_text(["1", "1", "0", "1"])
