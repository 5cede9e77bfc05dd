"""A player builds a stunt on a phone while waiting, and fires it on their turn."""

import re

from playwright.sync_api import expect

PASTED = """Cinder Fan Wizard Attack 1
Sparks fly from your sleeves.
Encounter ✦ Arcane, Fire, Implement
Standard Action Close blast 3
Target: Each creature in blast
Attack: Intelligence vs. Reflex
Hit: 2d6 + Intelligence modifier fire damage, and you push the target a
number of squares equal to your Wisdom modifier."""
LIBRARY = """
from campaign.characters.library import add_power
from campaign.models import Campaign
from rules import Power
for name, cls in (("Gloom Dart", "Warlock"), ("Kettle Smash", "Fighter"), ("Alley Trip", "Rogue")):
    fields = dict(name=name, level=1, usage="encounter", keywords=["weapon"], attack=dict(), hit="2[W] damage.")
    add_power(Campaign.objects.get(pk={id!r}), Power.model_validate(fields | {{"class": cls}}))
"""


def fight(server):
    campaign = server.campaign("dnd4e")
    jarvin = campaign.character("Jarvin", player="player", level=3, **{"class": "fighter"})
    campaign.rule("improvised-action")
    campaign.do("start_encounter")
    orc = campaign.foe("Orc", max_hp=100, defenses={"reflex": 12})
    campaign.begin(orc, jarvin)
    return campaign, orc


def test_a_pasted_power_is_kept_as_a_draft_and_fired(server, phone, assert_accessible):
    campaign, orc = fight(server)
    page = phone("player", campaign.page + "play/")
    page.get_by_text("Build a stunt").click()
    page.get_by_label("The power’s text").fill(PASTED)
    page.get_by_role("button", name="Make the card").click()
    card = page.get_by_role("region", name="The card for Cinder Fan")
    expect(card).to_contain_text("-2 vs Reflex, 2d6+1 fire")
    expect(card).to_contain_text("you push the target 1 square.")
    expect(card).to_contain_text("It is not Jarvin’s turn.")
    assert_accessible(page)
    card.get_by_role("button", name="Keep as a draft").click()
    expect(card.get_by_role("button", name="Discard the draft")).to_be_visible()

    campaign.do("next_turn")
    expect(card).not_to_contain_text("It is not Jarvin’s turn.")
    draft = page.locator("form", has_text="Improvise Cinder Fan")
    draft.get_by_label("Orc").check()
    draft.get_by_label("Your own roll").fill("20")
    draft.get_by_role("button", name="Improvise Cinder Fan").click()
    expect(card).to_contain_text("already improvised Cinder Fan at level 3")
    page.get_by_role("radio", name="Drafts").check()
    expect(page.get_by_role("list", name="Improvised before")).to_contain_text("Cinder Fan, at level 3")
    assert campaign.table()["creatures"][orc]["hp"] == 87


def test_a_library_power_is_found_corrected_and_fired_from_its_card(server, phone, assert_accessible):
    campaign, orc = fight(server)
    server.python(LIBRARY.format(id=campaign.id))
    campaign.do("next_turn")
    page = phone("player", campaign.page + "play/")
    page.get_by_text("Build a stunt").click()
    page.get_by_role("radio", name="Library").check()
    found = page.locator("[name=library]")
    expect(found).to_contain_text(["Kettle Smash", "Alley Trip", "Gloom Dart"])
    page.get_by_role("combobox", name="Role").select_option("defender")
    expect(found).to_have_count(1)
    found.click()
    card = page.get_by_role("region", name="The card for Kettle Smash")
    expect(card).to_contain_text("+6 vs AC, 2d8")
    page.get_by_text("Correct the power").click()
    page.get_by_role("textbox", name="Hit").fill("3[W] + Strength modifier damage.")
    expect(card).to_contain_text("3d8+1 damage.")
    assert_accessible(page)
    card.get_by_label("Orc").check()
    card.get_by_role("button", name="Nat 20").click()
    expect(page.get_by_role("button", name="Undo")).to_have_accessible_name(re.compile("improvise Kettle Smash"))
    assert campaign.table()["creatures"][orc]["hp"] == 75
