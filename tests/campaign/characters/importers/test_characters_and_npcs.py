import pytest

from tests.campaign.characters.importers.samples import (
    ADVENTURE_TOOLS,
    CHARACTER_BUILDER,
    beyond,
    button,
    foundry,
    pathbuilder,
    read,
    sheet,
)


@pytest.mark.parametrize("file", [beyond(), {"character": beyond()}, {"success": True, "data": beyond()}])
def test_beyond_totals_are_worked_out(file):
    oda = sheet(file, "dnd5e")
    assert (oda.level, oda.max_hp, oda.defenses, oda.initiative) == (5, 28 + 5 * 3, {"ac": 18}, 3)
    assert (oda.saves["wis"], oda.saves["con"], oda.spell_slots) == (6, 2, {"1": 4, "2": 3, "3": 2})
    assert button(oda.power("Mace")) == "+5 ac, 1d6+2 bludgeoning"
    assert button(oda.power("Ember")) == "DC 14 dex half, 3d6 fire"
    assert (oda.power("Rebuke").usage, oda.power("Rebuke").uses) == ("encounter", 2)


def test_beyond_features_that_attack_or_force_a_save():
    claws = {"attackTypeRange": 1, "isProficient": True, "dice": {"diceString": "1d4"}, "damageTypeId": 3}
    breath = {"saveStatId": 2, "abilityModifierStatId": 3, "dice": {"diceString": "2d6"}, "damageTypeId": 6}
    glare = {"snippet": "It makes a CON saving throw (DC {{savedc:wis}})."}
    actions = [
        {"name": "Claws", **claws},
        {"name": "Breath", "snippet": "Or half.", **breath},
        {"name": "Glare", **glare},
    ]
    oda = sheet(beyond(actions={"race": actions}))
    buttons = [button(oda.power(name)) for name in ("Claws", "Breath", "Glare")]
    assert buttons == ["+5 ac, 1d4+2 slashing", "DC 13 dex half, 2d6 cold", "DC 14 con none"]


def test_healing_spells_bring_their_dice():
    cure = {"type": "bonus", "subType": "hit-points", "die": {"diceString": "1d8"}, "usePrimaryStat": True}
    salve = {"definition": {"name": "Salve", "level": 1, "modifiers": [cure]}}
    assert sheet(beyond(spells={"race": [salve]})).power("Salve").healing == "1d8+3"
    system = {"level": {"value": 1}, "traits": {"value": ["healing"]}, "damage": {"0": {"formula": "1d10+4"}}}
    assert sheet(foundry({"type": "spell", "name": "Salve", "system": system})).power("Salve").healing == "1d10+4"


@pytest.mark.parametrize("file", [beyond(), CHARACTER_BUILDER])
def test_player_names_are_not_kept(file):
    (found,) = read(file).sheets
    assert found.is_character
    assert "secret" not in found.sheet.model_dump_json()


def test_pathbuilder():
    tamsin = sheet(pathbuilder(), "pf2e")
    assert (tamsin.max_hp, tamsin.defenses, tamsin.initiative) == (8 + 5 * 9, {"ac": 20}, 10)
    assert (tamsin.saves, tamsin.skills["athletics"]) == ({"fortitude": 9, "reflex": 12, "will": 10}, 0)
    assert {power.name: button(power) for power in tamsin.powers} == {
        "Staff": "+8 ac, 2d4",
        "Fist": "+10 ac, 1d4 bludgeoning",
    }
    assert tamsin.spell_slots == {"1": 3, "2": 3, "3": 2}


def test_pathbuilder_spells_become_cards_that_cost_a_slot_or_a_focus_point():
    known = [{"spellLevel": 2, "list": ["Mend", "Gust"]}, {"spellLevel": 0, "list": ["Spark"]}]
    casters = [
        {"name": "Druid", "perDay": [5, 3, 2], "spells": known, "prepared": [{"spellLevel": 1, "list": ["Mend"] * 2}]},
        {"name": "Gift", "innate": True, "spells": [{"spellLevel": 1, "list": ["Veil"]}]},
    ]
    focus = {"focusPoints": 1, "primal": {"wis": {"focusSpells": ["Thorn"]}}}
    spells = sheet(pathbuilder(spellCasters=casters, focus=focus)).powers[2:]
    assert {spell.name: (spell.slot, spell.usage, "focus" in spell.keywords) for spell in spells} == {
        "Spark": (0, "at-will", False),
        "Mend": (1, "at-will", False),
        "Gust": (2, "at-will", False),
        "Veil": (1, "daily", False),
        "Thorn": (None, "at-will", True),
    }


def test_pathbuilder_takes_a_newer_exports_totals_and_loose_numbers():
    bow = {"name": "Shortbow", "die": "d6", "attack": 12, "damageBonus": 1, "damageType": "P"}
    attributes = {"ancestryhp": "8", "classhp": 6.0, "bonushp": None}
    tamsin = sheet(pathbuilder(weapons=[bow], attributes=attributes, level="5"))
    assert (tamsin.max_hp, button(tamsin.powers[0]), tamsin.powers[0].attack.kind) == (
        48,
        "+12 ac, 1d6+1 piercing",
        "ranged",
    )


def test_foundry():
    wyrm = sheet(foundry(), "pf2e")
    assert (wyrm.level, wyrm.max_hp, wyrm.initiative, wyrm.saves["will"]) == (4, 60, 14, 8)
    assert (wyrm.resistances, wyrm.vulnerabilities) == ({"bludgeoning": 3, "piercing": 3}, {"area": 5})
    assert (wyrm.regeneration, wyrm.regeneration_stopped_by) == (5, ["fire", "cold"])
    barb, thrown, spit = wyrm.powers
    assert (button(barb), barb.damage[1].persistent) == ("+13 ac, 2d8+4 piercing, 1d4 bleed", True)
    assert thrown.name == "Barb (ranged)"
    assert (button(spit), spit.count, spit.usage) == ("DC 21 reflex half, 5d6 acid", 2, "recharge")
    assert spit.text == "5d6 acid in a 30-foot line (DC 21 basic Reflex). It can't spit again for 1d4 rounds."


@pytest.mark.parametrize(
    "file",
    [
        foundry({"name": "Odd", "type": "spell", "system": {}}),
        beyond(spells={"race": [{"definition": {"name": "Odd"}}]}),
    ],
)
def test_one_odd_spell_does_not_lose_the_sheet(file):
    reading = read(file)
    assert reading.sheets[0].sheet.powers
    assert reading.skipped[0].startswith("A spell")


def test_character_builder():
    brea = sheet(CHARACTER_BUILDER, "dnd4e")
    assert (brea.name, brea.class_name, brea.level, brea.max_hp, brea.surges) == ("Bréa", "Warlord", 6, 55, 9)
    assert (brea.defenses, brea.abilities["str"], brea.resistances) == ({"ac": 21, "will": 18}, 4, {"cold": 5})
    smash, stare, word = brea.powers
    assert (button(smash), smash.usage, smash.level, smash.half_on_miss) == ("+11 ac, 2d10+6", "encounter", 3, True)
    assert (button(stare), stare.attack.kind) == ("+6 will", "ranged")
    assert (word.usage, word.uses) == ("encounter", 2)


def test_adventure_tools():
    imp = sheet(ADVENTURE_TOOLS, "dnd4e")
    assert (imp.name, imp.level, imp.rank, imp.max_hp, imp.defenses) == ("Kiln Imp", 7, "elite", 126, {"ac": 21})
    assert (imp.resistances, imp.insubstantial, imp.traits[0].name) == ({"fire": 10}, True, "Heat (aura 2)")
    (lash,) = imp.powers
    assert (button(lash), lash.recharge, lash.cost, lash.attack.kind) == (
        "+12 reflex, 1d10+5 fire",
        5,
        "minor",
        "ranged",
    )


@pytest.mark.parametrize(
    ("file", "system"),
    [
        (beyond(currentXp=750), "dnd5e"),
        (pathbuilder(xp=750), "pf2e"),
        (CHARACTER_BUILDER.replace("<Player>", "<Experience> 750 </Experience><Player>"), "dnd4e"),
        ("Name,Class,HP,XP\nOda,Cleric,20,750", "dnd5e"),
    ],
    ids=["beyond", "pathbuilder", "builder", "spreadsheet"],
)
def test_a_character_brings_their_xp(file, system):
    assert (sheet(file, system).starting_xp, sheet(file, system).xp) == (750, None)
