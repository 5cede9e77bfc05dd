"""Reach, moving, and the reactions that they set off."""

import pytest

from rules import NotYours

SWORD = {"name": "Sword", "attack": {"bonus": 5}, "damage": [{"dice": "1d8+3"}]}


@pytest.fixture
def duel(dnd5e):
    a, orc = dnd5e.character("A", powers=[SWORD]), dnd5e.foe("Orc")
    dnd5e.begin(orc, a)
    dnd5e.do("attack", actor=orc, target=a, dice=[2])
    return dnd5e, a, orc


def whom_moving_asks_about(t, creature):
    return [list(field.choices) for field in t.offer(creature, "Move").inputs if field.name == "leaves_reach_of"]


def test_a_melee_attack_sets_reach_and_one_tap_changes_it(duel):
    t, a, orc = duel
    assert (whom_moving_asks_about(t, orc), whom_moving_asks_about(t, a)) == ([[a]], [[orc]])
    t.do(by=a, **t.offer(a, "Orc is out of reach", by=a).command)
    assert whom_moving_asks_about(t, orc) == []


def test_leaving_reach_provokes_one_attack_and_parts_them(duel):
    t, a, orc = duel
    t.do("move", actor=orc, distance=20, leaves_reach_of=[a])
    sword, _ = t.picture(a).prompts[0].offers
    assert t.do(by=a, **sword.command, dice=[10, 4]) == {"total": 15, "outcome": "hit", "dealt": 7}
    assert (t[a]["actions"]["reaction"], t[orc]["actions"]["movement"], whom_moving_asks_about(t, orc)) == (0, 10, [])
    t.next()
    assert t[a]["actions"]["reaction"] == 1


def test_the_chance_lapses_with_the_turn(duel):
    t, a, orc = duel
    t.do("move", actor=orc, leaves_reach_of=[a])
    assert len(t.prompts("reaction")) == 1
    t.next()
    assert t.prompts("reaction") == []


@pytest.mark.parametrize("how", ["forced", "teleport"])
def test_only_walking_provokes_or_costs_movement(duel, how):
    t, a, orc = duel
    t.do("move", actor=orc, distance=60, how=how, leaves_reach_of=[a])
    assert (t.prompts("reaction"), t[orc]["actions"]["movement"]) == ([], 30)


@pytest.mark.parametrize("condition", ["blinded", "stunned", "surprised"])
def test_one_who_cannot_see_or_act_is_not_asked(duel, condition):
    t, a, orc = duel
    t.do("add_effect", target=a, condition=condition)
    t.do("move", actor=orc, leaves_reach_of=[a])
    assert t.prompts("reaction") == []


def test_disengaging_is_safe(duel):
    t, a, orc = duel
    t.next()
    t.do("act", actor=a, action="disengage")
    t.do("move", actor=a, leaves_reach_of=[orc])
    assert t.prompts("reaction") == []


def test_the_whole_list_is_the_gms_and_a_players_tap_keeps_what_they_cannot_see(duel):
    t, a, orc = duel
    ghost = t.foe("Ghost", hidden=True)
    t.do("set_reach", creature=a, within=[orc, ghost])
    t.refused("set_reach", NotYours, by=a, creature=a, within=[])
    t.do("engage", by=a, actor=a, target=orc, engaged=False)
    assert whom_moving_asks_about(t, ghost) == [[a]]
