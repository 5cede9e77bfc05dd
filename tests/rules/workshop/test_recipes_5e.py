"""Each recipe's own example."""

import pytest

import rules
from tests.rules.table import Table

SWORD = {"name": "Sword", "attack": {"bonus": 5}, "damage": [{"dice": "2d6+3"}]}
FIREBALL = {"name": "Fireball", "slot": 3, "save": {"ability": "dex", "dc": 15}, "damage": [{"dice": "28"}]}


@pytest.fixture
def t():
    return Table("dnd5e")


def duel(t, rule, applies_to="party", **hero):
    t.rule(rule, applies_to)
    ann, orc = t.character("Ann", **{"powers": [SWORD], **hero}), t.foe("Orc", defenses={"ac": 16})
    t.begin(ann, orc)
    return ann, orc


def test_a_potion_is_a_bonus_action_only_for_its_drinker(t):
    ann, orc = duel(t, "potion-bonus-action", max_hp=30)
    t.do("gain_treasure", holder=ann, items={"Potion of Healing": 2})
    t.do("damage", target=ann, amount=21)
    t.do("play_card", actor=ann, card="Potion of Healing", dice=[2, 3])
    assert (t[ann]["hp"], t[ann]["actions"]["action"], t[ann]["actions"]["bonus"]) == (16, 1, 0)
    assert [card.offers[0].refusal for card in t.controls(ann).cards] == [None, None]
    t.do("play_card", actor=ann, card="Potion of Healing", target=orc)
    assert t[ann]["actions"]["action"] == 0


@pytest.mark.parametrize("also", ["potion-action-maximum", "potion-bonus-action"])
@pytest.mark.parametrize(
    ("extra", "healed"), [("Take an action, for the maximum", 20), ("Take a bonus action, and roll", 8)]
)
def test_a_potion_that_takes_an_action_heals_its_maximum(t, also, extra, healed):
    ann, _ = duel(t, "potion-action-maximum")
    t.rule(also)
    t.do("gain_treasure", holder=ann, items={"Potion of Greater Healing": 1})
    t.do("damage", target=ann, amount=30)
    t.do("play_card", actor=ann, card="Potion of Greater Healing", extras=[extra], dice=[1] * 4)
    assert (t[ann]["hp"], t[ann]["actions"]["action"]) == (10 + healed, int(healed == 8))


def test_a_critical_hit_is_the_maximum_plus_a_roll(t):
    ann, orc = duel(t, "max-plus-roll-crits")
    assert t.do("play_card", actor=ann, card="Sword", target=orc, dice=[20, 3, 4])["dealt"] == 22


def test_each_fall_adds_a_level_of_exhaustion(t):
    ann, _ = duel(t, "exhaustion-on-dropping")
    for command, amount in (("damage", 40), ("damage", 1), ("heal", 5), ("damage", 5)):
        t.do(command, target=ann, amount=amount)
    assert t[ann]["conditions"]["exhaustion"] == 2


@pytest.mark.parametrize("system", ["dnd5e", "dnd4e"])
def test_only_the_gm_sees_death_saves(system):
    t = Table(system)
    t.rule("secret-death-saves")
    ann = t.character("Ann")
    t.do("damage", target=ann, amount=40)
    seen = t.view(by=ann)["creatures"]
    for face in (12, 4, 7):
        assert t.do("death_save", actor=ann, dice=[face], by=ann) == {}
        assert "death save" not in t.said(by=ann)
    assert (t.has(ann, "death_failures"), t.view(by=ann)["creatures"]) == (2, seen)


def test_flanking_is_offered_and_counts_only_in_melee_and_with_the_rule(t):
    ann, orc = duel(t, "flanking-plus-two")

    def total(actor, **fields):
        return t.do("attack", actor=actor, target=orc, bonus=5, cost="free", situation=["flanking"], dice=[9], **fields)

    assert (total(ann)["outcome"], total(ann, kind="ranged")["total"], total(orc)["total"]) == ("hit", 14, 14)
    assert ["flanking" in t.offer(each, "Other attack").situations for each in (ann, orc)] == [True, False]


def test_a_night_is_only_a_short_rest(t):
    t.rule("gritty-rests")
    ann = t.character("Ann", spell_slots={"1": 4})
    t.do("adjust", target=ann, resource="slots_1", change=-4, reason="Cast")
    t.do("rest", kind="short")
    assert (t.view()["game_minutes"], t.has(ann, "slots_1")) == (8 * 60, 0)
    t.do("rest", kind="long")
    assert (t.view()["game_minutes"], t.has(ann, "slots_1")) == ((8 + 7 * 24) * 60, 4)


def test_a_long_rest_leaves_the_healing_to_hit_dice(t):
    t.rule("slow-natural-healing")
    ann = t.character("Ann", level=5, max_hp=44, abilities={"con": 2})
    t.do("damage", target=ann, amount=34)
    t.do("rest", kind="long")
    for face in (6, 4):
        t.do("spend_hit_die", actor=ann, face=face)
    assert t[ann]["hp"] == 24


def test_sides_take_their_turns_together(t):
    t.rule("side-initiative", "everyone")
    heroes, goblins = [t.character(name) for name in "ABCD"], [t.foe("Goblin") for _ in range(6)]
    t.do("roll_initiative", creatures=heroes[:1], dice=[14])
    t.do("roll_initiative", dice=[14, 9])
    t.next()
    t.do("next_turn", next=heroes[3])
    order = t.view()["encounter"]["order"]
    assert (t.turn[1], set(order[:4]), set(order[4:])) == (heroes[3], set(heroes), set(goblins))
    assert "cannot go next" in t.refused("next_turn", next=goblins[0])
    t.next(9)
    assert (t.turn[0], t.turn[1] in heroes) == (2, True)


@pytest.mark.parametrize("system", ["dnd5e", "dnd4e", "pf2e"])
def test_each_names_who_goes_next(system):
    t = Table(system)
    t.rule("popcorn-initiative")
    ana, bo, ogre = t.character("Ana"), t.character("Bo"), t.foe("Ogre")
    t.begin(ana, ogre, bo)
    t.do("next_turn", ending=ana, next=bo, by=ana)
    t.refused("next_turn", ending=bo, next=ana, by=bo)
    t.do("next_turn", ending=bo, next=ogre, by=bo)
    t.do("next_turn", next=ogre)
    assert t.turn == (2, ogre)


def test_spells_are_paid_for_in_points(t):
    t.rule("spell-points")
    wizard = t.character("Wiz", "wizard", level=5, spell_slots={"1": 4, "2": 3, "3": 2}, powers=[FIREBALL])
    for spell, slot in (("Fireball", None), ("Fireball", None), ("Shield", 1)):
        t.do("cast", actor=wizard, spell=spell, slot=slot)
    assert (t.has(wizard, "spell_points"), t.has(wizard, "slots_1")) == (15, None)
    t.do("cast", actor=wizard, spell="Fireball")
    t.refused("cast", actor=wizard, spell="Fireball", slot=4)
    t.do("rest", kind="long")
    assert t.has(wizard, "spell_points") == 27


def test_a_high_spell_is_bought_once_a_day(t):
    t.rule("spell-points")
    wizard = t.character("Wiz", "wizard", level=11)
    t.do("cast", actor=wizard, spell="Sunbeam", slot=6)
    t.refused("cast", actor=wizard, spell="Sunbeam", slot=6)
    assert t.has(wizard, "spell_points") == 73 - 9


@pytest.mark.parametrize(
    ("cls", "sheet", "points"),
    [
        ("paladin", {"level": 5, "spell_slots": {"1": 4, "2": 2}}, 6),
        ("fighter", {"level": 7, "spell_slots": {"1": 4, "2": 2}}, 6),
        ("fighter", {"level": 7}, None),
        ("warlock", {"level": 5, "pact_slots": 2}, None),
        ("", {"level": 6, "class_levels": {"fighter": 3, "wizard": 3}, "spell_slots": {"1": 4, "2": 2}}, 14),
        ("witch", {"level": 3, "spell_slots": {"1": 4, "2": 2}}, 14),
    ],
)
def test_the_pool_follows_the_caster_level(t, cls, sheet, points):
    t.rule("spell-points")
    assert t.has(t.character("Ann", cls, **sheet), "spell_points") == points


@pytest.mark.parametrize(("face", "hp", "state"), [(4, 19, "up"), (1, 0, "dying"), (2, 0, "stable")])
def test_massive_damage_brings_shock(t, face, hp, state):
    ann, _ = duel(t, "massive-damage")
    t.do("damage", target=ann, amount=21)
    t.answer("saving-throw", dice=[11, face])
    assert (t[ann]["hp"], t[ann]["state"], "stunned" in t[ann]["conditions"]) == (hp, state, face == 4)


def test_only_an_attack_fumbles(t):
    ann, orc = duel(t, "attack-fumble-table", attacks=3)
    t.do("saving_throw", target=ann, ability="dex", dc=10, dice=[1, 6])
    assert t[ann]["conditions"] == {}
    t.do("attack", actor=ann, target=orc, dice=[1, 6])
    assert "prone" in t[ann]["conditions"]
    t.do("attack", actor=ann, target=orc, dice=[1, 1, 5])
    assert "Turn over" in t.refused("attack", rules.Objection, actor=ann, target=orc)


def test_a_minion_dies_of_any_failed_save_and_of_no_other(t):
    t.rule("one-hp-minions", "everyone")
    minions = [t.foe("Rat", rank="minion"), t.foe("Bat"), t.foe("Cat", rank="minion")]
    t.do("make_minion", actor=minions[1])
    assert t[minions[1]]["max_hp"] == 1
    t.do("saving_throw", targets=minions, ability="dex", dc=15, damage="28", dice=[8, 14, 17])
    assert [t[each]["state"] for each in minions] == ["dead", "dead", "up"]
