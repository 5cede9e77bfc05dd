"""The limits of play, at the figures that docs/hosting.md gives. The other limits are tested with their pages."""

import re

import pytest

from rules import RulesError
from tests.server import ROOT


def documented(what):
    row = re.search(rf"^\| {what}[^|]*\|(.*)\|$", (ROOT / "docs/hosting.md").read_text(), re.MULTILINE)[1]
    return [int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*\d", row)]


def assert_refused(t, limit, type, **fields):
    before = t.document
    with pytest.raises(RulesError) as refusal:
        t.do(type, **fields)
    assert str(limit) in refusal.value.message.replace(",", "")
    assert t.document == before


def test_creatures(t):
    (most,), rat = documented("Creatures at a table"), {"name": "Rat", "max_hp": 1}
    t.do("start_encounter")
    for _ in range(most // 20):
        t.do("add_creature", sheet=rat, count=20)
    assert_refused(t, most, "add_creature", sheet=rat)


def test_effects(t):
    (most,), ada = documented("Effects on one creature"), t.character("Ada")
    for number in range(most):
        t.do("add_effect", target=ada, name=f"Charm {number}")
    assert_refused(t, most, "add_effect", target=ada, name="One more")


def test_dice_and_amounts(t):
    (length, dice, sides), (amount,) = documented("A dice formula"), documented("An amount")
    ada = t.character("Ada")
    attack = {"actor": ada, "target": t.foe("Mountain", max_hp=amount), "outcome": "hit"}
    t.do("attack", **attack, damage=f"{dice}d{sides}")
    for limit, past_it in [(length, "1+" * length + "1"), (dice, "999999999d6"), (sides, f"1d{sides + 1}")]:
        assert_refused(t, limit, "attack", **attack, damage=past_it)
    t.do("heal", target=ada, amount=amount)
    assert_refused(t, amount, "heal", target=ada, amount=amount + 1)
