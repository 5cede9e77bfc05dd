"""A day's travel, a handout and a whisper."""

from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.browser.combat.scenes import button, dialog, hero, pick, settle, unfold


def write_letter(gm, campaign):
    gm.goto(campaign.page + "journal/new/?title=A letter")
    gm.locator("[name=text]").fill("Bring salt to [[Greywater]].")
    gm.get_by_role("main").get_by_role("button", name="Save").click()
    Image.new("RGB", (40, 30), "teal").save(image := BytesIO(), "PNG")
    gm.get_by_text("Add a picture").click()
    gm.locator("[type=file]").set_input_files({"name": "map.png", "mimeType": "image/png", "buffer": image.getvalue()})
    button(gm, "Upload").click()
    expect(gm.locator(".journal-picture")).to_be_visible()


def test_the_table_between_fights(server, laptop, phone, assert_accessible):
    campaign = server.campaign()
    asha_id = hero(campaign, "Asha", "player")
    campaign.do("add_effect", target=asha_id, name="Ward", rounds=1200)
    gm, asha = laptop("gm"), phone("player", campaign.page + "play/", color_scheme="dark")
    write_letter(gm, campaign)
    gm.get_by_role("link", name="Open at the table").click()
    button(gm.locator("#journal"), "Show to the table").click()
    expect(asha.locator(".handout")).to_contain_text("Bring salt to Greywater.")
    expect(asha.locator(".handout img")).to_have_js_property("naturalWidth", 40)

    gm.keyboard.press("w")
    gm.get_by_label("What they read").fill("It is forged.")
    dialog(gm).get_by_label("(Asha)").check()
    assert_accessible(gm, "dialog[open]")
    button(gm, "Send").click()
    expect(asha.locator(".whispered")).to_contain_text("It is forged.")

    gm.get_by_label("Dice to roll").fill("3d1+4")
    button(gm.locator("#game-time"), "An hour").click()
    expect(asha.locator("#running-out li")).to_have_text("Ward Asha 1 hour")
    settle(gm)
    gm.get_by_label("Dice to roll").press("Enter")
    expect(unfold(asha, "Dice").get_by_role("status")).to_contain_text("The GM rolls 3d1+4: 7.")
    assert_accessible(gm)
    unfold(asha, "Dice").locator("> summary").click()
    assert_accessible(asha)
    button(asha, "Put it away").click()
    expect(gm.locator("#showing li")).to_have_count(1)
    gm.get_by_role("button", name="Take down").click()
    expect(asha.locator(".handout")).to_have_count(0)

    button(gm, "Set…").click()
    unfold(gm, "Name the months and weekdays")
    gm.get_by_label("Months, each with its days").fill("Thaw 30")
    campaign.do("pass_time", minutes=24 * 60)
    campaign.do("set_calendar", months=[{"name": "Frost"}])
    expect(dialog(gm)).to_contain_text("It is 2 Frost 1, 09:00.")
    assert_accessible(gm, "dialog[open]")
    button(gm, "Save the calendar").click()
    expect(gm.locator("#refusal")).to_contain_text("Someone changed this to “Frost, 30”")
    button(gm, "Save the calendar").click()
    expect(asha.locator("#whose-turn")).to_contain_text("2 Thaw 1")

    pick(gm, "Asha")
    gm.keyboard.press("o")
    expect(gm.locator("#journal")).to_contain_text("Bring salt")
    campaign.do("start_encounter")
    expect(gm.locator("#journal")).to_be_hidden()
    expect(gm.locator("#stat-block")).to_be_visible()
