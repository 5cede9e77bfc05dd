import pytest

from rules import NotYours, Stale
from tests.rules.table import Table


@pytest.fixture
def t(dnd4e):
    dnd4e.rule("power-recharge")
    dnd4e.a, dnd4e.b = dnd4e.character("A", max_hp=12, defenses={"ac": 15}), dnd4e.character("B")
    dnd4e.begin(orc := dnd4e.foe("Orc"), dnd4e.a, dnd4e.b)
    dnd4e.orc = orc
    dnd4e.do("attack", actor=orc, target=dnd4e.a, bonus=5, damage="2d8", dice=[12, 7, 7])
    return dnd4e


def test_a_hit_turned_into_a_miss_takes_back_the_fall_and_its_heroic_moment(t):
    assert (t[t.a]["state"], t.has(t.b, "recharge_bonus")) == ("dying", 5)
    t.do("react", by=t.a, actor=t.a, how="defense", amount=4)
    assert (t[t.a]["hp"], t[t.a]["effects"], t.has(t.b, "recharge_bonus")) == (12, [], 0)
    assert (t[t.a]["actions"]["immediate"], t[t.orc]["actions"]["standard"], t.ledger(t.a, "hp")) == (0, 0, [])


@pytest.mark.parametrize(
    ("reaction", "hp"),
    [
        ({"how": "defense", "amount": 2}, -2),
        ({"how": "halve"}, 5),
        ({"how": "reduce", "amount": 10}, 8),
        ({"how": "reroll", "dice": [9]}, 12),
        ({"how": "reroll", "dice": [10]}, -2),
        ({"how": "reroll", "natural": 20}, -4),
        ({"how": "miss"}, 12),
    ],
)
def test_it_resolves_again_on_the_same_dice(t, reaction, hp):
    t.do("react", actor=t.a, **reaction)
    assert t[t.a]["hp"] == hp


def test_reactions_add_up_and_each_is_paid_for(t):
    t.do("react", actor=t.a, how="halve")
    t.refused("react", actor=t.a, how="reduce", amount=4)
    t.do("react", actor=t.b, target=t.a, how="reduce", amount=4)
    assert (t[t.a]["hp"], t[t.a]["actions"]["immediate"], t[t.b]["actions"]["immediate"]) == (7, 0, 0)


def test_a_redirected_hit_lands_on_the_other(t):
    t.do("react", actor=t.b, target=t.a, how="redirect", to=t.b)
    assert (t[t.a]["hp"], t[t.b]["hp"]) == (12, 26)


def test_a_raised_defense_can_last(t):
    t.do("react", actor=t.a, how="defense", amount=4, until="target_turn_start")
    assert t[t.a]["defenses"]["ac"] == 19


def test_only_its_target_is_offered_it_and_only_until_something_else_happens(t):
    assert t.offer(t.a, "Halve the damage", by=t.a)
    assert "react" not in [panel.id for panel in t.controls(t.b).panels]
    t.refused("react", NotYours, by=t.b, actor=t.a, how="miss")
    t.next()
    t.refused("react", Stale, actor=t.a, how="miss")


def test_a_reaction_that_would_need_approval_is_refused_while_the_gm_can_still_enter_it():
    t = Table("dnd4e", approve_players=True)
    t.begin(orc := t.foe("Orc"), a := t.character("A"), b := t.character("B"))
    t.do("attack", actor=orc, target=a, damage="9", dice=[15])
    assert "Ask the GM" in t.refused("react", by=b, actor=b, target=a, how="halve")
    t.do("react", actor=b, target=a, how="halve")
    assert t[a]["hp"] == 36
