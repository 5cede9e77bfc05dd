import json

import pytest
from django.core.management import call_command

from campaign.characters.importers.named_spells import filled_in, lookup_in
from rules import Sheet
from tests.campaign.characters.importers.samples import beyond, five_e_bits, foundry, pathbuilder, read, sheet

BLAST = (
    "Each creature there must make a Dexterity saving throw. A target takes 2d8 cold damage and 1d6 fire damage on a "
    "failed save, or half as much damage on a successful one."
)
CASTING = (
    "Its spellcasting ability is Wisdom (spell save DC 13).\n- Cantrips (at will): glow\n- 2nd level (3 slots): ember\n"
    "1/day each: hedda's ember (level 4 version), unheard of"
)


def spell(text=BLAST, higher="The fire damage increases by 1d6 for every two slot levels above the 2nd.", **changes):
    fields = {
        "index": "ember",
        "name": "Ember",
        "level": 2,
        "casting_time": "1 bonus action",
        "school": {"name": "Art"},
    }
    return fields | {"desc": [text], "higher_level": [higher], "duration": "1 minute", "concentration": True} | changes


def pathfinder_spell(**changes):
    system = {
        "level": {"value": 1},
        "time": {"value": "1 to 3"},
        "traits": {"value": ["fire"]},
        "description": {"value": "<p>It burns for @Damage[(@item.level)d4[persistent,fire]].</p>"},
        "damage": {"a": {"formula": "2d6", "type": "fire"}},
        "defense": {"save": {"statistic": "reflex", "basic": True}},
        "heightening": {"type": "interval", "interval": 2, "damage": {"a": "1d6+1"}},
        "publication": {"title": "Fen Folio", "license": "ORC"},
    }
    return {"name": "Ember", "type": "spell", "system": system | changes}


def caster():
    return five_e_bits(special_abilities=[{"name": "Spellcasting", "desc": CASTING}])


def dice(power):
    return [part.dice for part in power.damage]


def test_a_5e_spell_has_its_numbers_from_its_prose():
    [ember] = read([spell()]).powers
    assert (ember.cost, ember.slot, ember.keywords) == ("bonus", 2, ["spell", "art", "concentration"])
    assert (ember.save.ability, ember.save.dc, ember.save.on_success, dice(ember)) == ("dex", 0, "half", ["2d8", "1d6"])
    assert ember.scaling == {"4": ["2d8", "2d6"], "6": ["2d8", "3d6"], "8": ["2d8", "4d6"]}
    assert ember.text.endswith(
        "At Higher Levels. The fire damage increases by 1d6 for every two slot levels above the 2nd."
    )


@pytest.mark.parametrize("growth", ["5th level (2d4), 11th level (3d4)", "levels 5 (2d4), and 11 (3d4)"])
def test_a_cantrip_grows_with_its_caster(growth):
    text = f"Make a ranged spell attack. On a hit, it takes 1d4 acid damage. It grows when you reach {growth}."
    [dart] = read([spell(text, "", level=0)]).powers
    assert (dart.attack.kind, dice(dart), dart.scaling) == ("ranged", ["1d4"], {"5": ["2d4"], "11": ["3d4"]})


def test_healing_is_told_from_other_dice():
    heals = "It regains a number of hit points equal to 1d8 + your spellcasting ability modifier."
    others = ["You gain 1d4 + 4 temporary hit points.", "Roll 5d8: that many hit points of creatures doze."]
    mend, *rest = read([spell(text, "") for text in (heals, *others)]).powers
    assert (mend.healing, mend.adds_modifier) == ("1d8", True)
    assert [(each.healing, each.damage) for each in rest] == [(None, [])] * 2


def test_a_pathfinder_spell_alone_and_heightened_on_a_creature():
    [ember] = read(pathfinder_spell()).powers
    assert (ember.slot, ember.count, dice(ember), ember.scaling["5"]) == (1, 1, ["2d6"], ["4d6+2"])
    assert (ember.source, ember.text) == ("Fen Folio, ORC", "It burns for 1d4 persistent fire.")
    cast = sheet(foundry(pathfinder_spell(location={"heightenedLevel": 4}))).power("Ember")
    assert (cast.level, cast.base_level, dice(cast), cast.text) == (
        4,
        1,
        ["3d6+1"],
        "It burns for 4d4 persistent fire.",
    )


def test_a_save_that_is_not_basic_is_not_given_a_basic_saves_damage():
    [ember] = read(pathfinder_spell(defense={"save": {"statistic": "will", "basic": False}})).powers
    assert (ember.save.on_success, ember.damage) == ("none", [])


def test_the_command_fills_in_a_monsters_spells(tmp_path, capsys):
    for name, contents in {"hog": caster(), "spells": [spell()]}.items():
        (tmp_path / name).write_text(json.dumps(contents))
    call_command("read_sheets", tmp_path / "hog", "--library", tmp_path / "spells")
    printed = capsys.readouterr()
    hog = Sheet.model_validate(json.loads(printed.out)[0])
    ember, higher = hog.power("Ember"), hog.power("Hedda's ember")
    assert (hog.spell_dc, hog.spell_attack, ember.slot, ember.cost, dice(ember)) == (13, 5, 2, "bonus", ["2d8", "1d6"])
    assert (higher.usage, higher.slot, higher.level, dice(higher)) == ("daily", None, 4, ["2d8", "2d6"])
    assert "edit them: Glow, Unheard of." in printed.err


def test_filling_in_keeps_hand_work_and_happens_once():
    casters = [{"ability": "int", "proficiency": 2, "perDay": [0, 2], "spells": [{"spellLevel": 1, "list": ["Ember"]}]}]
    tamsin, library = sheet(pathbuilder(spellCasters=casters)), lookup_in(read(pathfinder_spell()).powers)
    filled = filled_in(tamsin, library)
    assert (filled.power("Ember").count, dice(filled.power("Ember"))) == (1, ["2d6"])
    assert filled_in(filled, library) is filled
    by_hand = tamsin.power("Ember").model_dump() | {"count": 3, "damage": [{"dice": "9d9"}]}
    ember = filled_in(Sheet(name="Tamsin", max_hp=9, powers=[by_hand]), library).powers[0]
    assert (ember.count, dice(ember), ember.scaling, ember.save.ability) == (3, ["9d9"], {}, "reflex")


@pytest.mark.parametrize(
    ("count", "unit", "kind", "told"),
    [(10, "Minute", "Concentration", "10 minutes"), (1, "Round", "Time", "1 round"), (0, None, "Special", "")],
)
def test_a_beyond_spell_keeps_its_duration(count, unit, kind, told):
    lasts = {"durationInterval": count, "durationUnit": unit, "durationType": kind}
    file = beyond(spells={"race": [{"definition": {"name": "Ember", "level": 1, "duration": lasts}}]})
    assert sheet(file).power("Ember").duration == told


@pytest.mark.parametrize(("listed", "known"), [("Burning Hands", "Breathe Fire"), ("Breathe Fire", "Burning Hands")])
def test_a_spell_is_found_under_its_name_before_or_after_the_remaster(listed, known):
    wizard = Sheet(name="Oda", max_hp=9, powers=[{"name": listed, "slot": 1, "keywords": ["spell"]}])
    renamed, own = read(pathfinder_spell() | {"name": known}).powers, read(pathfinder_spell() | {"name": listed}).powers
    [card] = filled_in(wizard, lookup_in(renamed)).powers
    assert (card.name, dice(card)[0], card.source.endswith(f"as {known}")) == (listed, "2d6", True)
    assert filled_in(wizard, lookup_in([*own, *renamed])).powers[0].source == own[0].source
