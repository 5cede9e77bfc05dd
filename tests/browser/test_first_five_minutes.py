import re

from playwright.sync_api import expect


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_from_the_printed_link_to_a_player_at_the_table(server, laptop, phone, assert_accessible):
    gm = laptop(path=re.search(r"/link/\S+", server.output)[0], timezone_id="Europe/Oslo")
    assert_accessible(gm)
    gm.get_by_label("Username").fill("Gwen")
    gm.get_by_label("New password").fill("owlbear-omelette")
    gm.get_by_label("The same again").fill("owlbear-omelette")
    press(gm, "Create account")
    gm.get_by_label("Campaign name").fill("The Salt Road")
    gm.get_by_role("radio").first.check()
    assert_accessible(gm)
    press(gm, "Create campaign")
    gm.wait_for_url("**/c/*/")
    campaign_id = gm.url.split("/")[-2]
    server.api("POST", f"campaigns/{campaign_id}/characters/", {"name": "Brannoc", "max_hp": 30}, user="Gwen")

    gm.goto(f"/c/{campaign_id}/members/settings/")
    expect(gm.get_by_label("Time zone")).to_have_value("Europe/Oslo")
    assert_accessible(gm)
    press(gm, "Menu")
    gm.get_by_role("link", name="Invite players").click()
    expect(gm.get_by_text("--host 0.0.0.0")).to_be_visible()
    link = gm.get_by_label("Invitation link", exact=True).input_value()

    old_phone = phone(path=link)
    assert_accessible(old_phone)
    old_phone.get_by_label("Brannoc").check()
    old_phone.get_by_label("Your own name").fill("Ada")
    press(old_phone, "Join")
    old_phone.wait_for_url("**/play/")
    expect(gm.get_by_role("listitem").filter(has_text="Brannoc")).to_contain_text("Connected")

    new_phone = phone(path=link)
    press(new_phone, "I am Ada")
    expect(gm.get_by_text("Someone asks to come back")).to_contain_text(new_phone.locator(".check-number").inner_text())
    assert_accessible(gm)
    old_phone.close()
    press(gm, "Let Ada back in")
    new_phone.wait_for_url("**/play/")
    expect(new_phone.locator("main")).to_contain_text("Brannoc")


def test_removing_a_player_ends_their_stream(server, laptop, assert_accessible):
    campaign = server.campaign()
    campaign.character("Brannoc", player="player")
    gm = laptop("gm", campaign.page + "members/")
    gm.locator("summary", has_text="Change player").click()
    assert_accessible(gm)
    stream = f"/api/v1/campaigns/{campaign.id}/stream/"
    with server.http.stream("GET", stream, headers=server.headers("player")) as reply:
        press(gm, "Remove player")
        expect(gm.get_by_role("status")).to_contain_text("Removed")
        campaign.character("Secret newcomer")
        assert b"Secret newcomer" not in reply.read()
