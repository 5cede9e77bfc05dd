"""Foundry's actors, 5etools, Open5e's rows and zips."""

from io import BytesIO
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from campaign.characters.importers import Unreadable
from tests.campaign.characters.importers import samples
from tests.campaign.characters.importers.samples import as_bytes, read, sheet, sheets
from tests.campaign.characters.importers.stat_blocks import fifth_edition

SCORES = {"str": 16, "dex": 14, "con": 13, "int": 6, "wis": 11, "cha": 8}


def item(name, kind, *effects, **system):
    return {"name": name, "type": kind, "system": system, "effects": list(effects)}


def effect(key, value, mode=2, **more):
    return {
        "name": "Charm",
        "transfer": True,
        "changes": [{"key": f"system.{key}", "mode": mode, "value": value}],
    } | more


def actor(kind, *items, **system):
    abilities = {key: {"value": score, "proficient": int(key == "con")} for key, score in SCORES.items()}
    return {"name": "Oda", "type": kind, "system": {"abilities": abilities} | system, "items": list(items)}


def blade(**system):
    swing = {"type": "attack", "activation": {"type": "action"}, "damage": {"includeBase": True}}
    base = {"number": 1, "denomination": 8, "types": ["slashing"]}
    about = {"type": {"value": "martialM"}, "properties": ["ver"], "damage": {"base": base}}
    return item("Blade", "weapon", activities={"a": swing}, **about | system)


def rolled(power):
    return power.attack.bonus, [part.dice for part in power.damage]


def test_a_foundry_5e_character_has_its_totals_worked_out():
    hit_points = {"x": {"type": "HitPoints", "value": {"1": "max", "2": 3, "3": "avg", "4": "avg", "5": "avg"}}}
    warden = {"levels": 5, "hd": {"denomination": "d10"}, "spellcasting": {"progression": "half", "ability": "wis"}}
    enchanted = effect("armor.magicalBonus", "1", 4, type="enchantment", origin="elsewhere")
    reading = read(
        actor(
            "character",
            item("Warden", "class", advancement=hit_points, **warden),
            item("Scale", "equipment", type={"value": "medium"}, armor={"value": 14, "dex": 1}, equipped=True),
            item("Shield", "equipment", enchanted, type={"value": "shield"}, armor={"value": 2}, equipped=True),
            item("Ring", "equipment", effect("attributes.ac.bonus", "5"), equipped=True, attunement="required"),
            item("Quick", "feat", effect("attributes.init.bonus", "@prof"), effect("abilities.dex.save.roll.mode", 1)),
            item("Fury", "feat", effect("bonuses.mwak.damage", "9", disabled=True)),
            blade(magicalBonus=1, quantity=2),
            traits={"weaponProf": {"value": ["mar"]}},
            currency={"gp": 12},
            details={"xp": {"value": 6600}},
        )
    )
    oda = reading.sheets[0].sheet
    assert (oda.max_hp, oda.defenses["ac"], oda.initiative, oda.saves["con"]) == (36, 18, 5, 4)
    assert [rolled(power) for power in oda.powers] == [(7, ["1d8+4"]), (7, ["1d10+4"])]
    assert oda.starting_xp == 6600
    assert (oda.spell_slots, oda.features) == ({"1": 4, "2": 2}, ["Quick", "Fury"])
    assert (oda.starting_treasure.coins, oda.starting_treasure.items["Blade"]) == ({"gp": 12}, 2)
    assert reading.skipped == ["Oda: not applied, so add it by hand when it counts: Charm."]


def test_a_foundry_5e_npcs_text_is_written_out_from_its_fields():
    old = {"actionType": "save", "activation": {"type": "action"}, "recharge": {"value": 5}}
    old |= {"save": {"ability": "dex", "scaling": "con"}, "damage": {"parts": [["4d6 + @mod", "acid"]]}}
    text = {"value": "<p>[[/attack extended]]. [[/damage average extended]], and [[lookup @name lowercase]] grins.</p>"}
    attributes = {"hp": {"max": 30}, "ac": {"calc": "natural", "flat": 15}}
    traits = {"dr": {"value": ["cold", "slashing"], "bypasses": ["mgc"]}}
    items = blade(description=text), item("Spit", "feat", description={"value": "It spits."}, **old)
    oda = sheet(actor("npc", *items, attributes=attributes, details={"cr": 5}, traits=traits))
    assert oda.power("Blade").text == "Melee Attack Roll: +6. Hit: 7 (1d8+3) slashing damage, and oda grins."
    assert (oda.power("Spit").recharge, oda.power("Spit").save.dc, oda.power("Spit").damage[0].dice) == (5, 12, "4d6+3")
    assert (oda.defenses["ac"], list(oda.resistances)) == (15, ["cold", "slashing from nonmagical attacks"])


def test_a_foundry_pathfinder_character_has_its_totals_worked_out():
    ranks = {"perception": 1, "savingThrows": {"fortitude": 2, "reflex": 1, "will": 1}, "defenses": {"medium": 1}}
    expert = {"key": "ActiveEffectLike", "path": "system.proficiencies.attacks.martial.rank", "value": 2}
    tough = {"key": "FlatModifier", "selector": "hp", "value": "@actor.level"}
    wary = {"key": "FlatModifier", "selector": "ac", "value": 2, "predicate": ["trap"]}
    mail = {"category": "medium", "acBonus": 4, "dexCap": 1, "runes": {"potency": 1, "resilient": 1}}
    axe = {"category": "martial", "damage": {"dice": 1, "die": "d8", "damageType": "slashing"}}
    items = [
        item("Gnome", "ancestry", hp=8, speed=25, boosts={"0": {"value": ["str"]}}, flaws={"0": {"value": ["wis"]}}),
        item("Digger", "background", boosts={"0": {"value": ["str", "con"], "selected": "str"}}),
        item("Warden", "class", hp=10, keyAbility={"value": ["str"]}, attacks={"martial": 1}, **ranks),
        item("Drill", "feat", rules=[expert | {"predicate": ["class:warden"]}, tough]),
        item("Other Drill", "feat", rules=[expert | {"value": 4, "predicate": ["class:monk"]}]),
        item("Wary", "feat", rules=[wary], subfeatures={"proficiencies": {"will": {"rank": 2}}}),
        item("Mail", "armor", equipped={"inSlot": True}, **mail),
        item("Axe", "weapon", runes={"potency": 1, "striking": 1, "property": ["frost"]}, **axe),
        item("Gold Pieces", "treasure", quantity=7),
    ]
    boosts = {"1": ["str", "dex", "con"], "5": ["str", "dex"], "10": ["str"]}
    system = {
        "details": {"level": {"value": 5}, "keyability": {"value": "cha"}},
        "build": {"attributes": {"boosts": boosts}},
    }
    reading = read({"name": "Oda", "type": "character", "system": system, "items": items})
    oda = reading.sheets[0].sheet
    assert (oda.abilities["str"], oda.max_hp, oda.defenses["ac"], oda.initiative) == (4, 68, 23, 6)
    assert (oda.saves, rolled(oda.power("Axe"))) == ({"fortitude": 11, "reflex": 10, "will": 9}, (14, ["2d8+4", "1d6"]))
    assert (oda.starting_treasure.coins, "Wary" in reading.skipped[0]) == ({"gp": 7}, True)


def five_e_tools():
    tusk = "{@atk mw} {@hit 5} to hit, reach 5 ft. {@h}10 ({@damage 2d6 + 3}) piercing damage."
    belch = "{@actSave con} {@dc 12}. {@actSaveFail} 7 ({@damage 2d6}) Poison damage. {@actSaveSuccess} Half damage."
    hog = {
        "name": "Mire Hog",
        "source": "FEN",
        "hp": {"average": 22},
        "ac": [{"ac": 13}],
        "cr": {"cr": "1/2"},
        **SCORES,
    }
    hog |= {"resist": [{"resist": ["slashing"], "note": "from nonmagical attacks"}], "save": {"con": "+3"}}
    hog["action"] = [{"name": "Tusk", "entries": [tusk]}, {"name": "Belch {@recharge 5}", "entries": [belch]}]
    hog["spellcasting"] = [{"name": "Spellcasting", "daily": {"2e": ["{@spell ember|FEN|hot mud}"]}}]
    edits = {"action": {"mode": "removeArr", "names": "Tusk"}, "_": {"mode": "scalarAddHit", "scalar": 2}}
    piglet = {"name": "Piglet", "source": "FEN", "hp": {"average": 4}}
    return hog, piglet | {"_copy": {"name": "Mire Hog", "source": "FEN", "_mod": edits}}


def test_a_5etools_bestiary_with_a_copy():
    reading = read({"monster": five_e_tools()})
    hog, piglet = (found.sheet for found in reading.sheets)
    assert (hog.level, hog.saves["con"], rolled(hog.power("Tusk"))) == (0.5, 3, (5, ["2d6+3"]))
    assert (hog.power("Belch").recharge, hog.power("Belch").save.on_success, hog.power("Ember").uses) == (5, "half", 2)
    assert (piglet.max_hp, piglet.power("Tusk"), piglet.resistances) == (
        4,
        None,
        {"slashing from nonmagical attacks": True},
    )
    assert "scalarAddHit" in reading.skipped[0]
    with pytest.raises(Unreadable, match=r"copy of Mire Hog \(FEN\)"):
        read({"monster": five_e_tools()[1:]})


def zipped(files):
    with ZipFile(saved := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, as_bytes(contents))
    return saved.getvalue()


def test_open5es_rows_are_joined_across_the_files_of_a_zip():
    fields = {
        "name": "Mire Hog",
        "hit_points": 22,
        "armor_class": 13,
        "challenge_rating": "0.500",
        "initiative_bonus": 4,
    }
    fields |= {f"ability_score_{name}": score for name, score in samples.SCORES.items()}
    tusk = {"parent": "hog", "name": "Tusk", "desc": "Melee Attack Roll: +5, reach 5 ft. 10 (2d6 + 3) Piercing damage."}
    creatures = [{"model": "api_v2.creature", "pk": "hog", "fields": fields}]
    actions = [{"model": "api_v2.creatureaction", "pk": "tusk", "fields": tusk}]
    hog = sheet(zipped({"a.json": actions, "b.json": creatures}))
    assert (hog.initiative, rolled(hog.powers[0]), "ft. Hit: 10" in hog.powers[0].text) == (4, (5, ["2d6+3"]), True)
    assert "zip this file with" in read(creatures).skipped[0]
    with pytest.raises(Unreadable, match="only parts"):
        read(actions)


def test_a_zip_gives_what_it_can_and_names_the_rest():
    files = {"hog.txt": fifth_edition(Random(1), "row")[0], "deep/oda.json": samples.beyond(), "cut.json": '{"a": [1'}
    files |= {"__MACOSX/._hog.txt": b"\0", "in.zip": zipped({"a": "b"}), "tamsin.json": samples.pathbuilder()}
    assert [each.name for each in sheets(zipped(files), "dnd5e")] == ["Mire Hog", "Oda"]
    causes = ("cut.json: This file is cut off", "in.zip: a zip inside", "is for Pathfinder 2e")
    assert all(cause in remark for cause, remark in zip(causes, read(zipped(files), "dnd5e").skipped, strict=True))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: zipped({"a": b" " * 61 * 1024 * 1024}), "over 60 MB"),
        (lambda: zipped(dict.fromkeys(map(str, range(5001)), "")), "over 5,000 files"),
        (lambda: zipped({"a": "Name,HP\nHog,9"})[:-30], "damaged or cut off"),
        (lambda: zipped({}), "It is empty"),
    ],
)
def test_a_zip_past_its_limits_is_refused(make, cause):
    with pytest.raises(Unreadable, match=cause):
        read(make())
