import json

import pytest

from tests.campaign.characters.importers import samples
from tests.campaign.characters.importers.samples import TUSK, button, five_e_bits, read, sheet, sheets
from tests.rules.table import Table

FORMATS = [five_e_bits, samples.open5e_v1, samples.open5e_v2, samples.improved_initiative]


def with_action(name, text):
    return sheet(five_e_bits(actions=[{"name": name, "desc": text}], legendary_actions=[]))


@pytest.mark.parametrize("file", FORMATS)
def test_every_format_gives_the_same_sheet(file):
    hog = sheet(file(), "dnd5e")
    assert (hog.name, hog.level, hog.max_hp, hog.hp_dice, hog.initiative) == ("Mire Hog", 0.5, 22, "4d8+4", 2)
    assert (hog.defenses, hog.speeds) == ({"ac": 13}, {"walk": 40, "swim": 20})
    assert (hog.saves["str"], hog.saves["con"], hog.proficient_saves) == (3, 3, ["con"])
    mundane = [f"{kind} from nonmagical attacks" for kind in ("bludgeoning", "piercing", "slashing")]
    assert hog.immunities == ["poison", *mundane]
    assert [(power.name, power.cost, power.count, power.recharge, button(power)) for power in hog.powers] == [
        ("Tusk", "action", 1, None, "+5 ac, 2d6+3 piercing"),
        ("Belch", "action", 1, 5, "DC 12 con half, 4d6 poison"),
        ("Gore", "legendary", 2, None, "+5 ac, 2d6+3 piercing"),
    ]
    assert hog.legendary_actions == 3


def test_the_engine_runs_the_imported_buttons():
    table = Table("dnd5e")
    hero = table.character("Oda", max_hp=100, defenses={"ac": 15})
    hog = table.foe(**sheet(five_e_bits()).model_dump(mode="json"))
    table.begin(hog, hero)
    tusk = table.controls(hog).cards[0].offers[0]
    result = table.do(**tusk.command, target=hero, natural=10)
    assert (result["total"], result["outcome"]) == (15, "hit")
    assert 5 <= 100 - table[hero]["hp"] <= 15
    table.do("damage", target=hog, amount=9, damage_types=["slashing"])
    assert table[hog]["hp"] == 22


@pytest.mark.parametrize(
    ("text", "buttons"),
    [
        (TUSK.replace("damage.", "damage plus 3 (1d6) fire damage."), ["+5 ac, 2d6+3 piercing, 1d6 fire"]),
        (TUSK.replace("damage.", "damage plus 3 (1d6) fire damage if it charged."), ["+5 ac, 2d6+3 piercing"]),
        ("Melee Weapon Attack: +0 to hit, reach 5 ft. Hit: 1 slashing damage.", ["+0 ac, 1 slashing"]),
        ("Melee Attack Roll: +4, reach 5 ft. 5 (1d6 + 2) Slashing damage.", ["+4 ac, 1d6+2 slashing"]),
        ("*Melee Weapon Attack:* +2 to hit. *Hit:* 1 (1d4 − 1) piercing damage.", ["+2 ac, 1d4-1 piercing"]),
        (
            TUSK.replace("damage.", "damage, or 12 (2d8 + 3) piercing damage if used with two hands."),
            ["+5 ac, 2d6+3 piercing", "+5 ac, 2d8+3 piercing"],
        ),
        (
            f"{TUSK} It must make a DC 11 Constitution saving throw, taking 7 (2d6) poison damage on a failure.",
            ["+5 ac, 2d6+3 piercing"],
        ),
        (
            f"{TUSK} If it is wet, it must make a DC 11 Constitution saving throw, taking 7 (2d6) poison damage.",
            ["+5 ac, 2d6+3 piercing", "DC 11 con none, 2d6 poison"],
        ),
        (
            "Dexterity Saving Throw: DC 15, a 30-foot Line. Failure: 18 (4d8) Acid damage. Success: Half damage.",
            ["DC 15 dex half, 4d8 acid"],
        ),
        ("The target must succeed on a DC 11 DEX save or drop its hat.", ["DC 11 dex none"]),
        (
            "Ataque con arma cuerpo a cuerpo: +4 a impactar. Impacto: 9 (2d6 + 2) de daño perforante.",
            ["+4 ac, 2d6+2 piercing"],
        ),
        ("It wallows.", [""]),
    ],
)
def test_an_actions_prose_becomes_buttons(text, buttons):
    assert [button(power) for power in with_action("Trick", text).powers] == buttons


@pytest.mark.parametrize(
    ("text", "attacks"),
    [
        ("It makes three attacks: one with its tusk and two with its hooves.", 3),
        ("It makes one Tusk attack and two Hoof attacks.", 3),
        ("It makes three Tusk or Hoof attacks.", 3),
        ("It makes two tusk attacks or uses its Belch twice.", 2),
        ("It makes either four attacks--one with its tusk and three with its hooves--or two ranged attacks.", 4),
        ("It makes two tusk attacks. If it is muddy, it can also make a hoof attack.", 3),
    ],
)
def test_multiattack_is_counted(text, attacks):
    assert with_action("Multiattack", text).attacks == attacks


def test_spellcasting_gives_slots_and_daily_uses():
    text = (
        "1st level (4 slots): bog light\n2nd level (1 slot): sink\n2/day each: mud form (self, only), reek 1/day: fog"
    )
    hog = sheet(five_e_bits(special_abilities=[{"name": "Spellcasting", "desc": text}]))
    assert hog.spell_slots == {"1": 4, "2": 1}
    assert [(p.name, p.uses) for p in hog.powers if p.usage == "daily"] == [("Mud form", 2), ("Reek", 2), ("Fog", 1)]


def test_hit_points_as_text_keep_their_dice():
    assert sheet(five_e_bits(hit_points="22")).hp_dice == "4d8+4"


def test_placeholders_are_not_taken_for_numbers():
    assert sheet(samples.improved_initiative(HP={"Value": 22, "Notes": "(1d1+0)"})).hp_dice is None
    unfilled = sheet(samples.open5e_v2(saving_throws_all=dict.fromkeys(samples.SCORES, 0)))
    assert (unfilled.saves["str"], unfilled.saves["int"], unfilled.proficient_saves) == (3, -2, [])


def test_lists_pages_and_sets_are_unwrapped():
    assert len(sheets([five_e_bits(), five_e_bits(index="other")])) == 2
    assert len(sheets({"creatures": [samples.open5e_v2()]})) == 1
    page = read({"count": 90, "next": "page-2", "results": [samples.open5e_v1()]})
    assert len(page.sheets) == 1
    assert "one page of a longer list" in page.skipped[0]


@pytest.mark.parametrize("stored", [json.dumps, dict])
def test_an_improved_initiative_backup(stored):
    hero = samples.improved_initiative(Name="Oda", Player="player", Challenge="4", InitiativeModifier=5)
    backup = {
        "ImprovedInitiative.Creatures": '["a"]',
        "ImprovedInitiative.Creatures.a": stored(samples.improved_initiative()),
        "ImprovedInitiative.PersistentCharacters.b": stored({"CurrentHP": 3, "StatBlock": hero}),
        "ImprovedInitiative.User.Settings": stored({"Rules": {}}),
    }
    found = [
        (each.sheet.name, each.is_character, each.sheet.level, each.sheet.initiative) for each in read(backup).sheets
    ]
    assert found == [("Mire Hog", False, 0.5, 2), ("Oda", True, 4, 7)]


def test_a_bad_entry_loses_no_other():
    reading = read([five_e_bits(name="Odd", hit_points="lots"), 7, five_e_bits()])
    assert [found.sheet.name for found in reading.sheets] == ["Mire Hog"]
    assert [remark.partition(":")[0] for remark in reading.skipped] == ["Odd", "Entry 2"]
    assert read([five_e_bits(hit_points=None), five_e_bits()]).skipped == ["Mire Hog: it has no “hit_points”."]
