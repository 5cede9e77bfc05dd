from dataclasses import replace

import pytest

from rules.optional.improvised_action.rewriting import Improviser, rewrite

LEVEL_14 = Improviser(level=14, weapon_die=8, attack_ability="str", attack_bonus=9)


@pytest.mark.parametrize(
    ("printed", "rewritten", "rolled"),
    [
        ("2[W] + Strength modifier damage.", "2d8+7 damage.", ["2d8+7"]),
        ("1dW + Str mod + Wis mod cold damage", "1d8+7 cold damage", ["1d8+7"]),
        ("1d6 + Strength or Dexterity modifier.", "1d6+7.", ["1d6+7"]),
        ("3d6 fire damage plus 1d4 acid damage.", "3d6+3 fire damage plus 1d4+3 acid damage.", ["3d6+3", "1d4+3"]),
        ("1[W] + Strength modifier damage per attack.", "1d8+7 damage per attack.", ["1d8+7"]),
        ("Wisdom modifier damage.", "3 damage.", ["3"]),
        ("5 + Strength modifier damage.", "8 damage.", ["8"]),
        ("10 damage, and ongoing 5 fire damage.", "10 damage, and ongoing 5 fire damage.", ["10"]),
        ("Ongoing damage equal to your Wisdom modifier.", "Ongoing damage equal to 3.", []),
        ("Push it a number of squares equal to your Strength modifier.", "Push it 2 squares.", []),
        ("Slide the target’s pet Wis mod squares.", "Slide the target’s pet 1 square.", []),
        ("You gain a bonus equal to 1 + your Charisma modifier.", "You gain a bonus equal to 2.", []),
        (
            "You gain resistance to all damage equal to your Strength modifier.",
            "You gain resistance to all damage equal to 2.",
            [],
        ),
        ("An ally regains 2d6 hit points.", "An ally regains 2d6 hit points.", []),
        ("It makes a Strength check.", "It makes a Strength check.", []),
        (
            "1d6 damage.\nLevel 11: 2d6 damage.\nLevel 21: 3d6 damage.",
            "1d6+3 damage.\nLevel 11: 2d6+3 damage.\nLevel 21: 3d6+3 damage.",
            ["2d6+3"],
        ),
        ("4 damage.\nSecondary Attack: Strength vs. Will", "4 damage.\nSecondary Attack: +9 vs. Will", ["4"]),
        ("4 damage.\nMoon Pact: You gain 3 + Wisdom modifier hit points.", "4 damage.", ["4"]),
        ("4 damage. If you have the Grim Presence class feature, shift 1.", "4 damage.", ["4"]),
    ],
)
def test_a_line_converts_with_nothing_to_check(printed, rewritten, rolled):
    line = rewrite(printed, LEVEL_14)
    assert (line.text, [part.dice for part in line.damage], line.to_check) == (rewritten, rolled, [])


def test_a_bonus_that_applies_only_sometimes_is_not_taken_for_a_class_build():
    assert rewrite("4 damage.\nSometimes: +1 to attack rolls at dusk", LEVEL_14).to_check == []


def test_a_modifier_alone_deals_at_least_1():
    assert rewrite("Wisdom modifier damage.", replace(LEVEL_14, level=2)).text == "1 damage."


def test_with_no_attack_roll_every_ability_is_another():
    who, printed = replace(LEVEL_14, attack_ability=None), "Shift Strength modifier squares."
    assert rewrite(printed, replace(who, attacks=False)).text == "Shift 1 square."
    assert rewrite(printed, who).to_check


@pytest.mark.parametrize(
    ("printed", "mark"),
    [
        ("You shift half your Dexterity modifier squares.", "half your Dexterity modifier"),
        ("It gains a bonus equal to your enhancement bonus.", "enhancement bonus"),
        ("It takes a penalty equal to its Wisdom modifier.", "Wisdom"),
        ("It is dazed. Sylvan Way: It falls.", "Sylvan Way"),
        ("It falls, if you are a sorcerer with Tide Magic.", "Tide Magic"),
        ("999[W] damage.", "[W]"),
    ],
)
def test_what_cannot_be_read_stays_and_is_marked(printed, mark):
    line = rewrite(printed, LEVEL_14)
    assert line.text == printed
    assert mark in line.to_check[0]
