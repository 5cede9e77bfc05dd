import re
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect


def press(place, name):
    place.get_by_role("button", name=name, exact=True).click()


def go(page, name):
    page.get_by_role("navigation", name="The books").get_by_role("link", name=name).click()


def drawer(page, whose, title):
    page.get_by_role("region", name=whose).locator("summary", has_text=title).click()
    return page.locator("details[open]")


def fight(campaign, foe, **sheet):
    campaign.do("damage", target=campaign.foe(foe, **sheet), amount=99)
    campaign.do("end_encounter")


def test_two_sessions_with_the_bookkeeping_between_them(server, laptop, phone, assert_accessible):
    campaign = server.campaign("dnd4e")
    campaign.rule("power-recharge")
    jarvin = campaign.character("Jarvin", player="player", surges=9)
    campaign.character("Mira")
    campaign.character("Odo")
    gm, player = laptop("gm", campaign.page), phone("player", campaign.page)

    gm.get_by_role("group", name="Who is absent?").get_by_label("Odo").check()
    press(gm, "Start session 1")
    expect(gm.get_by_text("Recharge points +1 for Jarvin (now 1) and Mira (now 1).")).to_be_visible()
    campaign.do("start_encounter")
    campaign.foe("Unseen spy", hidden=True)
    campaign.do("damage", target=jarvin, amount=25)
    fight(campaign, "Ogre", level=8, rank="elite")

    gm.get_by_role("link", name="End the session").click()
    expect(gm.get_by_label("Encounter 1: XP for each")).to_have_value("350")
    gm.get_by_label("Coins", exact=True).fill("90 gp")
    gm.get_by_label("Split the coins").check()
    gm.get_by_role("group", name="Award a recharge point").get_by_label("Jarvin").check()
    gm.get_by_label("Short rest").check()
    gm.get_by_label("Date and time").fill("2099-07-03T19:30")
    gm.get_by_label("Time zone").select_option("America/New_York")
    assert_accessible(gm)
    press(gm, "End session 1")
    recap = gm.get_by_label("Recap", exact=True)
    recap.fill(recap.input_value() + "\n\nThe bridge is **ours**.")
    press(gm, "Publish")
    expect(gm.get_by_text("The recap is published.")).to_be_visible()

    player.reload()
    expect(player.locator(".prose")).to_contain_text("The party fought Ogre.")
    expect(player.locator("main")).not_to_contain_text("spy")
    with player.expect_download() as calendar:
        player.get_by_role("link", name="Add to my calendar").click()
    assert "DTSTART:20990703T233000Z" in Path(calendar.value.path()).read_text()

    go(player, "Party")
    press(drawer(player, "Jarvin", "Resting"), "Spend a surge")
    expect(player.get_by_role("region", name="Jarvin")).to_contain_text("25 of 40 HP")
    correction = drawer(player, "Jarvin", "Correct")
    correction.get_by_label("What").select_option("surges")
    correction.get_by_label("Amount").fill("20")
    correction.get_by_label("Reason").fill("A night in the swamp")
    press(correction, "Correct")
    expect(player.get_by_role("alert")).to_be_in_viewport()
    assert_accessible(player)
    correction.get_by_label("Amount").fill("6")
    press(correction, "Correct")
    expect(player.get_by_role("region", name="Jarvin")).to_contain_text("6 of 9")
    press(player, "Undo")
    expect(player.get_by_role("region", name="Jarvin")).to_contain_text("8 of 9")

    go(player, "Treasure")
    spending = drawer(player, "Jarvin", "Spend")
    spending.get_by_label("Coins").fill("5 sp")
    press(spending, "Spend")
    expect(player.get_by_role("region", name="Jarvin")).to_contain_text("44 gp, 5 sp")

    go(gm, "Overview")
    press(gm, "Start session 2")
    expect(gm.locator(".prose")).to_contain_text("The bridge is ours.")
    campaign.do("start_encounter")
    fight(campaign, "Troll", level=9, rank="solo")
    gm.get_by_role("link", name="End the session").click()
    gm.get_by_label("Extended rest").check()
    press(gm, "End session 2")
    expect(gm.get_by_role("heading", name="Recap of session 2")).to_be_visible()

    go(player, "Party")
    expect(player.get_by_role("region", name="Jarvin")).to_contain_text("1,016 of 1,000")
    levelling = drawer(player, "Jarvin", "Level up")
    levelling.get_by_label("New maximum hit points").fill("46")
    press(levelling, "Go up to level 2")
    expect(player.get_by_role("region", name="Jarvin")).to_contain_text("46 of 46 HP")
    go(player, "Ledgers")
    player.get_by_role("link", name="Recharge points").click()
    expect(player.get_by_role("img", name="Recharge points over time")).to_be_visible()
    expect(player.get_by_role("row", name="Session 1 Jarvin")).to_have_text(re.compile(r"0\s*3\s*0\s*3\s*$"))
    assert_accessible(player)


def test_the_gm_and_a_player_keep_the_journal(server, laptop, phone, assert_accessible, tmp_path):
    campaign = server.campaign("dnd4e")
    campaign.character("Jarvin", player="player")
    gm = laptop("gm", campaign.page + "journal/new/")
    gm.get_by_label("Title").fill("Brann")
    gm.get_by_label("Kind").select_option("npc")
    gm.get_by_label("Who can read it").select_option("everyone")
    gm.get_by_label("Text").fill("The smith of [[Millbrook]].")
    gm.get_by_label("GM-only part").fill("A vampire.")
    press(gm, "Save")
    Image.new("RGB", (900, 600), "teal").save(tmp_path / "brann.png")
    gm.get_by_text("Add a picture").click()
    gm.get_by_label("Picture", exact=True).set_input_files(tmp_path / "brann.png")
    press(gm, "Upload")
    expect(gm.get_by_role("img", name="Brann")).to_have_js_property("naturalWidth", 900)

    player = phone("player", gm.url)
    expect(player.locator("main")).not_to_contain_text("vampire")
    assert_accessible(player)
    player.get_by_role("link", name="Millbrook").click()
    player.get_by_label("Text").fill("A village.")
    press(player, "Save")
    expect(player.locator(".backlinks")).to_have_text("Brann")

    gm.get_by_role("link", name="Add a stat block").click()
    gm.get_by_role("link", name="Type the numbers").click()
    press(gm, "Save")
    press(gm, "Start a fight")
    expect(gm.get_by_text("An encounter begins. Brann joins.")).to_be_visible()
