import pytest

from combat.forms.amounts import read_amount
from combat.forms.effects import read_effect
from combat.forms.rolls import read_roll
from rules import Malformed
from rules.engine.catalogue import systems

DND4E, PF2E = systems()["dnd4e"], systems()["pf2e"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("12", {"amount": 12}),
        (" 12 FIRE damage", {"amount": 12, "damage_types": ["fire"]}),
        ("12fire", {"amount": 12, "damage_types": ["fire"]}),
        ("fire 12", {"amount": 12, "damage_types": ["fire"]}),
        ("7 + 5", {"amount": 12}),
        ("2D6 + 3", {"roll": "2d6+3"}),
        ("d8 cold, nec", {"roll": "1d8", "damage_types": ["cold", "necrotic"]}),
        ("4 silver", {"amount": 4, "damage_types": ["silver"]}),
    ],
)
def test_damage_as_it_is_called_out(typed, meant):
    assert read_amount(typed, DND4E, is_damage=True) == meant


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("2d", "not a number or dice"),
        ("fire", "Type an amount"),
        ("5 fire 3 cold", "one amount"),
        ("5 fire + 3 cold", "one amount"),
        ("-5", "below 0"),
        ("9" * 500, "too long"),
    ],
)
def test_an_amount_that_cannot_be_read_says_why(typed, message):
    with pytest.raises(Malformed, match=message):
        read_amount(typed, DND4E, is_damage=True)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("daz", {"condition": "dazed"}),
        ("Dazed and slow", {"condition": "dazed", "also": ["slowed"]}),
        ("dazed (save ends)", {"condition": "dazed", "until": "save_ends"}),
        ("prone for 3 rounds", {"condition": "prone", "rounds": 3}),
        ("Hunter’s Quarry", {"name": "Hunter’s Quarry"}),
        ("ongoing 5 fire and necrotic", {"ongoing": {"amount": 5, "damage_types": ["fire", "necrotic"]}}),
        ("5 ongoing", {"ongoing": {"amount": 5, "damage_types": []}}),
        ("resist 5 cold", {"resistances": {"cold": 5}}),
        ("regen 3", {"regeneration": 3}),
        ("−2 to all defences", {"modifiers": [{"to": "defenses", "amount": -2}]}),
        ("+2 power bonus to AC", {"modifiers": [{"to": "ac", "amount": 2, "type": "power"}]}),
        (
            "+2 attack until my next turn",
            {"modifiers": [{"to": "attack", "amount": 2}], "until": "source_turn_start"},
        ),
        (
            "Bless, +1d4 attack and saves",
            {"name": "Bless", "modifiers": [{"to": "attack", "dice": "+1d4"}, {"to": "saves", "dice": "+1d4"}]},
        ),
    ],
)
def test_an_effect_as_it_is_said(typed, meant):
    assert read_effect(typed, DND4E) == meant


def test_a_valued_condition():
    assert read_effect("fri 2", PF2E) == {"condition": "frightened", "value": 2}


@pytest.mark.parametrize(("typed", "message"), [("", "Type a condition"), ("+2", "Say what"), ("+2 luck", "Say what")])
def test_an_effect_that_cannot_be_read_says_why(typed, message):
    with pytest.raises(Malformed, match=message):
        read_effect(typed, DND4E)


@pytest.mark.parametrize(
    ("typed", "is_total", "natural", "meant"),
    [
        ("", False, "", {}),
        ("14", False, "", {"natural": 14}),
        ("14, 6 3", False, "", {"dice": [14, 6, 3]}),
        ("23", True, "", {"total": 23}),
        ("27", True, "20", {"total": 27, "natural": 20}),
        ("", True, "1", {"natural": 1}),
    ],
)
def test_the_roll_box(typed, is_total, natural, meant):
    assert read_roll(typed, is_total=is_total, natural=natural) == meant
