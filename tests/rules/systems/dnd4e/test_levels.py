import pytest

from rules import Sheet
from rules.systems.dnd4e.levels import at_level

HIT = "1d10 + 5 damage plus 1d6 fire damage, and ongoing 5 fire damage. Secondary attack: +8 vs. Will; 2d6 damage."
FIST = {"name": "Fist", "attack": {"bonus": 10}, "damage": [{"dice": "1d10+5"}, {"dice": "1d6"}], "hit": HIT}


def troll(**changes):
    numbers = {"level": 5, "max_hp": 100, "role": "brute", "initiative": 3, "defenses": {"ac": 17}, "xp": 200}
    return Sheet(name="Troll", powers=[FIST], **numbers | changes)


def test_its_numbers_and_its_text_follow_the_level():
    raised = at_level(troll(), 9)
    assert (raised.defenses["ac"], raised.initiative, raised.xp) == (21, 5, None)
    [fist] = raised.powers
    assert (fist.attack.bonus, [part.dice for part in fist.damage]) == (14, ["1d10+7", "1d6"])
    assert fist.hit == HIT.replace("1d10 + 5", "1d10+7").replace("+8", "+12").replace("2d6", "2d6+2")


@pytest.mark.parametrize(
    ("role", "rank", "hp"),
    [("brute", "standard", 80), ("Lurker", "elite", 76), ("soldier (leader)", "solo", 36), ("brute", "minion", 100)],
)
def test_hit_points_go_by_role_and_rank(role, rank, hp):
    assert at_level(troll(role=role, rank=rank), 3).max_hp == hp


def test_in_a_fight_it_keeps_its_wounds_and_players_are_not_told(dnd4e):
    t = dnd4e
    hero, orc = t.character("A"), t.foe("Orc", role="brute", level=3, max_hp=40)
    t.do("damage", target=orc, amount=25)
    t.do(**t.offer(orc, "Raise a level").command)
    assert (t[orc]["hp"], t.said(by=hero)) == (25, "")
    t.refused("change_monster_level", creature=orc, level=1)
    t.refused("change_monster_level", creature=hero, level=2)
