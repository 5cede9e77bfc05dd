from dataclasses import replace

import pytest

from rules import OptionalRule, RuleSetting
from rules.core.policies import POLICIES
from rules.fields import Model
from tests.rules.table import Table

SWORD = {"name": "Sword", "attack": {"bonus": 15}, "damage": [{"dice": "2d6+3"}]}


class HouseRuled(Table):
    def __init__(self, system):
        super().__init__(system)
        self.own = []

    @property
    def rulebook(self):
        usual = super().rulebook
        return replace(usual, optional_rules=[*usual.optional_rules, *self.own])

    def set_policy(self, policy, choice, tag=None, applies_to="party"):
        words = dict.fromkeys(("title", "summary", "description", "credit"), choice)
        rule = OptionalRule(id=f"x-{len(self.own)}", games=(self.system,), options=Model, **words)
        value = POLICIES[policy].choices(self.rulebook.system)[choice].value
        rule.sets(POLICIES[policy])(lambda game, about: value if not tag or tag in about.tags else None)
        self.own.append(rule)
        self.settings[rule.id] = RuleSetting(applies_to=applies_to)

    def duel(self, **sheet):
        hero, foe = self.character("Ansa", powers=[SWORD], **sheet), self.foe("Ogre", powers=[SWORD])
        self.begin(hero, foe)
        return hero, foe


@pytest.fixture
def table():
    return HouseRuled("dnd5e")


@pytest.mark.parametrize(
    ("choice", "damage"),
    [
        ("dice_twice", 3 + 4 + 1 + 2 + 3),
        ("doubled", 20),
        ("maximum", 15),
        ("maximum_plus_roll", 22),
        ("maximum_twice", 27),
        ("ordinary", 10),
    ],
)
def test_critical_damage(table, choice, damage):
    table.set_policy("critical_damage", choice)
    hero, foe = table.duel()
    assert table.do("attack", actor=hero, target=foe, power="Sword", dice=[20, 3, 4, 1, 2])["dealt"] == damage


def test_a_policy_is_only_for_those_who_have_its_rule(table):
    table.set_policy("critical_damage", "maximum")
    hero, foe = table.duel()
    table.next()
    assert table.do("attack", actor=foe, target=hero, power="Sword", dice=[20, 1, 1, 1, 1])["dealt"] == 7


def test_the_later_rule_settles_a_clash(table):
    table.set_policy("critical_damage", "ordinary")
    table.set_policy("critical_damage", "maximum")
    hero, foe = table.duel()
    assert table.do("attack", actor=hero, target=foe, power="Sword", dice=[20, 1, 1])["dealt"] == 15
    assert table.rulebook.clashes == {POLICIES["critical_damage"]: table.own}


def test_judging_rolls(table):
    table.set_policy("judging_attacks", "critical_from_19")
    table.set_policy("judging_saves", "naturals_decide")
    table.set_policy("judging_checks", "four_degrees")
    hero, foe = table.duel()
    assert table.do("attack", actor=hero, target=foe, dice=[19])["outcome"] == "critical"
    assert table.do("saving_throw", target=hero, ability="dex", dc=30, dice=[20])["degree"] == "success"
    assert table.do("check", actor=hero, skill="stealth", dc=5, dice=[15])["degree"] == "critical_success"


def test_an_activity_costs_another_kind_of_action(table):
    table.set_policy("action_cost", "bonus", tag="potion")
    hero = table.character("Ansa", powers=[{"name": "Drink", "keywords": ["potion"]}])
    table.begin(hero)
    table.do("use_power", actor=hero, power="Drink")
    assert (table[hero]["actions"]["action"], table[hero]["actions"]["bonus"]) == (1, 0)


@pytest.mark.parametrize("system", ["dnd4e", "dnd5e", "pf2e"])
@pytest.mark.parametrize(("choice", "hp"), [("none", 10), ("half", 30), ("all", 40)])
def test_the_hit_points_of_a_long_rest(system, choice, hp):
    table = HouseRuled(system)
    table.set_policy("rest_hit_points", choice, tag="long")
    hero = table.character("Ansa")
    table.do("damage", target=hero, amount=30)
    table.do("rest", kind="long")
    assert table[hero]["hp"] == hp


def test_a_short_rest_can_give_what_a_long_one_does(table):
    for policy in ("rest_spell_slots", "rest_reserves", "rest_powers"):
        table.set_policy(policy, "half", tag="short")
    hero = table.character(
        "Ansa", level=4, spell_slots={"1": 4}, powers=[{"name": "Gift", "usage": "daily", "uses": 2}]
    )
    for resource, change in (("slots_1", -4), ("hit_dice_d10", -4), ("power:Gift", -2)):
        table.do("adjust", target=hero, resource=resource, change=change)
    table.do("rest", kind="short")
    assert (table.has(hero, "slots_1"), table.has(hero, "hit_dice_d10"), table[hero]["powers"]) == (2, 2, {"Gift": 1})


def test_each_names_who_is_next_and_the_last_opens_the_round(table):
    table.set_policy("turn_order", "named")
    ana, bo, ogre = table.character("Ana"), table.character("Bo"), table.foe("Ogre")
    table.begin(ana, ogre, bo)
    table.do("next_turn", by=ana, ending=ana, next=bo)
    assert table.turn == (1, bo)
    assert table.refused("next_turn", next=ana) == "Ana cannot go next."
    table.next()
    table.do("next_turn", next=ogre)
    assert table.turn == (2, ogre)


def test_nobody_is_named_without_such_a_rule(table):
    _, foe = table.duel()
    assert table.refused("next_turn", next=foe) == "Turns follow initiative at this table."


def test_sides_share_one_plain_roll_and_a_tie_is_rolled_again(table):
    table.set_policy("turn_order", "sides")
    ana, bo = table.character("Ana", initiative=9), table.character("Bo")
    ogre, rat = table.foe("Ogre"), table.foe("Rat")
    table.do("next_turn", dice=[9, 9, 14])
    order = table.view()["encounter"]["order"]
    assert (set(order[:2]), set(order[2:])) == ({ogre, rat}, {ana, bo})
    assert table.refused("next_turn", next=ana) == "Ana cannot go next."


def test_initiative_is_rolled_again_each_round(table):
    table.set_policy("turn_order", "each_round")
    _, foe = table.duel()
    table.next()
    table.do("next_turn", dice=[2, 19])
    assert table.turn == (2, foe)


@pytest.mark.parametrize("system", ["dnd4e", "dnd5e"])
def test_a_secret_death_save_tells_its_own_player_nothing(system):
    table = HouseRuled(system)
    table.set_policy("who_sees_a_roll", "gm", tag="death")
    hero, _ = table.duel()
    table.do("damage", target=hero, amount=40)
    table.next(2)
    seen = table.view(hero)["creatures"][hero]
    assert table.answer("death-save", by=hero, dice=[4]) == {}
    assert (table.said(hero), table.view(hero)["creatures"][hero]) == ("", seen)
    assert table.has(hero, "death_failures") == 1
    assert [line.secret for line in table.ledger(hero, "death_failures")] == [True]
