"""Cards as a player meets them: their words, their buttons, and what can follow them."""

import pytest

import rules
from rules import Malformed, Stale
from tests.rules.mechanics.building import DAGGER, ONES, block, damage, duel, play, power, trait, wounds
from tests.rules.table import Table

BURN = block("effect", ongoing={"amount": 5, "damage_types": ["fire"]}, until="save_ends")
SHROUD = power(
    "Ember Cloak",
    block("attack", bonus=6, versus="fortitude", damage=damage("1d8 + level", "fire"), half_on_miss=True, hit=[BURN]),
    block("remind", text="Shift 1 square."),
)
BOLT = power("Bolt", block("attack", damage=damage("4d6 + slots_above * 1d6", "radiant")), slot=1)
BACKSTAB = trait(
    "Backstab",
    block("extra", only_if=[block("edge")], prices=["once_per"], damage=damage("2d6")),
)
WRATH = trait("Wrath", block("extra", prices=["slot"], damage=damage("1d8 + slot * 1d8", "radiant")))
WARD = power(
    "Ward",
    block("effect", modifiers=[{"to": "ac", "amount": 4}], until="target_turn_start"),
    card={"aim": "self"},
    cost="reaction",
    slot=1,
)
CLAW = {"name": "Claw", "attack": {"bonus": 5}, "damage": [{"dice": "2d6+40"}]}


def card(t, creature, name, kind=None):
    return next(c for c in t.controls(creature).cards if c.power.name == name and kind in (None, c.kind))


def asked(t, creature, name, field):
    return next((each for each in card(t, creature, name).offers[0].inputs if each.name == field), None)


def test_a_card_says_what_it_applies_and_what_it_leaves():
    t = Table("dnd4e")
    hero, _ = duel(t, {"level": 3, "powers": [SHROUD]})
    shown = card(t, hero, "Ember Cloak")
    assert shown.line == "+6 vs Fortitude, 1d8+3 fire, ongoing 5 fire (save ends)"
    (promise,) = shown.promises
    assert promise.applies == [
        ("Attack", "+6 vs Fortitude"),
        ("Hit", "1d8+3 fire damage, ongoing 5 fire (save ends)"),
        ("Miss", "half damage"),
    ]
    assert promise.leaves == [("", "Shift 1 square.")]


def test_a_spell_starts_at_the_lowest_slot_left_and_words_each_higher_one():
    t = Table("dnd5e")
    hero, foe = duel(t, {"powers": [BOLT], "spell_slots": {"1": 1, "2": 1, "3": 1}, "spell_attack": 5})
    assert asked(t, hero, "Bolt", "slot").default == "1"
    hits = {each.slot: dict(each.applies)["Hit"] for each in card(t, hero, "Bolt").promises}
    assert hits == {"1": "4d6 radiant damage", "2": "5d6 radiant damage", "3": "6d6 radiant damage"}
    play(t, hero, "Bolt", foe, "miss")
    assert (asked(t, hero, "Bolt", "slot").default, card(t, hero, "Bolt").line) == ("2", "+5 vs AC, 5d6 radiant")


def test_a_lasting_spell_has_a_second_card_that_takes_no_slot():
    t = Table("dnd5e")
    beam = power("Beam", block("damage", amount="1d10"), card={"again": {"cost": "minor", "rounds": 10}}, slot=1)
    hero, foe = duel(t, {"powers": [beam], "spell_slots": {"1": 2}})
    t.do(**card(t, hero, "Beam").offers[0].command, target=foe, dice=ONES)
    t.do(**card(t, hero, "Beam", "again").offers[0].command, target=foe, amount=7)
    assert (wounds(t, foe), t.has(hero, "slots_1")) == (8, 1)
    t.next(2)
    t.do(**card(t, hero, "Beam", "ability").offers[0].command, target=foe)
    assert t.has(hero, "slots_1") == 0


def test_concentration_lasts_as_long_as_its_spell():
    t = Table("dnd5e")
    mist = {"name": "Mist", "slot": 0, "keywords": ["concentration"], "duration": "Up to 10 minutes"}
    mage = t.character("Mage", powers=[mist])
    play(t, mage, "Mist")
    t.do("pass_time", minutes=9)
    assert "concentrating" in t[mage]["conditions"]
    t.do("pass_time", minutes=1)
    assert not t[mage]["conditions"]


def test_only_a_free_extra_is_ticked_and_only_where_it_holds():
    t = Table("dnd5e")
    hero, foe = duel(t, {"powers": [DAGGER], "traits": [BACKSTAB, WRATH], "spell_slots": {"1": 1, "2": 1}})
    extras = asked(t, hero, "Dagger", "extras")
    assert extras.choices == {"Backstab": "Backstab +2d6", "Wrath": "Wrath +2d8 radiant"}
    assert (extras.default, list(extras.ticked_when)) == ([], ["Backstab"])
    assert "advantage" in extras.ticked_when["Backstab"][foe] and "" not in extras.ticked_when["Backstab"][foe]
    assert asked(t, hero, "Dagger", "slot").only_with == ["Wrath"]
    t.do("add_effect", target=foe, condition="restrained")
    extras = asked(t, hero, "Dagger", "extras")
    assert extras.default == ["Backstab"] and "-disadvantage" in extras.ticked_when["Backstab"][foe]


def test_an_extra_is_added_after_the_hit_on_the_same_dice():
    t = Table("dnd5e")
    hero, foe = duel(t, {"powers": [DAGGER], "traits": [WRATH], "spell_slots": {"1": 1, "2": 1}, "attacks": 3})
    play(t, hero, "Dagger", foe, "miss", by=hero)
    assert card(t, hero, "Dagger").follow_ups == []
    t.refused("add_extra", Stale, actor=hero, extra="Wrath")
    play(t, hero, "Dagger", foe, dice=[15, 3], by=hero)
    (offer,) = card(t, hero, "Dagger").follow_ups
    t.do(**offer.command, slot=2, by=hero)
    rolled = t.steps[-1].outcome.dice
    assert rolled[:2] == [(20, 15), (4, 3)] and [sides for sides, _ in rolled[2:]] == [8, 8, 8]
    assert wounds(t, foe) == 7 + sum(face for _, face in rolled[2:])
    assert (t.has(hero, "slots_1"), t.has(hero, "slots_2"), card(t, hero, "Dagger").follow_ups) == (1, 0, [])
    t.refused("add_extra", Stale, actor=hero, extra="Wrath")


def test_an_extra_after_called_damage_needs_the_new_total():
    t = Table("dnd5e")
    hero, foe = duel(t, {"powers": [DAGGER], "traits": [WRATH], "spell_slots": {"1": 1}})
    play(t, hero, "Dagger", foe, "hit", damage_total=6)
    t.refused("add_extra", Malformed, actor=hero, extra="Wrath")
    t.do("add_extra", actor=hero, extra="Wrath", damage_total=15)
    assert wounds(t, foe) == 15


def test_a_guard_is_played_before_the_hit_even_by_one_whom_it_dropped():
    t = Table("dnd5e")
    hero, foe = duel(t, {"powers": [WARD], "spell_slots": {"1": 2}, "defenses": {"ac": 13}}, {"powers": [CLAW]})
    t.next()
    play(t, foe, "Claw", hero, dice=[10, 1, 1])
    assert t[hero]["state"] == "dying"
    offer = t.offer(hero, "Ward", by=hero)
    assert offer.inputs == []
    t.do(**offer.command, by=hero)
    assert (wounds(t, hero), t.has(hero, "slots_1"), t[hero]["actions"]["reaction"]) == (0, 1, 0)
    assert t[hero]["defenses"]["ac"] == 17
    t.refused("play_card", Stale, **{name: value for name, value in offer.command.items() if name != "type"})


def test_a_retort_comes_after_the_hit_and_is_aimed_at_the_attacker():
    t = Table("dnd5e")
    retort = power("Retort", block("damage", amount=3), cost="reaction", trigger="A creature damages you")
    hero, foe = duel(t, {"powers": [retort], "max_hp": 99}, {"powers": [CLAW]})
    t.next()
    play(t, foe, "Claw", hero, "hit")
    t.do(**t.offer(hero, "Retort", by=hero).command, by=hero)
    assert (wounds(t, hero), wounds(t, foe)) == (42, 3)


def test_an_opportunity_attack_has_its_riders_and_extras():
    t = Table("dnd5e")
    hero, foe = duel(t, {"powers": [DAGGER], "traits": [BACKSTAB]})
    t.do("set_reach", creature=hero, within=[foe])
    t.next()
    t.do("move", actor=foe, distance=10, leaves_reach_of=[hero])
    offer = t.picture().prompts[0].offers[0]
    t.do(**offer.command, extras=["Backstab"], situation=["advantage"], dice=[15, 2, 1, 1, 1])
    assert (wounds(t, foe), t[hero]["actions"]["reaction"], t[hero]["actions"]["action"]) == (7, 0, 0)


def test_each_of_several_attacks_takes_its_own_real_die():
    t = Table("dnd5e")
    hero, foe = duel(t, {"powers": [power("Rays", block("attack", bonus=0, times=3, damage=damage(5)))]})
    assert card(t, hero, "Rays").offers[0].d20s == 3
    t.do("play_card", actor=hero, card="Rays", target=foe, naturals=[12, 3, 15])
    assert wounds(t, foe) == 10


def test_a_called_result_is_for_the_chosen_option():
    t = Table("dnd5e")
    options = [{"name": name, "then": [block("attack", bonus=-50, damage=damage(n))]} for n, name in enumerate("AB", 1)]
    hero, foe = duel(t, {"powers": [power("Either", block("choose", options=options))]})
    play(t, hero, "Either", foe, choice="B", outcome="hit")
    assert wounds(t, foe) == 2


def test_a_weapon_aimed_at_two_is_two_attacks_in_5e():
    t = Table("dnd5e")
    hero, foe = duel(t, {"powers": [DAGGER]})
    t.refused("play_card", actor=hero, card="Dagger", targets=[foe, t.foe("Other")])


def test_without_automatic_riders_a_hit_only_reminds():
    t = Table("dnd4e", automatic_riders=False)
    stance = power("Stance", block("effect", name="Braced"), card={"aim": "self"}, cost="minor")
    hero, foe = duel(t, {"powers": [SHROUD, stance]})
    assert ("Hit", "Ongoing 5 fire (save ends).") in card(t, hero, "Ember Cloak").promises[0].leaves
    play(t, hero, "Ember Cloak", foe, "hit")
    assert (wounds(t, foe), t[foe]["effects"]) == (2, [])
    assert "Ember Cloak, for Ditch Thing: Ongoing 5 fire (save ends)." in t.said()
    play(t, hero, "Stance")
    assert [each["name"] for each in t[hero]["effects"]] == ["Braced"]


@pytest.mark.parametrize("typed", ["with the card", "after it"])
def test_a_rider_typed_by_hand_is_taught_to_every_foe_of_its_kind(typed):
    t = Table("dnd4e")
    hero, foe = duel(t, {"max_hp": 500}, {"powers": [CLAW]})
    twin, dazed = t.foe("Ditch Thing", powers=[CLAW]), {"condition": "dazed", "until": "save_ends"}
    t.next()
    play(t, foe, "Claw", hero, "hit", effects=[dazed] if typed == "with the card" else [])
    if typed == "after it":
        t.do("add_effect", target=hero, **dazed)
    (offer,) = card(t, foe, "Claw").follow_ups
    assert (offer.label, offer.note) == ("Always do this", "On a hit, dazed (save ends).")
    t.do(**offer.command)
    assert t.said(by=hero) == "" and card(t, foe, "Claw").follow_ups == []
    t.refused("teach_card", Stale, actor=foe)
    t.do("remove_effect", effect=t[hero]["effects"][0]["id"])
    play(t, twin, "Claw", hero, "hit", overrule=True)
    assert "dazed" in t[hero]["conditions"]


def test_what_was_added_to_a_card_follows_the_powers_numbers():
    t = Table("dnd4e")
    added = [block("addition", when="hit", then=[block("effect", condition="prone")])]
    hero, foe = duel(t, {"powers": [DAGGER | {"mechanics": added, "damage": [{"dice": "9"}]}]})
    play(t, hero, "Dagger", foe, "hit")
    assert (wounds(t, foe), list(t[foe]["conditions"])) == (9, ["prone"])


@pytest.mark.parametrize(
    ("game", "edition", "item", "cost", "healed"),
    [
        ("dnd5e", "2014", "Potion of Healing", "action", 4),
        ("dnd5e", "2024", "potion of healing (greater)", "bonus", 8),
        ("dnd4e", "", "Potion of Healing (heroic tier)", "minor", 10),
        ("pf2e", "", "Healing Potion (Lesser)", "action", 7),
        ("pf2e", "", "Moderate Elixir of Life", "action", 17),
        ("pf2e", "", "Potion of Leaping", "action", 0),
    ],
)
def test_one_tap_drinks_a_potion_pays_for_it_and_takes_it_from_stock(game, edition, item, cost, healed):
    t = Table(game, edition=edition)
    hero, _ = duel(t, {"surges": 2})
    t.do("gain_treasure", holder=hero, items={item: 1, "Rope": 1, "Case, Map or Scroll": 1})
    t.do("damage", target=hero, amount=30)
    (closed,) = rules.Scene(t.document, t.rulebook).cards(rules.GM, hero)
    actions = t[hero]["actions"][cost]
    t.do(**closed.offers[0].command, by=hero, dice=ONES)
    assert (closed.price.split(",")[0], wounds(t, hero), t[hero]["actions"][cost]) == (
        "1 left",
        30 - healed,
        actions - 1,
    )
    assert [line.balance for line in t.ledger(hero, f"item:{item}")] == [1, 0] and t.controls(hero).cards == []
    assert game != "dnd4e" or t.has(hero, "surges") == 1


def test_the_most_used_cards_come_first_once_the_turn_is_over():
    t = Table("dnd5e")
    hero, foe = duel(t, {"powers": [DAGGER, {"name": "Shout"}, {"name": "Wave"}], "attacks": 2, "favourites": ["Wave"]})
    for _ in range(2):
        play(t, hero, "Dagger", foe, "miss")
    assert [each.place for each in t.controls(hero).cards] == [None, None, 0]
    t.next()
    assert [each.place for each in t.controls(hero).cards] == [1, None, 0]


def test_a_card_that_its_game_cannot_play_says_so_and_spoils_no_other():
    t = Table("dnd4e")
    hero, _ = duel(t, {"powers": [power("Odd", block("save", ability="dex")), DAGGER]})
    odd, dagger = t.controls(hero).cards
    assert "no “dex” saving throw" in odd.refusal and not dagger.refusal


def test_a_card_names_the_weapon_whose_dice_it_rolls():
    t = Table("dnd4e")
    lunge = {
        "name": "Lunge",
        "attack": {"bonus": 3},
        "hit": "2[W] damage. If the target is prone, it takes 3 extra damage.",
    }
    hero, _ = duel(t, {"powers": [lunge, DAGGER], "abilities": {"dex": 4}})
    applies = dict(card(t, hero, "Lunge").promises[0].applies)
    assert (applies["Weapon"], applies["Hit"]) == ("Dagger", "2d4 damage, 3 more if the target is prone")
