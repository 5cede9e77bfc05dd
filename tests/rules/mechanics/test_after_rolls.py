import pytest

import rules
from tests.rules.table import Table

INSPIRED = {"kind": "after_roll", "name": "Cheer", "how": "add", "amount": "1d6", "uses_up": True}
GRIT = {"kind": "counter", "key": "grit", "label": "Grit", "start": 2}
PRICE = [{"kind": "spend", "resource": "grit"}]


def knack(**fields):
    return [{"name": "Knack", "mechanics": [GRIT, {"kind": "after_roll", "prices": PRICE, **fields}]}]


def test_a_die_is_added_once_by_whoever_bears_the_effect():
    t = Table("dnd5e")
    cheer = {"kind": "card", "aim": "allies", "then": [{"kind": "effect", "name": "Cheered", "mechanics": [INSPIRED]}]}
    bard, ann = t.character("Bard", powers=[{"name": "Cheer", "mechanics": [cheer]}]), t.character("Ann")
    orc = t.foe("Orc", defenses={"ac": 15})
    t.do("play_card", actor=bard, card="Cheer", target=ann)
    assert t.do("attack", actor=ann, target=orc, damage=5, dice=[11], by=ann)["outcome"] == "miss"
    command = t.offer(ann, "Cheer", by=ann).command
    t.refused(command.pop("type"), rules.Malformed, **command, amount=7, by=ann)
    assert t.do("react", **command, dice=[4], by=ann) == {"total": 15, "outcome": "hit", "dealt": 5}
    assert t[ann]["effects"] == []


@pytest.mark.parametrize(
    ("fields", "total"),
    [
        ({"how": "reroll"}, 3),
        ({"how": "reroll_higher"}, 11),
        ({"how": "reroll_lower"}, 3),
        ({"how": "replace", "amount": 17}, 17),
        ({"how": "subtract", "amount": "level + 1"}, 9),
    ],
)
def test_the_ways_to_change_a_die(fields, total):
    t = Table("dnd5e")
    ann = t.character("Ann", traits=knack(**fields))
    t.do("roll_save", actor=ann, ability="dex", dice=[11])
    assert t.do("react", actor=ann, remedy="knack", dice=[3])["total"] == total
    assert (t.has(ann, "grit"), t.refused("react", actor=ann, remedy="knack")) == (1, "Knack cannot change that roll.")


def test_an_enemys_roll_is_made_worse_only_where_the_requirement_holds():
    t = Table("dnd5e")
    ann = t.character("Ann", traits=knack(whose="enemy", how="worse", only_if=[{"kind": "tag", "among": ["attack"]}]))
    orc = t.foe("Orc")
    t.do("roll_save", actor=orc, ability="dex", dc=5, dice=[11])
    t.refused("react", actor=ann, target=orc, remedy="knack")
    t.do("attack", actor=orc, target=ann, damage="1d6", dice=[20, 3, 3])
    t.do(**t.offer(ann, "Knack, for Orc", by=ann).command, by=ann)
    assert t[ann]["max_hp"] - t[ann]["hp"] == 3


def test_the_roll_that_fits_is_changed_among_several():
    t = Table("dnd4e")
    ann = t.character("Ann", traits=knack(only_if=[{"kind": "tag", "among": ["failed"]}]))
    foes = [t.foe("Orc"), t.foe("Imp")]
    t.do("attack", actor=ann, targets=foes, dice=[15, 2])
    results = t.do("react", actor=ann, remedy="knack", dice=[12])["results"]
    assert [results[each]["total"] for each in foes] == [15, 12]
