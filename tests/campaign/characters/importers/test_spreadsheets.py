from datetime import date

import pytest

from tests.campaign.characters.importers.samples import button, read, sheet, sheets, workbook

CLEAN = "Name,CR,AC,HP,Init,Size\nMire Hog,1/4,13,1200,-1,Large\nÉlan,2,15,30,2,Small\n"


@pytest.mark.parametrize(
    "file",
    [
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        "sep=;\n" + CLEAN.replace(",", ";").replace("1/4", "0,25"),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "The fens, part two\n\n" + CLEAN.replace("\nÉ", "\n,,,,,\n\nÉ"),
        CLEAN.replace("Name,CR,AC,HP,Init", " MONSTER ,Challenge Rating,armour_class,Hit Points (avg),initiative"),
        CLEAN.replace("1200", '"1,200"').replace("-1", "−1").replace("13", "13 (16 in mud)").replace("1/4", "¼"),
        CLEAN.replace("1200", "1.2E+03").replace("13", "1.3e1").replace("Large", "ＬＡＲＧＥ."),
        CLEAN + CLEAN.partition("\n")[0] + "\nTotal,,28,1230,1,\n",
        workbook(
            ["The fens"],
            ["Name", "CR", "AC", "HP", "Init", "Size"],
            ["Mire Hog", date(2024, 1, 4), 13.0, 1200, -1, "Large"],
            [],
            ["Élan", 2, "15", 30, 2, "Small"],
        ),
    ],
    ids=range(11),
)
def test_a_file_as_people_save_it_gives_the_same_sheets(file):
    found = [(s.name, s.level, s.defenses, s.max_hp, s.initiative, s.size) for s in sheets(file, "dnd5e")]
    assert found == [("Mire Hog", 0.25, {"ac": 13}, 1200, -1, "Large"), ("Élan", 2, {"ac": 15}, 30, 2, "Small")]


@pytest.mark.parametrize("cell", ["#DIV/0!", "(1)", "1-", "quick"])
def test_a_doubtful_number_is_left_out_and_named(cell):
    reading = read(CLEAN.replace("-1", cell), "dnd5e")
    assert reading.sheets[0].sheet.initiative == 0
    assert reading.skipped == [f"Row 2 (Mire Hog): “{cell}” is no number, so Initiative bonus is left out."]


@pytest.mark.parametrize(
    ("row", "cause"),
    [("Ghost,1,12,lots,0,", "“lots”"), (",1,12,5,0,", "no name"), ("Hog, Dire,1,12,5,0,Huge", "quotation marks")],
)
def test_one_bad_row_loses_no_other(row, cause):
    reading = read(CLEAN.replace("\nÉ", f"\n{row}\nÉ"))
    assert [found.sheet.name for found in reading.sheets] == ["Mire Hog", "Élan"]
    (remark,) = reading.skipped
    assert remark.startswith("Row 3")
    assert cause in remark


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("Hog,fen,22\nEel,fen,9\n", "no header row"),
        ("Name,Grit\nHog,22\n", "no column of hit points"),
        ("Name,AC,HP\nHog,fen,13,22\nEel,fen,11,9\n", "fewer columns than the rows"),
        ("Name,HP\n", "no rows"),
    ],
)
def test_a_table_that_gives_nothing_says_why(file, cause):
    reading = read(file)
    assert reading.sheets == []
    assert cause in reading.skipped[0]


def test_the_match_can_be_corrected():
    assert sheets("Name,Grit,HP\nHog,22,3\n", columns={"Grit": "max_hp"})[0].max_hp == 22
    assert sheets("Hog,fen,22\n", columns={"1": "name", "3": "max_hp"})[0].name == "Hog"
    assert read(CLEAN, kind="character").sheets[0].is_character


def test_a_header_that_is_a_column_short_can_be_matched_by_hand():
    file = "Name,AC,HP\nHog,fen,13,22\nEel,fen,11,9\n"
    assert read(file).examples == {"Name": "Hog", "AC": "fen", "HP": "13", "4": "22"}
    hog, _ = sheets(file, columns={"AC": "", "HP": "ac", "4": "max_hp"})
    assert (hog.max_hp, hog.defenses) == (22, {"ac": 13})


def test_an_attack_worded_inside_an_effect_is_a_button():
    columns = [f"Power 1 - {part}" for part in ("Name", "Action", "Range", "Range Details", "Effect")]
    row = ["Crab", 30, "Rush", "Standard", "Near", "burst 1, all enemies", "It spins: +9 vs Fortitude; 2d6+4 damage."]
    (rush,) = sheet(workbook(["Name", "HP", *columns], row), "dnd4e").powers
    assert (button(rush), rush.range, rush.target) == ("+9 fortitude, 2d6+4", "Near burst 1", "all enemies")


def test_characters_are_told_from_creatures_and_players_are_not_kept():
    (found,) = read("name,player,hp,initiative,initiative_bonus\nOda,secret,12,19,3\n").sheets
    assert (found.is_character, found.sheet.initiative) == (True, 3)
    assert "secret" not in found.sheet.model_dump_json()
    mixed = read("name,hp,dex, pc/npc\nOda,12,3,pc\nHog,22,-1,npc\n")
    assert [(each.is_character, each.sheet.initiative) for each in mixed.sheets] == [(True, 3), (False, -1)]


def test_damage_with_no_bonus_is_still_a_button():
    reading = read("Name,HP,Attack 2 damage,Attack 1 damage\nHog,22,1d4,2d6+3 piercing\n", "dnd5e")
    assert [button(power) for power in reading.sheets[0].sheet.powers] == ["+0 ac, 2d6+3 piercing", "+0 ac, 1d4"]
    assert "has +0" in " ".join(reading.assumed)


def test_a_4e_monster_with_numbered_powers():
    parts = [f"Power 1 - {part}" for part in ("Name", "Action", "Frequency", "Attack", "Defense", "Hit")]
    row = [
        "Kiln Imp",
        "Boss",
        126,
        19,
        "Lash",
        "Swift",
        "Refresh 5, 6",
        12,
        "Reflex",
        "1d10+5 fire damage, and push 1.",
    ]
    imp = sheet(workbook(["Name", "Rank", "HP", "Fortitude", *parts], row), "dnd4e")
    assert (imp.rank, imp.defenses) == ("solo", {"fortitude": 19})
    assert [(button(p), p.cost, p.recharge) for p in imp.powers] == [("+12 reflex, 1d10+5 fire", "minor", 5)]


def test_a_list_of_powers():
    file = (
        "Name,List,Tier,Frequency,Category,Tags,Action,Attack,Defense,Hit\nChapter two,,,,,,,,,\n"
        'Alley Trip,Knaves,3,Encounter,Attack.,"Martial, Weapon",Standard,Dexterity,Reflex,1dW damage.\n'
    )
    (trip,) = read(file, "dnd4e").powers
    assert (trip.class_name, trip.level, trip.usage, trip.category) == ("Knaves", 3, "encounter", "attack")
    assert (trip.keywords, trip.attack_ability, trip.attack.versus) == (["martial", "weapon"], "dex", "reflex")
