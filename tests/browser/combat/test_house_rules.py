"""The house rules of 5e and Pathfinder, each used from a player's phone."""

from playwright.sync_api import expect

from tests.browser.combat.scenes import button, has_hp, logged, power, unfold


def test_the_action_pool(server, phone):
    campaign = server.campaign("pf2e")
    campaign.rule("action-pool")
    character = campaign.character("Asha", "player")
    campaign.do("start_encounter")
    campaign.begin(character, campaign.foe("Ogre"))
    for _ in range(2):  # Nothing can be saved on a first turn.
        campaign.do("next_turn")
    asha = phone("player", campaign.page + "play/")
    pool = asha.get_by_role("region", name="Action pool")

    button(asha, "Save an action and end turn").click()
    expect(pool.get_by_role("group", name="Action pool: 1")).to_be_visible()
    expect(asha.locator("#whose-turn")).to_contain_text("Ogre’s turn")
    campaign.do("next_turn")
    button(pool, "Draw").click()
    expect(asha.get_by_role("group", name="Action: 4", exact=True)).to_be_visible()
    expect(pool.get_by_role("group", name="Action pool: 0")).to_be_visible()


def test_modified_actions_rare_opportunity_and_tiered_saves(server, phone, assert_accessible):
    campaign = server.campaign("dnd5e")
    for rule in ("modified-actions", "rare-opportunity", "tiered-saves"):
        campaign.rule(rule)
    sheet = {"class": "knight", "level": 3, "defenses": {"ac": 16}, "powers": [power("Sword")]}
    character = campaign.character("Asha", "player", **sheet)
    campaign.do("start_encounter")
    archer = campaign.foe("Archer")
    campaign.begin(character, archer)
    asha = phone("player", campaign.page + "play/")

    expect(asha.get_by_role("group", name="Bonus action: 2")).to_be_visible()
    # It stands before the cards of a long sheet.
    expect(asha.locator("section.panel:has(~ [id^=more-cards])").get_by_role("button", name="Stride")).to_be_visible()
    asha.get_by_role("button", name="Stride").click()
    expect(asha.get_by_role("group", name="Movement: 30 ft")).to_be_visible()
    asha.get_by_role("button", name="Defend").click()
    expect(asha.locator(".defenses summary").first).to_have_text("AC 17")
    button(unfold(asha, "Sword"), "Hit").click()
    expect(asha.get_by_role("heading", name="In reach: Archer")).to_be_visible()
    button(asha, "End turn").click()
    expect(asha.locator("#whose-turn")).to_contain_text("Archer’s turn")

    campaign.do("attack", actor=archer, target=character, kind="ranged", outcome="miss")
    opening = asha.locator(".prompt")
    expect(opening).to_contain_text("Attack of Opportunity")
    assert_accessible(asha)
    button(opening, "Hit").click()
    expect(asha.get_by_role("group", name="Reaction: 0")).to_be_visible()
    assert campaign.table()["creatures"][archer]["hp"] == 30

    for die in (1, 20):  # Half as much again for missing by 10, and then nothing at all.
        campaign.do("saving_throw", target=character, ability="dex", dc=15, damage="20", on_success="half", ask=True)
        asha.locator(".prompt").get_by_label("Your own roll").fill(str(die))
        asha.keyboard.press("Enter")
        expect(asha.locator(".prompt")).to_have_count(0)
        logged(asha, "critical")
        has_hp(asha, "Asha", 10)
