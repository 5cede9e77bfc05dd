import pytest

from rules.mechanics import sources
from rules.mechanics.kinds.standing import StandingModifier
from tests.rules.mechanics.building import DAGGER, block, damage, duel, play, power, trait, wounds
from tests.rules.table import Table
from tests.rules.workshop.building import adopt

OPENING = block(
    "any", of=["edge", block("tag", among=["flanking"]), block("condition", who="target", condition="prone")]
)
SNEAK_ATTACK = trait(
    "Sneak Attack",
    block(
        "extra",
        only_if=[block("tag", among=["finesse", "ranged"]), OPENING],
        wasted_if=[block("immune", who="target", to="precision")],
        prices=["once_per"],
        damage=damage("(level + 1) / 2 * 1d6"),
    ),
)
ROGUE = {"level": 5, "attacks": 3, "powers": [DAGGER], "traits": [SNEAK_ATTACK]}
RAGE = trait(
    "Rage",
    block("counter", key="rage", label="Rages", start="level[1: 2, 3: 3]", returns="long_rest"),
    block(
        "card",
        cost="minor",
        aim="self",
        prices=[block("spend", resource="rage")],
        then=[
            block(
                "effect",
                rounds=10,
                resistances={"slashing": 1},
                mechanics=[
                    block("modifier", to=["damage"], amount=2, only_if=[block("tag", among=["melee"])]),
                    block("trigger", when="drops", then=["end_effect"]),
                ],
            )
        ],
    ),
)


def test_sneak_attack_needs_an_opening_and_counts_once_a_turn_when_it_hits():
    t = Table("dnd5e")
    hero, foe = duel(t, ROGUE)
    sneak = {"extras": ["sneak attack"], "situation": ["advantage"]}
    assert "works only if" in t.refused("play_card", actor=hero, card="Dagger", target=foe, extras=["Sneak Attack"])
    play(t, hero, "Dagger", foe, "miss", **sneak)
    play(t, hero, "Dagger", foe, "hit", **sneak)
    assert wounds(t, foe) == 5 + 3
    assert (
        t.refused("play_card", actor=hero, card="Dagger", target=foe, **sneak) == "Sneak Attack works only once a turn."
    )
    assert play(t, hero, "Dagger", foe, "hit", situation=["advantage"])["dealt"] == 5


@pytest.mark.parametrize(("game", "dealt"), [("dnd4e", 8 + 18), ("dnd5e", 6 + 6), ("pf2e", 2 * (5 + 3))])
def test_an_extras_dice_follow_the_games_critical_rule(game, dealt):
    t = Table(game)
    hero, foe = duel(t, ROGUE)
    t.do("add_effect", target=foe, condition="prone")
    assert play(t, hero, "Dagger", foe, "critical", extras=["Sneak Attack"])["dealt"] == dealt


def test_an_extra_adds_nothing_against_the_immune():
    t = Table("pf2e")
    hero, foe = duel(t, ROGUE, {"immunities": ["precision"]})
    assert play(t, hero, "Dagger", foe, "hit", extras=["Sneak Attack"], situation=["flanking"])["dealt"] == 5


def test_a_smite_takes_its_slot_only_on_a_hit_and_has_a_type_of_its_own():
    t = Table("dnd5e")
    smite = trait("Smite", block("extra", prices=["slot"], damage=damage("min(5, slot + 1) * 1d8", "radiant")))
    paladin = {"attacks": 2, "powers": [DAGGER], "traits": [smite], "spell_slots": {"1": 2, "2": 2}}
    hero, foe = duel(t, paladin, {"resistances": {"piercing": True}})
    play(t, hero, "Dagger", foe, "miss", extras=["Smite"], slot=2)
    play(t, hero, "Dagger", foe, "hit", extras=["Smite"], slot=2)
    assert (wounds(t, foe), t.has(hero, "slots_1"), t.has(hero, "slots_2")) == (2 + 3, 2, 1)


def test_a_stance_carries_modifiers_and_triggers_while_it_lasts():
    t = Table("dnd5e")
    hero, foe = duel(t, {"level": 5, "attacks": 2, "powers": [DAGGER], "traits": [RAGE]})
    play(t, hero, "Rage")
    play(t, hero, "Rage", overrule=True)
    assert (t.has(hero, "rage"), t[hero]["actions"]["bonus"], len(t[hero]["effects"])) == (1, 0, 1)
    assert play(t, hero, "Dagger", foe, "hit")["dealt"] == 7
    assert t.do("attack", actor=hero, target=foe, kind="ranged", damage="5", outcome="hit")["dealt"] == 5
    assert t.do("damage", target=hero, amount=80, damage_types=["slashing"])["dealt"] == 40
    assert "Rage" not in [each["name"] for each in t[hero]["effects"]]
    t.do("end_encounter")
    t.do("heal", target=hero, amount=1)
    t.do("rest", kind="short")
    assert t.has(hero, "rage") == 1
    t.do("rest", kind="long")
    assert t.has(hero, "rage") == 3


def test_an_aura_acts_on_the_enemies_inside_until_its_bearer_dies():
    t = Table("dnd4e")
    enemy = [block("side", side="enemy")]
    burn = block(
        "trigger", when="turn_starts", only_if=enemy, then=[block("damage", amount="level", damage_types=["fire"])]
    )
    heat = trait("Heat", block("aura", mechanics=[burn, block("modifier", to=["ac"], amount=-2, only_if=enemy)]))
    hero, foe = duel(t, foe={"level": 4, "traits": [heat]})
    t.do("set_zone", zone=t[foe]["effects"][0]["id"], inside=[hero, foe])
    t.next(2)
    assert (wounds(t, hero), wounds(t, foe), t[hero]["defenses"]["ac"], t[foe]["defenses"]["ac"]) == (4, 0, 8, 10)
    t.do("damage", target=foe, amount=40)
    assert t[hero]["defenses"]["ac"] == 10


def test_a_cards_zone_asks_whoever_enters_for_a_save():
    t = Table("dnd5e")
    slip = block("save", ability="dex", failure=[block("effect", condition="prone")])
    zone = block("zone", rounds=10, mechanics=[block("trigger", when="enters", then=[slip])])
    hero, foe = duel(t, {"powers": [power("Slick", zone, card={"aim": "area"})], "spell_dc": 14})
    play(t, hero, "Slick")
    t.do("set_zone", zone=t[hero]["effects"][0]["id"], creature=foe, dice=[13])
    assert "prone" in t[foe]["conditions"]


def test_a_trait_answers_an_attack_on_an_ally():
    t = Table("pf2e")
    strike_back = block(
        "trigger", when="is_hit", who="ally", first_in="round", then=[block("damage", whom="attacker", amount=3)]
    )
    t.character("Birk", traits=[trait("Avenger", strike_back)])
    hero, foe = duel(t)
    for _ in range(2):
        t.do("attack", actor=foe, target=hero, outcome="hit", cost="none")
    assert wounds(t, foe) == 3


def test_a_modifier_can_change_the_damage_of_a_save_and_attacks_against_its_holder():
    t = Table("dnd5e")

    def when(degree):
        return [block("tag", among=[each]) for each in ("dex save", "half on success", degree)]

    nimble = trait(
        "Nimble",
        block("modifier", to=["damage_taken"], how="set", only_if=when("success")),
        block("modifier", to=["damage_taken"], how="percent", amount=50, only_if=when("failure")),
        block("modifier", to=["attack"], how="disadvantage", against=True),
    )
    hero, foe = duel(t, {"traits": [nimble]})
    blast = {"target": hero, "ability": "dex", "dc": 15, "damage": "10"}
    assert [t.do("saving_throw", **blast, total=total)["dealt"] for total in (15, 14)] == [0, 5]
    assert t.do("attack", actor=foe, target=hero, cost="none", dice=[15, 3])["total"] == 3


def test_a_modifier_that_depends_on_its_own_number_does_not_loop():
    t = Table("dnd4e")
    hero, _ = duel(t, {"traits": [trait("Swell", block("modifier", to=["max_hp"], amount="max_hp / 4"))]})
    assert t[hero]["max_hp"] == 50


def test_criticals_deal_their_maximum_plus_a_roll_for_those_with_the_house_rule():
    t = Table("dnd5e")
    sword = {"powers": [{"name": "Sword", "attack": {"bonus": 5}, "damage": [{"dice": "2d6+3"}]}]}
    adopt(t, {"mechanics": [block("policy", policy="critical_damage", choice="maximum_plus_roll")]})
    hero, foe = duel(t, sword, sword)
    play(t, hero, "Sword", foe, "critical", dice=[3, 4])
    t.next()
    play(t, foe, "Sword", hero, "critical")
    assert (wounds(t, foe), wounds(t, hero)) == (12 + 7 + 3, 4 + 3)


def test_a_trait_can_set_a_policy():
    t = Table("dnd5e")
    hero, foe = duel(
        t, {"traits": [trait("Keen", block("policy", policy="judging_attacks", choice="critical_from_19"))]}
    )
    assert t.do("attack", actor=hero, target=foe, dice=[19])["outcome"] == "critical"


def test_a_house_rules_save_waits_and_then_rolls_on_its_table():
    t = Table("dnd5e")
    rows = [{"at_least": 4, "text": "Reeling", "then": [block("effect", condition="stunned", until="target_turn_end")]}]
    shock = block("save", ability="con", dc="@shock", failure=[block("roll", table="harm")])
    heavy = block("number", value="damage", amount="max_hp / 2")
    mechanics = [block("table", key="harm", label="Harm", dice="1d10", rows=rows)]
    mechanics += [block("trigger", when="damaged", only_if=[heavy], then=[shock])]
    adopt(t, {"options": [{"key": "shock", "label": "Shock DC", "default": 15}], "mechanics": mechanics})
    hero, _ = duel(t, {"max_hp": 100})
    t.do("damage", target=hero, amount=49)
    assert t.view()["prompts"] == []
    t.do("damage", target=hero, amount=50)
    t.answer("saving-throw", dice=[14, 4])
    assert "stunned" in t[hero]["conditions"]


def test_a_house_rule_can_give_a_card_and_a_condition_that_mounts():
    t = Table("dnd5e")
    push = [block("action"), block("change_condition", condition="exhaustion")]
    adopt(t, {"mechanics": [block("card", name="Push on", cost="free", aim="self", then=push)]})
    hero, _ = duel(t)
    play(t, hero, "Push on")
    play(t, hero, "Push on")
    assert (t[hero]["actions"]["action"], t[hero]["conditions"]) == (3, {"exhaustion": 2})


def test_a_4e_card_spends_its_targets_surge():
    t = Table("dnd4e")
    word = power("Kind Word", block("surge", amount="level[1: 1d6, 6: 2d6]"), card={"aim": "allies"}, cost="minor")
    friend = t.character("Birk", surges=7)
    hero, _ = duel(t, {"level": 6, "powers": [word]})
    t.do("damage", target=friend, amount=25)
    play(t, hero, "Kind Word", friend)
    assert (wounds(t, friend), t.has(friend, "surges")) == (25 - 10 - 2, 6)


def test_what_is_taught_comes_before_a_name_and_a_name_before_prose(monkeypatch):
    def finder(amount, *names):
        return [lambda wanted: [StandingModifier(to=["ac"], amount=amount)] if wanted.name in names else []]

    monkeypatch.setitem(sources._FINDERS, "name", finder(10, "Taught", "Known"))
    monkeypatch.setitem(sources._FINDERS, "prose", finder(100, "Taught", "Known", "Read"))
    t = Table("dnd4e")
    traits = [trait("Taught", block("modifier", to=["ac"], amount=1)), {"name": "Known"}, {"name": "Read"}]
    hero = t.character("Ansa", traits=traits, features=["Taught", "Known"])
    assert t[hero]["defenses"]["ac"] == 10 + 111


def test_a_cards_cost_label_follows_the_action_cost_policy():
    t = Table("dnd5e")
    quick = trait(
        "Quick Hands", block("policy", policy="action_cost", choice="bonus", only_if=[block("tag", among=["weapon"])])
    )
    hero, _ = duel(t, {"powers": [DAGGER, {"name": "Shout"}], "traits": [quick]})
    assert [card.cost for card in t.controls(hero).cards] == ["Bonus action", "Action"]
