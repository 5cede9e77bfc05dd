"""Invented 4e powers whose dice are those of their user's weapon."""

import pytest

from rules.engine.catalogue import systems
from rules.mechanics.reader import read
from rules.sheet import Sheet
from tests.rules.mechanics.building import duel, play, wounds
from tests.rules.table import Table

MAUL = {"name": "Melee Basic Attack", "attack": {"bonus": 8}, "damage": [{"dice": "2d6+4"}]}
SLING = {"name": "Sling", "attack": {"bonus": 4, "kind": "ranged"}, "damage": [{"dice": "1d4+2"}]}
SWING = {"name": "Trick", "attack": {}, "attack_ability": "wis", "level": 1, "hit": "2dW + Wisdom modifier damage."}


def hero(*weapons, level=1, **power):
    abilities = {"str": 3, "dex": 2, "wis": 5}
    return {"level": level, "abilities": abilities, "powers": [SWING | power, *weapons]}


def dealt(sheet, *called, **fields):
    t = Table("dnd4e")
    ansa, thing = duel(t, hero=sheet, foe={"max_hp": 200, "defenses": {"ac": 20}})
    play(t, ansa, "Trick", thing, *called, **fields)
    return wounds(t, thing)


def card(fields):
    sheet = Sheet(name="Ansa", max_hp=9, **fields)
    return read(systems()["dnd4e"], sheet.powers[0], sheet).mechanics[0]


@pytest.mark.parametrize(
    ("sheet", "damage"),
    [
        (hero(SLING, MAUL), 4 + 5 + 1),
        (hero(SLING, MAUL, attack={"kind": "ranged"}), 2 + 5),
        (hero(MAUL, hit="3[W] damage."), 6 + 1),
        (hero(MAUL, level=21), 2 + 5 + 1),
        (hero(MAUL, damage=[{"dice": "1d4"}]), 1),
        (hero(MAUL, hit="1dW damage. An enemy adjacent to the target takes 3 damage."), 2 + 1),
        (hero(MAUL, hit="1dW damage.\nSecondary Attack: Wisdom vs Will\nHit: 4dW damage."), 2 + 1),
        (hero(MAUL, level=11, hit="1dW + Wisdom modifier damage.\nLevel 11: Increases to 3dW."), 6 + 5 + 1),
        (hero(MAUL, level=13, text="Higher levels: Level 13 4dW + Wisdom modifier damage."), 8 + 5 + 1),
        (hero(MAUL, level=12, text="Higher levels: Level 13 4dW + Wisdom modifier damage."), 4 + 5 + 1),
    ],
)
def test_a_power_rolls_the_weapon_that_fits(sheet, damage):
    assert dealt(sheet, "hit") == damage


@pytest.mark.parametrize(
    ("power", "least"), [({}, 10), ({"text": "Attack: Wisdom +2 vs. AC"}, 8), ({"attack": {"bonus": 15}}, 5)]
)
def test_it_has_the_weapons_bonus_with_its_own_ability_unless_one_is_typed(power, least):
    assert dealt(hero(MAUL, **power), naturals=[least]) > 0
    assert dealt(hero(MAUL, **power), naturals=[least - 1]) == 0


def test_a_power_for_either_kind_of_weapon_asks_which():
    sheet = hero(MAUL, SLING, range="Melee or Ranged weapon")
    assert (dealt(sheet, "hit"), dealt(sheet, "hit", choice="Sling")) == (10, 7)


def test_the_card_names_its_weapon_or_says_that_it_has_none():
    assert card(hero(MAUL, SLING)).weapon == "Melee Basic Attack"
    assert "no melee basic attack or weapon" in card(hero(SLING)).then[-1].text
    assert dealt(hero(SLING), "hit") == 0
