"""From the files that a group has to a foe's first attack."""

import json

from playwright.sync_api import expect

PARTY = "Name;Class;Level;HP;AC\r\nWren;Rogue;3;24;15\r\nBrom;Fighter;3;31;18\r\n"
FEN_TROLL = {
    "index": "fen-troll",
    "name": "Fen Troll",
    "challenge_rating": 1,
    "hit_points": 30,
    "armor_class": [{"type": "natural", "value": 13}],
    **dict.fromkeys(["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"], 12),
    "actions": [
        {
            "name": "Mud Fist",
            "desc": "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) bludgeoning damage.",
        }
    ],
}


def file(name, text):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": text.encode()}


def test_from_uploaded_files_to_a_foes_first_attack(server, laptop, assert_accessible):
    campaign = server.campaign("dnd5e")
    page = laptop("gm", campaign.page + "import/")
    troll = json.dumps(FEN_TROLL)
    files = [file("party.csv", PARTY), file("troll.json", troll), file("cut.json", troll[:60])]
    page.get_by_label("Drop files here").set_input_files(files)
    expect(page.get_by_role("alert")).to_contain_text("cut off")
    assert campaign.table()["creatures"] == {}
    assert_accessible(page)
    page.get_by_role("button", name="Import what is ticked").click()
    expect(page.get_by_text("Characters: 2 added. Creatures: 1 added.")).to_be_visible()

    page.get_by_role("link", name="Prepare an encounter").click()
    page.get_by_label("Name a new encounter").fill("Under the bridge")
    page.get_by_role("button", name="Prepare it").click()
    page.get_by_role("button", name="Add Fen Troll").click()
    expect(page.locator(".gauge-verdict")).to_contain_text("Medium 200 XP")
    page.get_by_label("How many").fill("2")
    expect(page.locator(".gauge-verdict")).to_contain_text("Deadly 400 XP")
    expect(page.get_by_label("How many")).to_be_focused()
    assert_accessible(page)
    page.get_by_role("button", name="Start").click()

    page.get_by_role("button", name="Roll initiative").first.wait_for()
    ids = {creature["name"]: key for key, creature in campaign.table()["creatures"].items()}
    campaign.begin(ids["Fen Troll 1"], ids["Fen Troll 2"], ids["Wren"], ids["Brom"])
    fist = page.locator("details.power", has_text="Mud Fist")
    fist.locator("summary").first.click()
    fist.get_by_label("Brom").check()
    fist.get_by_label("Your own roll").fill("13")
    fist.get_by_role("button", name="Attack", exact=True).click()
    expect(page.get_by_text("hits Brom").first).to_be_visible()
    assert 4 <= 31 - campaign.table()["creatures"][ids["Brom"]]["hp"] <= 11
