"""Cards on a phone: few taps, and the main button in view."""

from playwright.sync_api import expect

from tests.browser.combat.scenes import button, foes, hero, power, settle, tick, unfold
from tests.rules.mechanics.building import block, damage, trait
from tests.rules.mechanics.building import power as taught

BACKSTAB = trait("Backstab", block("extra", only_if=[block("edge")], prices=["once_per"], damage=damage(3)))
WRATH = trait("Wrath", block("extra", prices=["slot"], damage=damage("10 * slot")))
BLAST = taught(
    "Blast",
    block("save", ability="dex", dc=12, damage=damage("2 * slot"), failure=[block("effect", condition="prone")]),
    block("remind", text="Loose things scatter."),
    card={"aim": "area"},
    slot=1,
)


def fight(server, phone, count=2, **sheet):
    campaign = server.campaign("dnd5e")
    asha = hero(campaign, "Asha", "player", spell_slots={"1": 2, "2": 1}, attacks=3, **sheet)
    campaign.do("start_encounter")
    orcs = foes(campaign, "Orc", count)
    campaign.begin(asha, *orcs)
    return campaign, asha, orcs, phone("player", campaign.page + "play/")


def test_extras_tick_themselves_or_follow_the_hit_and_a_rider_is_taught(server, phone, assert_accessible):
    campaign, _, (orc, _), page = fight(server, phone, traits=[BACKSTAB, WRATH])
    card = unfold(page, "Jab")
    tick(card, "Orc 1")
    expect(card.get_by_label("Backstab +3")).not_to_be_checked()
    tick(card, "Advantage")
    expect(card.get_by_label("Backstab +3")).to_be_checked()
    expect(card.get_by_role("group", name="Slot")).to_be_hidden()
    card.get_by_text("Damage, conditions and misses").click()
    card.get_by_label("On a hit").fill("poisoned")
    assert_accessible(page)
    button(card, "Hit").click()

    tick(page.locator(".follow-ups"), "2")
    button(page, "Add Wrath +10").click()
    settle(page)
    assert campaign.table()["creatures"][orc]["hp"] == 40 - 5 - 3 - 20
    page.get_by_role("button", name="Always do this").click()
    expect(card.locator("> summary")).to_contain_text("+5 vs AC, 5, poisoned")


def test_a_burst_on_many_keeps_its_button_in_view_and_starts_at_the_lowest_slot(server, phone):
    campaign, asha, orcs, page = fight(server, phone, count=20, powers=[BLAST])
    card = unfold(page, "Blast")
    expect(card.locator(".applies")).to_contain_text("Loose things scatter.")
    expect(card.get_by_text("Failure 2 damage, prone.")).to_be_visible()
    tick(card, "Orc 1", "Orc 2")
    main = button(card, "Force the save").bounding_box()
    assert main["y"] > 0 and main["y"] + main["height"] <= page.locator("#thumb-bar").bounding_box()["y"]
    expect(card.get_by_label("1", exact=True)).to_be_checked()
    tick(card, "2")
    expect(card.get_by_text("Failure 4 damage, prone.")).to_be_visible()
    button(card, "They fail").click()
    expect(page.locator("#toast")).to_contain_text("Loose things scatter.")
    creatures = campaign.table()["creatures"]
    assert [(creatures[each]["hp"], creatures[each]["conditions"]) for each in orcs[:2]] == [(36, {"prone": 1})] * 2
    assert creatures[asha]["resources"]["slots_2"] == 0


def test_a_long_sheet_has_a_search_stars_and_a_potion_in_one_tap(server, phone):
    powers = [power("Jab"), *({"name": f"Charm {number}", "slot": 1} for number in range(20))]
    campaign, asha, _, page = fight(server, phone, powers=powers)
    campaign.do("gain_treasure", holder=asha, items={"Potion of Healing": 1})
    search, shown = page.get_by_label("Find a card"), page.locator(".power:visible > summary b")
    search.fill("charm 17")
    expect(shown).to_have_text(["Charm 17"])
    button(unfold(page, "Charm 17"), "Star").click()
    expect(page.get_by_role("heading", name="At hand")).to_be_visible()
    search.fill("")
    expect(shown.first).to_have_text("Charm 17 Starred")
    search.fill("potion")
    button(page, "Use Potion of Healing on yourself").click()
    expect(shown).to_have_count(0)
    assert campaign.table()["creatures"][asha]["actions"]["action"] == 0
