"""A card's form is fetched when the card is opened."""

from playwright.sync_api import expect

from tests.browser.combat.scenes import button, foes, hero, tick, unfold


def fight(server):
    campaign = server.campaign()
    asha = hero(campaign, "Asha", "player")
    campaign.do("start_encounter")
    orcs = foes(campaign, "Orc", 3)
    campaign.begin(orcs[0], asha, *orcs[1:])
    return campaign, orcs


def test_an_open_card_stays_current_and_keeps_what_was_typed(server, phone):
    campaign, orcs = fight(server)
    page = phone("player", campaign.page + "play/")
    expect(page.locator(".power form")).to_have_count(0)
    card = unfold(page, "Jab")
    expect(card).to_contain_text("It is not Asha’s turn.")
    tick(card, "Orc 3")
    roll = card.get_by_label("Your own roll").first
    roll.fill("17")

    campaign.do("remove_creature", creature=orcs[1])
    campaign.do("next_turn")
    expect(card).not_to_contain_text("It is not Asha’s turn.")
    expect(card).not_to_contain_text("Orc 2")
    expect(roll).to_have_value("17")
    expect(roll).to_be_focused()
    button(card, "Attack").click()
    expect(card).not_to_have_attribute("open", "")
    assert campaign.table()["creatures"][orcs[2]]["hp"] == 35


def test_a_card_opened_while_the_server_is_out_of_reach_fills_when_it_is_back(server, phone, console_errors):
    campaign, _ = fight(server)
    page = phone("player")
    page.route("**/fold/*", lambda route: route.abort())
    page.goto(campaign.page + "play/")
    page.get_by_text("Jab", exact=True).click()
    card = page.locator(".power[open]")
    expect(card).to_contain_text("Waiting for the server")
    page.unroute("**/fold/*")
    expect(button(card, "Attack")).to_be_visible()
    console_errors.clear()
