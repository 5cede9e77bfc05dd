"""What the screens and the log say, where the plain reading once misled."""

import pytest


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


def test_the_dying_value_shows_until_it_ends(pf2e):
    asha = pf2e.character("Asha")
    pf2e.do("damage", target=asha, amount=40)
    pf2e.do("damage", target=asha, amount=1)
    assert pf2e.has(asha, "dying") == 2
    pf2e.do("heal", target=asha, amount=1)
    assert not pf2e.has(asha, "dying")


@pytest.mark.parametrize(
    ("text", "condition"),
    [
        ("On a failure the target is restrained.", "restrained"),
        ("It must make a DC 12 Strength saving throw or be knocked prone.", "prone"),
        ("A prone target has disadvantage on the save.", None),
        ("It must save or be poisoned. A day later it must save or fall unconscious.", None),
    ],
)
def test_a_save_preselects_only_a_condition_that_its_text_plainly_gives(dnd5e, text, condition):
    ogre = dnd5e.foe("Ogre", powers=[{"name": "Roar", "save": {"ability": "str", "dc": 12}, "text": text}])
    (card,) = dnd5e.controls(ogre).cards
    offer = next(each for each in card.offers if each.label == "Force the save")
    assert next(each.default for each in offer.inputs if each.name == "condition") == condition
