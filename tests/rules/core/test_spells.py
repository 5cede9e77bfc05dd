import pytest

from rules import NotYours, Refusal
from rules.core.cards.spells import read_components

BOLT = {"name": "Bolt", "slot": 1, "attack": {"bonus": 5, "kind": "ranged"}}


@pytest.mark.parametrize(
    ("typed", "read"), [("VSM", "vsm"), ("v, s", "vs"), ("V, M (a moss's stem)", "vm"), ("Somatic", "s"), ("", "")]
)
def test_components_as_people_write_them(typed, read):
    assert read_components(typed) == set(read)


def test_the_lowest_slot_that_serves_is_spent_however_the_spell_is_used(dnd5e):
    t = dnd5e
    mage = t.character("Mage", powers=[BOLT], spell_slots={"1": 1, "2": 1, "3": 1})
    t.do("cast", actor=mage, spell="bolt", slot=3)
    t.do("attack", actor=mage, target=mage, power="Bolt")
    assert [t.has(mage, f"slots_{level}") for level in (1, 2, 3)] == [0, 1, 0]
    t.do("use_power", actor=mage, power="Bolt")
    assert t.refused("cast", actor=mage, spell="Bolt") == "Mage has no slot of level 1 or higher left."
    assert t.controls(mage).cards[0].offers[0].refusal
    t.do("cast", actor=mage, spell="Bolt", slot=0)
    t.do("rest", kind="short")
    assert t.has(mage, "slots_1") == 0
    t.do("rest", kind="long")
    assert [t.has(mage, f"slots_{level}") for level in (1, 2, 3)] == [1, 1, 1]


def test_a_spell_with_its_own_uses_takes_no_slot(dnd5e):
    mage = dnd5e.character("Mage", powers=[BOLT | {"usage": "daily"}], spell_slots={"1": 1})
    dnd5e.do("cast", actor=mage, spell="Bolt")
    assert (dnd5e.has(mage, "slots_1"), dnd5e[mage]["powers"]) == (1, {"Bolt": 0})


def test_a_healing_spell_spends_its_slot_and_action_and_heals_in_one_command(dnd5e):
    t, salve = dnd5e, {"name": "Salve", "slot": 1, "cost": "bonus", "healing": "1d4+3"}
    t.begin(priest := t.character("Priest", powers=[salve], spell_slots={"1": 1, "2": 1}), hurt := t.character("Hurt"))
    t.do("damage", target=hurt, amount=20)
    salving = {"actor": priest, "power": "Salve", "target": hurt, "roll": "2d4+3"}
    assert t.do("heal_with", by=priest, slot=2, dice=[4, 1], **salving) == {"healed": 8}
    assert (t.has(priest, "slots_1"), t.has(priest, "slots_2"), t[priest]["actions"]["bonus"]) == (1, 0, 0)
    with pytest.raises(Refusal, match="bonus-action spell"):
        t.do("heal_with", by=priest, **salving)
    with pytest.raises(NotYours):
        t.do("heal_with", by=hurt, **salving)
