"""A board holds a card's name and line. The rest is drawn when the card is opened."""

import re
from html import unescape

from campaign.homebrew.services import add_own_rule
from rules.core.cards import attack_cards
from rules.workshop.checking import read_rule
from tests import giants
from tests.campaign.play.playing import Playing


def opened(client, page, title):
    """What the page fetches for the fold that has this title."""
    address = re.search(r'data-folds="(.*?)"', page)[1]
    query = re.search(rf'data-palette="{title}[":].*?data-body="(.*?)"', page, re.DOTALL)[1]
    return client.get(f"{address}&{unescape(query)}").text


def test_a_closed_card_has_its_line_and_an_open_one_its_form(fight, as_player):
    page = as_player.get(fight.address).text
    card = re.search(r'<details id="\w+" class="power .*?</details>', page, re.DOTALL)[0]
    assert "+0 vs AC, 5" in card and "<form" not in card
    body = opened(as_player, page, "Jab")
    assert "<form" in body and "Ogre" in body and "Lurker" not in body
    fight.do("next_turn")
    assert "It is not Asha’s turn." in opened(as_player, page, "Jab")


def test_a_folded_form_that_lists_creatures_is_drawn_when_it_is_opened(fight, as_player):
    page = as_player.get(fight.address).text
    assert 'name="text:versus"' not in page
    form = opened(as_player, page, "Other attack")
    assert form.count("<form") == 1 and 'name="text:versus"' in form and "Ogre" in form


def test_odds_are_worked_out_only_for_an_open_card(fight, as_gm, monkeypatch):
    judged, judge = [], attack_cards.judge
    monkeypatch.setattr(attack_cards, "judge", lambda *roll: judged.append(roll) or judge(*roll))
    page = as_gm.get(fight.address).text
    assert not judged
    assert "Hit <b>" in opened(as_gm, page, "Jab") and judged


def test_another_creature_s_folds_are_as_empty_as_those_of_one_that_has_gone(fight, as_player, as_gm):
    def fold(client, creature, **asked):
        reply = client.get(f"{fight.address}fold/", {"creature": creature, **asked})
        assert reply.status_code == 200
        return reply.text

    hag = fight.do("add_creature", sheet={"name": "Hag", "max_hp": 9, "powers": [{"name": "Hex"}]}).result["id"]
    assert fold(as_gm, hag, card="Hex")
    assert [fold(as_player, each, card="Hex") for each in (hag, fight.lurker, "gone", fight.asha)] == [""] * 4
    assert fold(as_player, fight.asha, panel="gone") == fold(as_player, fight.asha, panel="actions") == ""


def test_a_phone_s_page_stays_small_at_every_limit(campaign, gm, player, as_player):
    t = Playing(campaign, gm)
    t.character(player=player, **giants.long_sheet("Ada"))
    for number in range(50):
        t.rule(add_own_rule(campaign, read_rule(giants.small_rule(number))).rule_id)
    t.do("start_encounter")
    for count in giants.GROUPS_OF_FOES:
        t.do("add_creature", sheet={"name": "Raider", "max_hp": 9}, count=count)
    page = as_player.get(f"/c/{campaign.pk}/play/")
    assert "Power 399" in page.text and "Raider 199" in page.text
    assert len(page.content) < 500_000
