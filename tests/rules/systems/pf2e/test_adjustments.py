import pytest

from rules import Sheet
from rules.systems.pf2e.adjustments import adjusted


@pytest.mark.parametrize(
    ("adjustment", "level", "after"),
    [
        ("elite", -1, (1, 110)),
        ("elite", 1, (2, 110)),
        ("elite", 4, (5, 115)),
        ("elite", 19, (20, 120)),
        ("elite", 20, (21, 130)),
        ("weak", 1, (-1, 90)),
        ("weak", 3, (2, 85)),
        ("weak", 20, (19, 80)),
        ("weak", 21, (20, 70)),
    ],
)
def test_level_and_hit_points(adjustment, level, after):
    sheet = adjusted(Sheet(name="Ogre", max_hp=100, level=level), adjustment)
    assert (sheet.level, sheet.max_hp) == after


def test_numbers_move_by_two_and_limited_damage_by_four():
    club = {"name": "Club", "attack": {"bonus": 9}, "damage": [{"dice": "1d8+1"}]}
    roar = {"name": "Roar", "usage": "daily", "save": {"ability": "will", "dc": 18}, "damage": [{"dice": "3d6"}]}
    weak = adjusted(Sheet(name="Ogre", max_hp=50, level=3, defenses={"ac": 17}, powers=[club, roar]), "weak")
    club, roar = weak.powers
    assert (weak.defenses["ac"], weak.saves["will"], weak.initiative) == (15, -2, -2)
    assert (club.attack.bonus, club.damage[0].dice, roar.save.dc, roar.damage[0].dice) == (7, "1d8-1", 16, "3d6-4")


def test_a_foe_made_elite_in_a_fight_keeps_its_wounds_and_players_are_not_told(t):
    a, orc = t.character("A"), t.foe("Orc")
    t.do("damage", target=orc, amount=5)
    t.do(**t.offer(orc, "Make elite").command)
    assert (t[orc]["hp"], t[orc]["defenses"]["ac"], t.said(by=a)) == (45, 12, "")
    t.refused("adjust_creature", creature=orc, adjustment="weak")


def test_a_spell_that_takes_its_casters_numbers_goes_on_taking_them():
    ember = {"name": "Ember", "keywords": ["spell"], "slot": 1, "save": {"ability": "reflex", "dc": 0}}
    ember |= {"damage": [{"dice": "2d6"}], "scaling": {"2": ["4d6"]}}
    elite = adjusted(Sheet(name="Hag", max_hp=30, spell_dc=20, spell_attack=12, powers=[ember]), "elite")
    assert (elite.spell_dc, elite.spell_attack, elite.powers[0].save.dc) == (22, 14, 0)
    assert elite.powers[0].scaling == {"2": ["4d6+4"]}
