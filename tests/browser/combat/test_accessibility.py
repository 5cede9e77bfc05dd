"""A full table on all three screens: it fits, and axe finds nothing in either theme."""

from playwright.sync_api import expect

from tests.browser.combat.scenes import button, dialog, foes, hero, unfold


def full_table(server):
    campaign = server.campaign()
    party = [hero(campaign, "Asha", "player"), *(hero(campaign, name) for name in ("Bram", "Cole", "Dara", "Edda"))]
    campaign.rule("power-recharge")
    campaign.do("start_session")
    campaign.do("start_encounter")
    goblins = foes(campaign, "Goblin Skirmisher", 7)
    campaign.begin(*party, *goblins)
    campaign.do("add_effect", targets=party + goblins, condition="slowed", until="save_ends")
    campaign.do("call_check", creatures=party[:1], skill="stealth")
    campaign.do("damage", targets=[party[0], *goblins], amount=25)
    return campaign


def test_twelve_creatures_fit_and_every_screen_is_accessible(server, laptop, phone, assert_accessible):
    def check(page, within=None):
        page.emulate_media(color_scheme="dark")
        assert_accessible(page, within)
        page.emulate_media(color_scheme="light")  # The themes differ in nothing but colour.
        assert_accessible(page, within, only=["color-contrast"])

    campaign = full_table(server)
    gm = laptop("gm", campaign.page + "play/")
    expect(gm.locator(".combatant").nth(11)).to_be_in_viewport(ratio=1)
    assert gm.evaluate("document.documentElement.scrollHeight") == 768
    unfold(gm, "Flame Burst")
    check(gm)
    gm.keyboard.press("Shift+J")
    for key in "dhcaimr/?":
        gm.keyboard.press(key)
        expect(dialog(gm)).to_be_visible()
        check(gm, "dialog[open]")
        button(dialog(gm), "Close").click()
    gm.get_by_role("button", name="Fix:").first.click()
    expect(dialog(gm)).to_be_visible()
    check(gm, "dialog[open]")

    display = laptop(None, gm.locator("[data-palette='Open the shared display']").get_attribute("href"))
    expect(display.locator("#order > li").nth(11)).to_be_in_viewport(ratio=1)
    check(display)

    asha = phone("player", campaign.page + "play/")
    expect(button(asha, "End turn")).to_be_in_viewport(ratio=1)
    unfold(asha, "Flame Burst")
    check(asha)
    for pane in ("Order", "Log"):
        unfold(asha, pane)
        check(asha, "#thumb-bar")
    asha.locator("#to-urgent").click()
    expect(asha.locator(".prompt")).to_be_in_viewport(ratio=1)
    button(asha, "Condition").click()
    check(asha, "dialog[open]")
