"""Whatever changes a number in a fight is read, or named under Skipped or Assumed."""

import pytest

from campaign.characters.importers import Unreadable
from campaign.characters.importers.formulas import worked_out
from tests.campaign.characters.importers.samples import (
    CHARACTER_BUILDER,
    SCORES,
    beyond,
    button,
    five_e_bits,
    foundry,
    improved_initiative,
    open5e_v1,
    open5e_v2,
    pathbuilder,
    read,
    sheet,
)


def remarks(file, system=None):
    reading = read(file, system)
    return " ".join([*reading.skipped, *reading.assumed])


def granting(*modifiers, **changes):
    """Level 5, with Str +2, Dex +3, Con +1 and Wis +3."""
    listed = [{"type": kind, "subType": subject, **more} for kind, subject, more in modifiers]
    return beyond(modifiers={"race": listed}, **changes)


HIDE = ("set", "unarmored-armor-class", {"value": 3})
LEATHER = [{"equipped": True, "definition": {"name": "Jerkin", "armorTypeId": 1, "armorClass": 11}}]


@pytest.mark.parametrize(
    ("modifiers", "inventory", "ac"),
    [
        ([HIDE], [], 16),
        ([("set", "unarmored-armor-class", {"value": 7}), ("ignore", "unarmored-dex-ac-bonus", {})], [], 17),
        ([HIDE, ("set", "ac-max-dex-modifier", {"value": 2})], [], 15),
        ([HIDE], LEATHER, 14),
        ([HIDE, ("ignore", "unarmored-while-armored", {})], LEATHER, 16),
    ],
)
def test_beyond_natural_armor(modifiers, inventory, ac):
    assert sheet(granting(*modifiers, inventory=inventory)).defenses == {"ac": ac}


def test_beyond_bonus_that_is_the_proficiency_bonus():
    assert sheet(granting(("bonus", "initiative", {"value": None, "bonusTypes": [1]}))).initiative == 6


def test_beyond_values_set_by_hand():
    typed = [(26, "2", 4), (23, "5", 9), (41, "1", 3), (41, "5", 1), (39, "2", 2), (12, "70", 1), (10, "70", 2)]
    file = beyond(characterValues=[{"typeId": kind, "valueId": of, "value": value} for kind, of, value in typed])
    file["inventory"][2]["id"] = 70
    oda = sheet(file)
    assert (oda.skills["athletics"], oda.skills["stealth"]) == (8, 9)
    assert (oda.saves["str"], oda.saves["wis"], oda.saves["dex"], oda.proficient_saves) == (5, 3, 5, ["str"])
    assert button(oda.power("Mace")) == "+6 ac, 1d6+4 bludgeoning"


def test_beyond_weapon_that_uses_charisma_and_burns():
    file = beyond(characterValues=[{"typeId": 29, "valueId": "70", "value": True}])
    file["stats"][5]["value"], mace = 20, file["inventory"][2]
    mace["id"] = 70
    mace["definition"]["grantedModifiers"] = [{"type": "damage", "subType": "fire", "dice": {"diceString": "1d4"}}]
    assert button(sheet(file).power("Mace")) == "+8 ac, 1d6+5 bludgeoning, 1d4 fire"


def test_beyond_names_what_it_does_not_apply():
    file = granting(
        ("bonus", "armor-class", {"value": 2, "restriction": "in moonlight"}),
        ("bonus", "something-new", {"value": 1}),
        characterValues=[{"typeId": 30, "valueId": "9", "value": 8}],
    )
    assert all(words in remarks(file) for words in ("in moonlight", "something new", "a kind of die set by hand"))


def test_beyond_classes_keep_their_levels():
    warlock = {"id": 2, "level": 2, "definition": {"name": "Warlock", "canCastSpells": True}}
    oda = sheet(beyond(classes=[*beyond()["classes"], warlock]))
    assert (oda.class_levels, oda.spell_dc, oda.spell_attack) == ({"cleric": 5, "warlock": 2}, 14, 6)


@pytest.mark.parametrize("mods", [{}, {"Will": {"Item Bonus": 1}}])
def test_pathbuilder_counts_a_resilient_rune_once(mods):
    assert sheet(pathbuilder(armor=[{"worn": True, "res": "resilient"}], mods=mods)).saves["will"] == 11


@pytest.mark.parametrize(
    ("name", "runes", "hardness"),
    [("Sturdy Shield (Lesser)", [], 10), ("Steel Shield", ["Reinforcing (Minor)"], 8), ("Turnip Lid", [], 0)],
)
def test_pathbuilder_shields(name, runes, hardness):
    file = pathbuilder(armor=[{"name": name, "prof": "shield", "worn": True, "runes": runes}])
    assert (sheet(file).shield_hardness, name in remarks(file)) == (hardness, not hardness)


def test_pathbuilder_weapon_traits():
    names = ("Rapier", "Pick", "Reed Gun - Melee", "Reed Caller - Ranged")
    file = pathbuilder(weapons=[{"name": name, "die": "d6", "str": "greater striking"} for name in names])
    rapier, pick, club, caller, _ = sheet(file).powers
    assert (rapier.critical_dice, pick.critical_dice, pick.keywords) == ("2d8", None, ["fatal d10"])
    assert (club.attack.kind, caller.attack.kind) == ("melee", "ranged")
    assert "The traits of “Reed Caller - Ranged” are not known" in remarks(file)


def test_pathbuilder_focus_spells_listed_as_a_caster_take_no_slot():
    focus = {"magicTradition": "focus", "focusPoints": 2, "spells": [{"spellLevel": 3, "list": ["Halo"]}]}
    tamsin = sheet(pathbuilder(spellCasters=[focus]))
    assert (tamsin.power("Halo").slot, tamsin.power("Halo").keywords) == (None, ["spell", "focus"])


def test_foundry_weak():
    file = foundry()
    file["system"]["attributes"]["adjustment"] = "weak"
    wyrm = sheet(file)
    assert (wyrm.level, wyrm.max_hp, wyrm.defenses["ac"], wyrm.adjustment) == (3, 45, 19, "weak")
    assert button(wyrm.powers[0]) == "+11 ac, 2d8+2 piercing, 1d4 bleed"


def test_a_foundry_immunity_that_the_table_must_judge_is_named_and_the_others_stay():
    but_some_spells = [{"definition": ["item:type:spell", {"or": ["item:slug:glow"]}], "label": "Some.Key"}]
    rules = [{"key": "Immunity", "type": "magic", "exceptions": but_some_spells}]
    file = foundry({"name": "Spellproof", "type": "action", "system": {"rules": rules}})
    file["system"]["attributes"]["immunities"] = [{"type": "fire"}]
    assert sheet(file).immunities == ["fire"]
    assert "Spellproof" in remarks(file)


def test_foundry_items():
    needle = {"bonus": {"value": 9}, "traits": {"value": ["deadly-2d8"]}}
    sting = {"level": {"value": 4}, "description": {"value": "@Damage[floor(@item.level/2)d6[persistent,acid]] damage"}}
    rules = [{"key": "Resistance", "type": "cold", "value": "@actor.level"}]
    lucky = [{"key": "FlatModifier", "selector": "ac", "value": 2, "predicate": ["night"]}]
    file = foundry(
        {"name": "Needle", "type": "melee", "system": needle},
        {"name": "Lid", "type": "shield", "system": {"hardness": 3, "acBonus": 1}},
        {"name": "Marsh", "type": "spellcastingEntry", "system": {"slots": {"slot1": {"max": "3"}}}},
        {"name": "Sting", "type": "spell", "system": sting},
        {"name": "Blubber", "type": "action", "system": {"rules": rules}},
        {"name": "Night Hide", "type": "action", "system": {"rules": lucky}},
    )
    wyrm = sheet(file)
    assert (wyrm.shield_hardness, wyrm.shield_bonus, wyrm.spell_slots, wyrm.resistances["cold"]) == (3, 1, {"1": 3}, 4)
    assert (wyrm.power("Needle").critical_dice, wyrm.power("Sting").text) == ("2d8", "2d6 persistent acid damage")
    assert "area" in wyrm.power("Spit").keywords
    assert "counts: Night Hide." in remarks(file)


def test_foundry_resistance_with_exceptions():
    file = foundry()
    ghostly = {"type": "all-damage", "value": 5, "exceptions": ["force", "ghost-touch"], "doubleVs": ["non-magical"]}
    file["system"]["attributes"]["resistances"] = [ghostly]
    assert sheet(file).resistances == {
        "all except force or ghost touch": 5,
        "all except force or ghost touch or magical": 10,
    }


@pytest.mark.parametrize(
    ("formula", "result"),
    [
        ("(@rank)d4", "5d4"),
        ("1+floor((@rank -1)/2)", "3"),
        ("(1d8 + @low)", "1d8-1"),
        ("@other", None),
        ("9**9**9", None),
        ("1/0", None),
        ("print(1)", None),
    ],
)
def test_formulas(formula, result):
    assert worked_out(formula, {"rank": 5, "low": -1}) == result


@pytest.mark.parametrize(
    ("cell", "rolled"),
    [
        ("1d6+4 slashing plus 1d4 fire", "1d6+4 slashing, 1d4 fire"),
        ("7 (1d6 + 4) Slashing damage + 2 (1d4) fire damage", "1d6+4 slashing, 1d4 fire"),
        ("D6+4 S", "1d6+4 slashing"),
        ("2d6 and the target falls", "2d6"),
    ],
)
def test_a_spreadsheets_damage(cell, rolled):
    assert button(sheet(f"Name;HP;To hit;Damage\nHog;9;5;{cell}", "dnd5e").powers[0]) == f"+5 ac, {rolled}"


def test_a_spreadsheets_other_columns():
    file = "Name,HP,Attack,Save DC,Traits,Num_Attacks,Luck\nHog,9,Tusk +5 (1d6+3 piercing),13,Pack Tactics,2,4"
    hog = sheet(file, "dnd5e")
    assert (button(hog.power("Tusk")), hog.spell_dc, hog.attacks) == ("+5 ac, 1d6+3 piercing", 13, 2)
    assert (hog.features, hog.traits[0].text) == (["Pack Tactics"], "Pack Tactics")
    assert "not read. Match any that matter: Luck." in remarks(file)


def test_damage_that_cannot_be_read_is_named():
    assert "“2d6 per head” is kept as text" in remarks("Name,HP,Damage\nHydra,9,2d6 per head", "dnd5e")


@pytest.mark.parametrize("rating", ["", "n/a", None])
def test_no_challenge_rating(rating):
    files = [make(challenge_rating=rating) for make in (five_e_bits, open5e_v1, open5e_v2)]
    for file in [*files, improved_initiative(Challenge=rating), f"Name,CR,HP\nHog,{rating or ''},9"]:
        assert (sheet(file).level, sheet(file).unrated) == (0, True)
        assert "not counted for XP" in remarks(file)


def test_the_early_5e_bits_layout():
    early = {"index": 1, "name": "Eel", "hit_points": 30, "armor_class": 13, "speed": "10 ft., swim 40 ft.", **SCORES}
    eel = sheet(early | {"constitution_save": 4, "stealth": 5, "condition_immunities": "prone"})
    assert (eel.speeds, eel.saves["con"]) == ({"walk": 10, "swim": 40}, 4)
    assert (eel.skills, eel.immunities) == ({"stealth": 5}, ["prone"])


def test_metres_are_explained():
    file = improved_initiative(Speed=["7,5 m", "volando 18 m"])
    assert sheet(file).speeds == {"walk": 25, "fly": 60}
    assert "1.5 m to a square" in remarks(file)


def test_the_builders_own_tags_with_brackets():
    settings = '<D20CampaignSetting name=""><ID_STAFF_(OAK) /></D20CampaignSetting></D20Character>'
    assert sheet(CHARACTER_BUILDER.replace("</D20Character>", settings)) == sheet(CHARACTER_BUILDER)


def as_text(value):
    if isinstance(value, dict):
        return {key: as_text(each) for key, each in value.items()} | {"more": None}
    if isinstance(value, list):
        return [as_text(each) for each in value]
    return str(value) if type(value) is int else value


@pytest.mark.parametrize("make", [five_e_bits, open5e_v1, open5e_v2, improved_initiative, beyond, pathbuilder, foundry])
def test_numbers_written_as_text(make):
    assert sheet(as_text(make())) == sheet(make())


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (beyond(baseHitPoints=None), "no “baseHitPoints”"),
        (pathbuilder(acTotal={"acTotal": None}), "no “acTotal.acTotal”"),
        (pathbuilder(level="five"), "“level” is not a number"),
        (five_e_bits(hit_points=None), "no “hit_points”"),
    ],
)
def test_a_field_that_is_needed_is_named(file, message):
    with pytest.raises(Unreadable, match=message):
        read(file)


def builder_with(stat="", weapon="", item=""):
    """The flail of Kettle Smash becomes a +2 weapon."""
    magic = '<RulesElement name="Stormy Weapon +2" type="Magic Item">'
    return (
        CHARACTER_BUILDER.replace("</StatBlock>", f"{stat}</StatBlock>")
        .replace('<Weapon name="Flail">', f'<Weapon name="Flail">{magic}</RulesElement>{weapon}')
        .replace(
            "<PowerStats>", f'<LootTally><loot count="1">{magic}{item}</RulesElement></loot></LootTally><PowerStats>'
        )
    )


def test_the_builders_bonus_to_death_saves():
    file = builder_with(stat='<Stat value="2"><alias name="Death Saving Throws"/></Stat>')
    assert sheet(file, "dnd4e").death_save_bonus == 2


@pytest.mark.parametrize(
    ("parts", "dice", "remark"),
    [
        ({}, "2d6", "the usual 2d6"),
        ({"item": '<specific name="Critical"> +1d8 damage per plus </specific>'}, "2d8", ""),
        ({"item": '<specific name="Critical"/>'}, None, ""),
        ({"weapon": "<CritDamage> 26+2d6+1d10 </CritDamage>"}, "2d6+1d10", ""),
        ({"weapon": "<CritDamage> 26+1d6 cold damage per plus </CritDamage>"}, "2d6", "cold damage"),
        ({"weapon": "<CritDamage> 26Ongoing 10 damage </CritDamage>"}, None, "Ongoing 10"),
        ({"weapon": "<CritDamage> 26 </CritDamage><CritRange> 19 </CritRange>"}, None, "from 19"),
    ],
)
def test_the_builders_critical_hits(parts, dice, remark):
    file = builder_with(**parts)
    assert sheet(file, "dnd4e").powers[0].critical_dice == dice
    assert remark in remarks(file, "dnd4e") and ("critical" in remarks(file, "dnd4e")) == bool(remark)


def test_the_builders_conditional_bonuses_are_named():
    stat = '<Stat value="0"><alias name="Saving Throws"/><statadd conditional="against fear" value="5"/></Stat>'
    file = builder_with(stat, weapon="<Conditions> +1d6 to damage at dusk </Conditions>")
    assert "+5 to Saving Throws is not applied: against fear." in remarks(file, "dnd4e")
    assert "Sometimes: +1d6 to damage at dusk" in sheet(file, "dnd4e").powers[0].text


def test_a_page_of_homebrewery_text_is_not_called_damaged_xml():
    with pytest.raises(Unreadable) as raised:
        read("<style>.page { color: brown }</style>\n\n# The Fen\n\nIt is wet.")
    assert "XML" not in str(raised.value)
