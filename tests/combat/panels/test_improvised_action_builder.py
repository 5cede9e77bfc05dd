import re
from types import SimpleNamespace

import pytest

from campaign.characters.library import add_power
from campaign.characters.models import Character
from campaign.houserules.services import save_setting
from campaign.models import Membership
from campaign.play.services import perform
from rules import Power
from rules.optional.improvised_action import rule

SMASH = {"name": "Kettle Smash", "usage": "encounter", "level": 1, "attack": {}, "keywords": ["weapon"]}
SMASH |= {"class": "Fighter", "hit": "2[W] + Strength modifier damage."}


@pytest.fixture
def seat(campaign, gm, player):
    """Asha is the player's. Brom, who is not, has a power to borrow."""
    member = Membership.objects.get(campaign=campaign, user=player)
    sheet = {"name": "Asha", "max_hp": 40, "level": 4, "class": "Rogue"}
    asha = Character.objects.create(campaign=campaign, name="Asha", sheet=sheet, player=member).creature_id
    sheet = {"name": "Brom", "max_hp": 40, "powers": [SMASH]}
    brom = Character.objects.create(campaign=campaign, name="Brom", sheet=sheet).creature_id
    save_setting(campaign, rule, rule.read_setting({"applies_to": "party"}))
    perform(campaign, gm, {"type": "start_encounter"})
    perform(campaign, gm, {"type": "add_creature", "sheet": {"name": "Ogre", "max_hp": 50, "defenses": {"ac": 17}}})

    def at(page, actor=asha):
        return f"/c/{campaign.pk}/play/rules/improvised-action/{page}?actor={actor}"

    return SimpleNamespace(at=at, brom=brom, smash={"sheet": f"{brom} Kettle Smash"})


def test_a_power_from_another_sheet_shows_every_penalty(seat, as_player):
    card = as_player.post(seat.at("pick/"), seat.smash).text
    assert all(words in card for words in ("+3 vs AC, 2d8+2", "Another class", "Another role"))
    assert "Another power source" not in card


def test_only_the_gm_gets_a_foes_odds_and_the_weapon_die(seat, as_player, as_gm):
    for client, is_gm in ((as_player, False), (as_gm, True)):
        card = client.post(seat.at("pick/"), seat.smash).text
        assert ("Hit <b>35%</b>" in card, 'name="weapon_die"' in card, "Chance to hit" not in card) == (is_gm,) * 3


def test_a_player_builds_only_for_their_own_character(seat, as_player):
    assert as_player.post(seat.at("pick/", seat.brom), seat.smash).status_code == 403


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("", ["Alley Trip", "Kettle Smash", "Gloom Dart"]),
        ("&class_name=fighter", ["Kettle Smash"]),
        ("&min_level=2", ["Gloom Dart"]),
        ("&power_source=martial", ["Alley Trip", "Kettle Smash"]),
        ("&role=striker", ["Alley Trip", "Gloom Dart"]),
        ("&keyword=implement", ["Gloom Dart"]),
    ],
)
def test_the_library_is_filtered_and_sorted_by_attack_bonus(seat, campaign, as_player, query, names):
    dart = {"name": "Gloom Dart", "class": "Warlock", "level": 3, "keywords": ["implement"]}
    for changes in ({}, dart, {"name": "Alley Trip", "class": "Rogue"}, {"name": "Big Day", "usage": "daily"}):
        add_power(campaign, Power.model_validate(SMASH | changes))
    assert re.findall(r"<span>([\w ]+) <small>", as_player.get(seat.at("library/") + query).text) == names
