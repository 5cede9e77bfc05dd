import re
from pathlib import Path

import pytest

from rules import Malformed, Power
from rules.block import Mechanic, Part
from rules.errors import validate
from rules.mechanics import formulas, sentences
from rules.mechanics.events import When
from rules.mechanics.language import OutcomeBlock, Price, Requirement, Whom
from tests.rules.mechanics.building import block, damage, duel, play, power, trait
from tests.rules.mechanics.test_cards import BITE
from tests.rules.mechanics.test_features import RAGE, SNEAK_ATTACK
from tests.rules.table import Table

KNOWN = {"level": 7, "damage": 9, "slot": 3, "con": -1, "@ki": 2}


def parts(base=Part):
    return [each for kind in base.__subclasses__() for each in (kind, *parts(kind))]


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("1d8 + level", "1d8+7"),
        ("damage / 2", "4"),
        ("4d6 + (slot - 1) * 1d6", "6d6"),
        ("level[1: 1d10, 5: 2d10, 11: 3d10] + max(1, con)", "2d10+1"),
        ("slot[4: 1d6]", "0"),
        ("-@ki - d4", "-1d4-2"),
        ("2 * (1d4 + 1)", "2d4+2"),
    ],
)
def test_a_formula_comes_to_dice(text, result):
    assert str(formulas.parse(text)(lambda whose, name: KNOWN[name])) == result


@pytest.mark.parametrize(
    ("amount", "problem"),
    [
        ("1d8 + levle", "no number is called “levle”"),
        ("1d6 * 1d6", "dice can only be added"),
        ("2d6 / 2", "dice can only be added"),
        ("(level", "“)” is missing"),
        ("level +", "stops too soon"),
        ("print('x')", "no number is called"),
        ("999d6", "too large"),
        ("(" * 20 + "1" + ")" * 20, "more than 8 deep"),
        ("1+" * 200 + "1", "at most 300 characters"),
        (True, "needs a number"),
    ],
)
def test_a_bad_formula_is_refused_with_its_place(amount, problem):
    with pytest.raises(Malformed) as raised:
        validate(Power, power("Zap", "end_effect", block("damage", amount=amount)))
    assert raised.value.message.startswith("Mechanics › 1 › then › 2 › amount: ")
    assert problem in raised.value.message


def test_a_misspelt_block_and_mechanics_past_the_limits_are_refused():
    nested = block("damage")
    for _ in range(300):
        nested = block("damage", then=[nested])
    wide = block("damage", then=[block("damage")] * 20)
    for then, problem in (([block("damge")], "is not one of"), ([nested], "10 deep"), ([wide] * 20, "400 blocks")):
        with pytest.raises(Malformed, match=problem):
            validate(Power, power("Zap", *then))


def test_a_formula_that_grows_too_large_in_play_is_refused_by_name():
    t = Table("dnd5e")
    hero, foe = duel(t, {"level": 20, "powers": [power("Doom", block("damage", amount="level * 20d6"))]})
    assert t.refused("play_card", actor=hero, card="Doom", target=foe).startswith("Doom: “level * 20d6” cannot be used")


def test_traits_that_keep_setting_each_other_off_are_refused_by_name():
    t = Table("dnd5e")
    thorns = block("trigger", when="damaged", then=[block("damage", whom="attacker")])
    sheet = {
        "max_hp": 1000,
        "traits": [trait("Thorns", thorns)],
        "powers": [power("Poke", block("attack", damage=damage(1)))],
    }
    hero, foe = duel(t, sheet, sheet)
    play(t, hero, "Poke", foe, "miss", cost="free")
    assert "Thorns → Thorns" in t.refused("play_card", actor=hero, card="Poke", target=foe, called=["hit"])


@pytest.mark.parametrize("written", [BITE, RAGE, SNEAK_ATTACK], ids=lambda each: each["name"])
def test_mechanics_are_stored_as_they_were_read(written):
    read = Power.model_validate(written)
    assert Power.model_validate_json(read.model_dump_json()) == read
    assert Power.model_validate(read.model_dump(exclude_defaults=True)) == read


def test_a_card_reads_as_a_sentence():
    assert sentences.sentence(Power.model_validate(BITE).mechanics[0]) == (
        "Attack the creature at 5, for 1d6+2 piercing damage; on a hit, the creature makes a DC 12 con save against "
        "4d6 poison damage, with half on a success; on a failure, the creature gets poisoned until they save."
    )


def test_every_gap_in_a_sentence_is_a_field():
    for kind in parts():
        assert {*sentences.GAP.findall(sentences.template(kind)), *kind.choices} <= set(kind.model_fields), kind


def test_the_reference_names_every_block_and_number():
    named = set(re.findall(r"`(\w+)`", (Path(__file__).parents[3] / "docs/mechanics.md").read_text(encoding="utf-8")))
    kinds = {kind for base in (Mechanic, OutcomeBlock, Requirement, Whom, When, Price) for kind in base.family}
    assert (kinds | set(formulas.NUMBERS)) - named == set()
