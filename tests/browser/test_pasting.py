from random import Random

from playwright.sync_api import expect

from tests.campaign.characters.importers.stat_blocks import fourth_edition

TROLL, SHEET, _ = fourth_edition(Random(1), "2010")


def test_a_pasted_stat_block_is_corrected_and_joins_the_fight_and_the_bestiary(server, laptop, assert_accessible):
    campaign = server.campaign("dnd4e")
    campaign.do("start_encounter")
    campaign.begin(campaign.character("Wren"))
    page = laptop("gm", campaign.page + "play/")
    page.locator("[data-opens=add]").first.click()
    page.get_by_role("button", name="Paste a stat block").click()
    text, read = page.get_by_label("The text, from a PDF"), page.get_by_role("region", name="What was read")
    text.fill(TROLL.replace("Reflex", "Refiex", 1))
    expect(read).to_contain_text("it has no Reflex")
    text.fill(TROLL)
    expect(read).to_contain_text("Fling Filth")
    page.keyboard.press("Escape")
    page.locator("[data-opens=add]").first.click()
    page.get_by_role("button", name="Paste a stat block").click()
    expect(text).to_have_value(TROLL)
    assert_accessible(page, "#paste")
    page.get_by_role("button", name="Keep in the bestiary").click()
    expect(read).to_contain_text("The bestiary has 1 creature")
    page.get_by_role("button", name="Add to the fight").last.click()
    expect(page.get_by_text("Fen Troll joins.").first).to_be_visible()
    assert SHEET["max_hp"] in [each["max_hp"] for each in campaign.table()["creatures"].values()]
