"""A GM writes a rule, tries it, and gives it to one character, whose player uses it from a phone."""

from playwright.sync_api import expect


def add(page, button, part, name=None):
    """A new part takes the focus, with its stand-in name selected."""
    page.get_by_role("button", name=button, exact=True).press("Enter")
    expect(page.get_by_role("group", name=part, exact=True).locator(":focus")).to_be_visible()
    if name:
        page.keyboard.type(name)


def write_the_rule(gm):
    gm.get_by_role("link", name="Write a rule").click()
    gm.get_by_label("Name of the rule").fill("True grit")
    add(gm, "A counter", "Counter 1", "Grit")
    gm.get_by_role("button", name="Add a part").click()
    add(gm, "When something happens…", "Trigger 1")
    gm.get_by_label("Trigger 1, when").select_option(label="an encounter starts")
    add(gm, "Gain points", "Trigger 1, outcome 1")
    gm.get_by_label("Trigger 1, outcome 1, amount").fill("plenty")
    expect(gm.get_by_role("link", name="Trigger 1, outcome 1, amount: “plenty” cannot")).to_be_visible()
    gm.get_by_label("Trigger 1, outcome 1, amount").fill("2")
    add(gm, "Add a button", "Button 1", "Dig deep")
    add(gm, "Healing", "Button 1, outcome 1")
    gm.get_by_label("Button 1, outcome 1, amount").fill("their level")
    gm.get_by_role("button", name="Counter 1: remove").click()
    expect(gm.get_by_role("link", name="Trigger 1, outcome 1, counter: This is needed")).to_be_visible()
    gm.get_by_role("button", name="Put it back").click()
    expect(gm.get_by_label("Counter 1, name")).to_have_value("Grit")


def test_a_rule_is_written_given_to_one_character_and_used_from_a_phone(server, laptop, phone, assert_accessible):
    campaign = server.campaign("dnd5e")
    ann, bob = campaign.character("Ann", player="player", level=7), campaign.character("Bob")
    player, gm = phone("player", campaign.page + "play/"), laptop("gm", campaign.page + "workshop/")
    write_the_rule(gm)

    preview = gm.get_by_role("region", name="The player’s phone")
    gm.get_by_role("button", name="Start fight").click()
    gm.get_by_text("More moves").click()
    gm.get_by_role("group", name="Hero", exact=True).get_by_role("button", name="Is bloodied").click()
    preview.get_by_role("button", name="Dig deep").click()
    expect(preview).to_contain_text("24/40")
    expect(preview.get_by_role("group", name="Grit: 1")).to_be_visible()
    assert_accessible(gm)
    gm.get_by_role("button", name="Save the rule").click()

    gm.get_by_role("switch", name="True grit for Ann").click()
    panel = player.get_by_role("region", name="True grit: Ann")
    expect(panel).to_contain_text("Ann has too little Grit.")
    assert_accessible(gm)
    campaign.do("start_encounter")
    campaign.do("damage", target=ann, amount=10)
    expect(panel.get_by_role("group", name="Grit: 2")).to_be_visible()
    panel.get_by_role("button", name="Dig deep").tap()
    expect(panel.get_by_role("group", name="Grit: 1")).to_be_visible()
    creatures = campaign.table()["creatures"]
    assert (creatures[ann]["hp"], creatures[ann]["resources"]["x-true-grit:grit"]) == (37, 1)
    assert "x-true-grit:grit" not in creatures[bob]["resources"]

    gm.get_by_text("True grit", exact=True).first.click()
    gm.get_by_role("link", name="What is it doing to my game? True grit").click()
    expect(gm.get_by_role("region", name="What came of it")).to_contain_text("Hit points healed7")
    assert_accessible(gm)
    gm.goto(campaign.page + "workshop/x-true-grit/edit/")
    gm.get_by_label("Counter 1, name").fill("Nerve")
    gm.get_by_role("button", name="Save the rule").click()
    expect(panel.get_by_role("group", name="Nerve: 1")).to_be_visible()
