"""A fix goes through the creature's later damage, healing and rests again."""

import json
from random import Random

import pytest

from rules import Objection, RulesError
from tests.rules.table import Table


def done(t, type, **fields):
    t.do(type, **fields)
    return t.entry


def standing(t, creature):
    counts = {name: t.has(creature, name) for name in ("death_failures", "death_successes")}
    return {part: t[creature][part] for part in ("hp", "temp_hp", "state", "conditions")} | counts


@pytest.mark.parametrize(("line", "amount", "hp", "prone"), [(0, 30, 10, True), (2, 34, 10, True), (2, 6, 37, False)])
def test_later_damage_and_healing_are_gone_through_again(dnd4e, line, amount, hp, prone):
    t, a = dnd4e, dnd4e.character("A", max_hp=43)
    played = (("damage", 20), ("heal", 10), ("damage", 36), ("heal", 10))
    entries = [done(t, type, target=a, amount=number) for type, number in played]
    t.do("amend", entry=entries[line], amount=amount)
    assert (t[a]["hp"], t[a]["state"], "prone" in t[a]["conditions"]) == (hp, "up", prone)


def test_a_fix_does_not_reach_across_a_rest_that_healed_it_all(any_game):
    t, a = any_game, any_game.character("A", level=10, abilities={"con": 3})
    entry = done(t, "damage", target=a, amount=20)
    t.do("rest", kind="long")
    t.do("amend", entry=entry, amount=27)
    assert t[a]["hp"] == 40


def test_a_cancelled_hit_on_the_dying_leaves_no_mark(any_game):
    t, a = any_game, any_game.character("A")
    t.do("damage", target=a, amount=40)
    before = standing(t, a)
    t.do("amend", entry=done(t, "damage", target=a, amount=3, critical=True), cancel=True)
    assert standing(t, a) == before


def test_a_line_that_healed_twice_is_fixed_in_all(dnd4e):
    t, a = dnd4e, dnd4e.character("A", surges=5)
    t.do("damage", target=a, amount=30)
    t.do("amend", entry=done(t, "spend_surge", target=a, count=2), amount=10)
    assert t[a]["hp"] == 20


def test_what_was_adjusted_by_hand_is_kept(any_game):
    t, a = any_game, any_game.character("A")
    entry = done(t, "damage", target=a, amount=20)
    t.do("adjust", target=a, resource="hp", change=-3)
    t.do("amend", entry=entry, amount=10)
    assert t[a]["hp"] == 27


def test_the_resistance_that_counts_is_the_one_it_had_then(dnd4e):
    t, a = dnd4e, dnd4e.character("A")
    ward = t.do("add_effect", target=a, name="Ward", resistances={"all": 5})["id"]
    entry = done(t, "damage", target=a, amount=20)
    t.do("remove_effect", effect=ward)
    t.do("amend", entry=entry, amount=10)
    assert t[a]["hp"] == 35


def test_death_saves_for_a_fall_that_never_was_do_not_kill(any_game):
    t, a = any_game, any_game.character("A")
    entry = done(t, "damage", target=a, amount=41)
    while t[a]["state"] == "dying":
        t.do("death_save", actor=a, dice=[5])
    (caveat,) = t.do("amend", entry=entry, amount=14)["caveats"]
    assert "no longer counts" in caveat
    assert (t[a]["hp"], t[a]["state"], t[a]["conditions"], t.has(a, "death_failures") or 0) == (26, "up", {}, 0)


def test_it_says_beforehand_what_it_cannot_take_back(dnd5e):
    t, a = dnd5e, dnd5e.character("A")
    t.begin(t.foe("Ogre"), a)
    entry = done(t, "damage", target=a, amount=41)
    t.next(2)
    message = t.refused("amend", Objection, entry=entry, amount=14, warn=True)
    assert "and has 26" in message
    assert "does not get back the turns spent down" in message
    t.do("amend", entry=entry, amount=14, warn=True, overrule=True)
    assert (t[a]["hp"], t.prompts("death-save")) == (26, [])
    assert "turns spent down" not in t.said(by=a)


def test_a_cancelled_hit_withdraws_its_concentration_save(dnd5e):
    t, a = dnd5e, dnd5e.character("A", powers=[{"name": "Fog", "slot": 0, "keywords": ["concentration"]}])
    t.do("cast", actor=a, spell="Fog")
    entry = done(t, "damage", target=a, amount=30)
    assert "old amount" in t.do("amend", entry=entry, amount=4)["caveats"][0]
    assert len(t.view()["prompts"]) == 1
    t.do("amend", entry=entry, cancel=True, warn=True)
    assert t.view()["prompts"] == []


def test_a_line_stored_by_version_1_is_still_fixed(dnd4e):
    t, a = dnd4e, dnd4e.character("A")
    entry = done(t, "damage", target=a, amount=44)
    t.do("heal", target=a, amount=10)
    blow = t.record(entry).events[0]
    fallen = blow.secrets["aftermath"]["dropped"]["effects"]
    blow.secrets = {"rolled": 44, "lost": 44, "dropped": True, "fall_effects": fallen, "bloodied_from": 40}
    t.do("amend", entry=entry, amount=24)
    assert (t[a]["hp"], t[a]["conditions"]) == (26, {})


def random_command(random):
    amount = random.randint(1, 30)
    blow = {"type": "damage", "amount": amount, "critical": amount % 7 == 0, "damage_types": ["fire"] * (amount % 2)}
    others = [
        {"type": "temp_hp", "amount": amount // 3 + 1},
        {"type": "rest", "kind": "long"},
        {"type": "death_save", "dice": [random.choice([1, 5, 12, 20])]},
    ]
    return random.choice([blow, blow, blow, {"type": "heal", "amount": amount}, random.choice(others)])


def play(t, command):
    """Gives its entry, unless the rules refuse it."""
    who = {"rest": {}, "death_save": {"actor": "pc0"}}.get(command["type"], {"target": "pc0"})
    try:
        return done(t, **command, **who)
    except RulesError:
        return None


@pytest.mark.parametrize("system", ["dnd4e", "dnd5e", "pf2e"])
def test_a_fixed_history_ends_as_one_played_with_the_right_numbers(system):
    compared = 0
    for seed in range(20):
        random, mistaken, right = Random(seed), Table(system), Table(system)
        for t in (mistaken, right):
            t.character("A", surges=9, resistances={"fire": True if system == "dnd5e" else 3})
        history = []
        for _ in range(10):
            command = random_command(random)
            if entry := play(mistaken, command):
                history.append((entry, command))
            fixable = [each for each in history if each[1]["type"] in ("damage", "heal")]
            if fixable and random.random() < 0.3:
                entry, command = random.choice(fixable)
                command["amount"] = random.choice([0, random.randint(1, 45), random.randint(1, 15)])
                mistaken.do("amend", entry=entry, amount=command["amount"])
        for _, command in history:
            play(right, command)
        assert standing(mistaken, "pc0") == standing(right, "pc0"), f"Seed {seed}: {json.dumps(history)}"
        compared += len(mistaken.steps) > len(history)
    assert compared > 15


@pytest.mark.parametrize("at_first", [41, 5])
def test_what_a_house_rule_did_about_a_fall_goes_with_the_fall(dnd4e, at_first):
    """The fall comes with the blow itself, or with an earlier fix of it."""
    t, a = dnd4e, dnd4e.character("A")
    t.rule("lingering-injuries")
    entry = done(t, "damage", target=a, amount=at_first, dice=[1])
    t.do("amend", entry=entry, amount=42, dice=[1])
    assert "Rattled skull" in [effect["name"] for effect in t[a]["effects"]]
    t.do("amend", entry=entry, amount=10)
    assert (t[a]["hp"], t[a]["effects"]) == (30, [])
