from random import Random

import pytest

from campaign.characters.importers import Unreadable, read_pasted
from tests.campaign.characters.importers.samples import read
from tests.campaign.characters.importers.stat_blocks import as_copied, fifth_edition, fourth_edition, pathfinder

LAYOUTS = pytest.mark.parametrize(
    ("system", "make", "layout"),
    [
        *(("dnd5e", fifth_edition, layout) for layout in ("row", "column", "2024")),
        *(("dnd4e", fourth_edition, layout) for layout in ("2008", "2010")),
        *(("pf2e", pathfinder, glyphs) for glyphs in (("[one-action]", "[two-actions]"), ("◆", "◆◆"), ("", ""))),
    ],
)
MARKDOWN = """{{monster,frame
## Mire Hog
*Large beast, unaligned*
___
**Armor Class** :: 13 (15 in mud)
**Hit Points** :: 22 (4d8 + 4)
**Speed** :: 30 ft.
|STR|DEX|CON|INT|WIS|CHA|
|:-:|:-:|:-:|:-:|:-:|:-:|
|16 (+3)|8 (-1)|13 (+1)|6 (-2)|14 (+2)|8 (-1)|
**Challenge** :: 2 (450 XP) <!-- Hit Points 99 -->
___
***Mud magic.*** Its spellcasting ability is Wisdom (spell save DC 12).
- 1st level (2 slots): *ember, mend hoof*
### Bonus Actions
***Wallow (2/Day).*** It rolls over.<br>
Then it grunts.
}}
Farmers Fear It. They have cause.
"""


def rolls(sheet):
    return {
        power.name: (power.attack and power.attack.bonus, power.save and power.save.dc, [p.dice for p in power.damage])
        for power in sheet.powers
    }


@LAYOUTS
def test_any_numbers_are_read_however_the_text_was_copied(system, make, layout):
    for seed in range(40):
        text, expected, powers = make(random := Random(seed), layout)
        copied = as_copied(text, random)
        [found] = read_pasted(copied, system).sheets
        assert {name: getattr(found.sheet, name) for name in expected} == expected, copied
        assert rolls(found.sheet) == powers, copied


@LAYOUTS
def test_damaged_text_is_read_or_refused_and_never_crashes(system, make, layout):
    outcomes = set()
    for seed in range(60):
        text = make(random := Random(seed), layout)[0]
        for _ in range(random.randint(1, 12)):
            start = random.randrange(len(text) + 1)
            odd = random.choice(["", "\n", "(", "**", "|", "9" * 30, "\0", "<!--", "0d0", text[:60]])
            text = text[:start] + odd + text[start + random.randint(0, 25) :]
        try:
            outcomes.add(bool(read_pasted(text, system).sheets))
        except Unreadable as error:
            outcomes.add("refused" if str(error) else "")
    assert outcomes == {True, "refused"}


@LAYOUTS
def test_a_file_may_hold_several_and_is_refused_for_another_game(system, make, layout):
    first, second = make(Random(1), layout), make(Random(2), layout)
    file = f"{first[0]}\n\n{second[0]}"
    assert [found.sheet.max_hp for found in read(file).sheets] == [first[1]["max_hp"], second[1]["max_hp"]]
    with pytest.raises(Unreadable, match="not for"):
        read(file, "dnd4e" if system == "pf2e" else "pf2e")


def test_markdown_marks_names_and_the_end_of_the_block():
    reading = read(MARKDOWN)
    hog = reading.sheets[0].sheet
    assert (hog.max_hp, hog.hp_dice, hog.initiative, hog.spell_dc, hog.spell_slots) == (22, "4d8+4", -1, 12, {"1": 2})
    assert [power.name for power in hog.powers] == ["Ember", "Mend hoof", "Wallow"]
    assert (hog.powers[2].cost, hog.powers[2].uses, hog.powers[2].text) == (
        "bonus",
        2,
        "It rolls over. Then it grunts.",
    )
    assert "AC 13 (15 in mud)" in reading.skipped[0]
    assert "Farmers Fear It" in reading.skipped[1]


def test_pathfinders_actions_spells_and_lost_icons():
    spells = "Primal Prepared Spells DC 21, attack +13; 2nd ember (×2), mend; Cantrips (2nd) glow\n"
    wyrm = read(pathfinder(Random(1), ("◆", "◆◆"))[0] + spells).sheets[0].sheet
    spit = wyrm.power("Foul Spit")
    assert (spit.count, spit.recharge_when, spit.keywords) == (2, "after 1d4 rounds", ["acid", "primal", "area"])
    assert (wyrm.power("Barb").hit, wyrm.features) == ("plus Grab", ["Firm Footing", "Foul Spit"])
    assert (wyrm.spell_dc, wyrm.spell_slots, wyrm.power("Ember").slot, wyrm.power("Glow").slot) == (21, {"2": 3}, 2, 0)
    assert "“Foul Spit” takes one action" in read(pathfinder(Random(1), ("", ""))[0]).assumed[0]


@pytest.mark.parametrize("layout", ["2008", "2010"])
def test_a_4e_power_has_its_action_usage_and_lines(layout):
    fist, filth = read(fourth_edition(Random(1), layout)[0]).sheets[0].sheet.powers
    assert (fist.cost, fist.keywords, "is slowed" in fist.hit) == ("standard", ["weapon", "basic"], True)
    assert (filth.cost, filth.recharge, filth.attack.kind, filth.half_on_miss) == ("minor", 5, "close", True)


@pytest.mark.parametrize(
    ("system", "text", "cause"),
    [
        ("dnd5e", "Mire Hog\nArmor Class 13\nSpeed 30 ft.", "one for Hit Points"),
        ("dnd5e", "Large beast\nArmor Class 13\nHit Points 9", "it has no name"),
        ("dnd4e", "Fen Troll Level 3 Brute\nHP 40\nAC 15; Fortitude 14", "it has no Reflex"),
        ("pf2e", "Wyrm Creature 3\nPerception +4\nAC 15; Fort +4, Ref +3, Will +2", "it has no hit points"),
        ("pf2e", "Wyrm\nPerception +4\nAC 15; Fort +4, Ref +3, Will +2\nHP 9", "a line such as “Creature 3”"),
        ("dnd5e", "Mire Hog Large beast Armor Class 13 Hit Points 9", "lost its line breaks"),
    ],
)
def test_what_is_missing_is_named(system, text, cause):
    with pytest.raises(Unreadable, match=cause):
        read_pasted(text, system)


def test_the_options_of_one_action_share_its_recharge():
    breath = "{0} Breath. Each creature must make a DC 12 Dexterity saving throw, taking 7 (2d6) cold damage.\n"
    text = (
        "Breath Weapons (Recharge 5-6). It uses one of the following.\n" + breath.format("Mud") + breath.format("Fog")
    )
    hog = read(fifth_edition(Random(1), "row")[0] + text).sheets[0].sheet
    assert (hog.power("Breath Weapons").recharge, hog.power("Breath Weapons").save.dc) == (5, 12)
    assert hog.power("Mud Breath") is None


@pytest.mark.parametrize(
    "top", ["Fen Troll\nLarge fey beast\nLevel 4 Brute XP 175", "Fen Troll [Level 4 Brute]\nLarge fey beast"]
)
def test_4e_as_web_pages_print_it(top):
    reading = read(
        f"{top}\n| HP 60; Bloodied 30 | Initiative +2 |\n| AC 16, Fortitude 17, Reflex 14, Will 13 | Perception+3 |\n"
        "● [r] Clod (standard) ✦ Weapon\nRange 5/10; +9 vs. AC; 2d6 + 5 damage.\nAlignment Evil\nPublished in a fen."
    )
    troll = reading.sheets[0].sheet
    assert (troll.name, troll.size, troll.initiative, rolls(troll)) == (
        "Fen Troll",
        "Large",
        2,
        {"Clod": (9, None, ["2d6+5"])},
    )
    assert (troll.powers[0].attack.kind, troll.powers[0].hit) == ("ranged", "2d6 + 5 damage.")
    assert "is at-will" in reading.assumed[0]


def test_pathfinder_as_web_pages_print_it():
    wyrm = (
        read(
            "Reed Wyrm\nCreature 2\nCEMediumDragon\nSource Fen pg. 1\nPerception +7\nStr +4 Dex -1\n"
            "AC 18\nFort +8\nRef +7\n"
            "Will +6\nHP 29\nWeaknesses fire 5\nSpeed 25 feet\n"
            "Melee Single Action barb +10 [+6/+2] (Agile), Damage 1d8+2 "
            "piercing\nSpit Two Actions (Acid, Primal) It deals 3d6 acid damage (DC 18 basic Reflex save)."
        )
        .sheets[0]
        .sheet
    )
    assert (wyrm.size, wyrm.abilities, wyrm.saves["will"], wyrm.vulnerabilities) == (
        "Medium",
        {"str": 4, "dex": -1},
        6,
        {"fire": 5},
    )
    assert rolls(wyrm) == {"Barb": (10, None, ["1d8+2"]), "Spit": (None, 18, ["3d6"])}
    assert (wyrm.powers[1].count, wyrm.powers[1].keywords) == (2, ["acid", "primal"])


def test_a_page_number_does_not_cut_off_the_last_damage():
    text = pathfinder(Random(1), ("◆", "◆◆"))[0] + "Melee ◆ tail +9, Damage 1d8 fire plus 1d4 persistent fire\n113"
    assert rolls(read(text).sheets[0].sheet)["Tail"] == (9, None, ["1d8", "1d4"])


def test_a_missing_full_stop_does_not_swallow_the_next_action():
    text = f"Grunt. It grunts\nMud Bath (Recharge 6). It {'rolls and ' * 20}rests\nSulk. It sulks.\n"
    hog = read(fifth_edition(Random(1), "row")[0] + text).sheets[0].sheet
    assert [power.name for power in hog.powers[-3:]] == ["Grunt", "Mud Bath", "Sulk"]


@pytest.mark.parametrize(
    "top",
    [
        "Legacy\nLarge beast, unaligned\nInitiative +4 (14)\nAC 13\nHP 42",
        "MM\np323\nLarge beast, unaligned\nHit Points 42\nInitiative +4\nArmor Class 13",
        "Family: Hogs\nLarge beast, unaligned\nArmor Class: 13 Hit Points: 42 (5d10+15) Initiative: +4",
    ],
)
def test_5e_as_web_pages_print_it(top):
    hog = read(f"Mire Hog\n{top}\nCR 2\nActions\nGrunt. It grunts.\nMonster Tags: hog").sheets[0].sheet
    assert (hog.name, hog.size, hog.initiative, hog.max_hp, hog.defenses) == ("Mire Hog", "Large", 4, 42, {"ac": 13})
    assert [power.name for power in hog.powers] == ["Grunt"]


def under_its_name(text):
    name, rest = text.strip().split("\n", 1)
    return f"{name}\n{' '.join(rest.split())}"


@LAYOUTS
@pytest.mark.parametrize(
    ("mangle", "cause"),
    [
        (str.lower, "all in lower case"),
        (str.upper, "all in capitals"),
        (lambda text: " ".join(text.split()), "lost its line breaks"),
        (lambda text: " ".join(text.lower().split()), "lost its line breaks"),
        (under_its_name, "lost its line breaks"),
    ],
)
def test_a_block_without_its_capitals_or_line_breaks_is_refused_for_that(system, make, layout, mangle, cause):
    with pytest.raises(Unreadable, match=cause):
        read_pasted(mangle(make(Random(1), layout)[0]), system)


def test_bare_numbers_need_no_capitals():
    text = "Mire Hog\nLarge beast\nAC 13 Initiative +2\nHP 9\nSpeed 40 ft.\nCR 2"
    clean, lower = (read_pasted(each, "dnd5e").sheets[0].sheet for each in (text, text.lower()))
    assert (clean.initiative, lower) == (2, clean.model_copy(update={"name": "mire hog"}))
