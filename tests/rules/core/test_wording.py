"""What the screens and the log say, where the plain reading once misled."""

import pytest
from pydantic import TypeAdapter

from rules.core.words import amount_of
from rules.mechanics.language import Outcomes
from rules.mechanics.sentences import in_words


def test_an_effect_with_a_condition_and_damage_is_named_for_both(dnd4e):
    ogre = dnd4e.foe("Ogre")
    dnd4e.do("add_effect", target=ogre, condition="slowed", ongoing={"amount": 5, "damage_types": ["fire"]})
    assert dnd4e.said() == "Ogre: Slowed, Ongoing 5 fire."


def test_one_overrule_is_told_once_and_actions_are_named_in_full(dnd4e):
    asha, ogre = dnd4e.character("Asha"), dnd4e.foe("Ogre")
    dnd4e.rule("power-recharge")
    dnd4e.do("start_session")
    dnd4e.begin(ogre, asha)
    dnd4e.do("recharge", actor=asha, points=1, take_10=True, overrule=True)
    assert dnd4e.said().count("It is not Asha’s turn.") == 1
    dnd4e.do("act", actor=ogre, cost="minor")
    assert dnd4e.said() == "Ogre spends 1 minor action."
    assert dnd4e.refused("act", actor=ogre, cost="immediate") == "Ogre has no immediate action on their own turn."


def test_a_wasted_surge_and_a_flat_amount_are_told_plainly(dnd4e):
    asha = dnd4e.character("Asha", surges=5)
    dnd4e.do("spend_surge", target=asha)
    assert dnd4e.said() == "Asha regains no hit points (healing surge)."
    dnd4e.do("damage", target=asha, roll="3")
    assert dnd4e.said() == "Asha takes 3 damage."


def test_the_dying_value_shows_and_can_be_rolled_down_outside_a_fight(pf2e):
    asha = pf2e.character("Asha")
    pf2e.do("damage", target=asha, amount=40)
    pf2e.do("damage", target=asha, amount=1)
    assert pf2e.has(asha, "dying") == 2
    pf2e.do(**pf2e.offer(asha, "Recovery check").command, dice=[12])
    assert pf2e.has(asha, "dying") == 1
    pf2e.do("heal", target=asha, amount=1)
    assert not pf2e.has(asha, "dying")


def test_a_request_to_the_gm_names_what_is_asked(dnd4e):
    asha, ogre = dnd4e.character("Asha"), dnd4e.foe("Ogre")
    dazed = dnd4e.do("add_effect", target=ogre, condition="dazed")["id"]
    weakening = {"condition": "slowed", "modifiers": [{"to": "attack", "amount": -2}]}
    for command, words in [
        ({"type": "act", "actor": asha, "action": "second-wind"}, "Second wind. Asha has no healing surges left."),
        ({"type": "act", "actor": asha, "cost": "minor"}, "spend 1 minor action."),
        ({"type": "remove_effect", "effect": dazed}, "end Dazed on Ogre."),
        ({"type": "add_effect", "target": ogre, **weakening}, "slowed, -2 attack on Ogre."),
    ]:
        dnd4e.do("ask_gm", by=asha, command=command)
        assert dnd4e.said() == f"Asha asks to bend the rules: {words}"


def test_old_concentration_ends_first(dnd5e):
    fog = {"name": "Fog", "slot": 1, "cost": "free", "keywords": ["concentration"]}
    mage = dnd5e.character("Mage", powers=[fog], spell_slots={"1": 2, "3": 1})
    for _ in range(2):
        dnd5e.do("use_power", actor=mage, power="Fog")
    assert dnd5e.said().startswith("Concentrating on Fog ends on Mage. Mage: Concentrating on Fog.")


def test_a_dying_character_has_a_roll_to_make_outside_a_fight(any_game):
    asha = any_game.character("Asha", surges=1)
    any_game.do("damage", target=asha, amount=40)
    (offer,) = next(each for each in any_game.controls(asha, by=asha).panels if each.title == "Dying").offers
    any_game.do(**offer.command, by=asha, dice=[20])
    assert any_game.refused(**offer.command) == "Asha is not dying."


@pytest.mark.parametrize(
    ("label", "one"),
    [
        ("Healing surges", "Healing surge"),
        ("Hit dice (d8)", "Hit die (d8)"),
        ("Level 1 slots", "Level 1 slot"),
        ("slots 3", "slot 3"),
        ("Points of light", "Point of light"),
        ("Bennies", "Benny"),
        ("Torches", "Torch"),
        *((each, each) for each in ("Luck", "Stress", "Focus", "Chaos", "XP")),
    ],
)
def test_one_of_a_counter(label, one):
    assert (amount_of(1, label), amount_of(2, label)) == (f"1 {one}", f"2 {label}")


@pytest.mark.parametrize(
    ("outcome", "ending"),
    [
        ({"kind": "lose", "amount": 1, "resource": "surges"}, "loses 1 surge"),
        ({"kind": "lose", "amount": 2, "resource": "surges"}, "loses 2 surges"),
        ({"kind": "heal", "amount": 1}, "regains 1 hit point"),
        ({"kind": "effect", "condition": "prone", "rounds": 1}, "for 1 round"),
    ],
)
def test_a_sentence_counts_one_in_the_singular(outcome, ending):
    (part,) = TypeAdapter(Outcomes).validate_python([outcome])
    assert in_words(part).endswith(ending)


def test_a_challenge_counts_one_in_the_singular(dnd4e):
    dnd4e.character("Asha")
    dnd4e.do("start_challenge", name="Leap", successes=1, failures=1)
    assert "Leap: 1 success before 1 failure." in dnd4e.said()


def test_a_card_that_heals_keeps_the_capitals_of_its_name(dnd4e):
    card = {"kind": "card", "aim": "allies", "then": ["surge"]}
    asha = dnd4e.character("Asha", powers=[{"name": "Kind Word", "mechanics": [card]}], surges=5)
    dnd4e.do("damage", target=asha, amount=5)
    dnd4e.do("play_card", actor=asha, card="Kind Word", target=asha)
    assert "Asha regains 5 hit points (Kind Word)." in dnd4e.said()
