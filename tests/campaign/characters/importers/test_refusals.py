import json
import tracemalloc
from io import BytesIO, StringIO
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.core.management import CommandError, call_command

from campaign.characters.importers import MAX_BYTES, Unreadable
from tests.campaign.characters.importers import samples
from tests.campaign.characters.importers.samples import as_bytes, read

FILES = {
    "5e-bits": (samples.five_e_bits(), "dnd5e"),
    "Open5e v1": (samples.open5e_v1(), "dnd5e"),
    "Open5e v2": (samples.open5e_v2(), "dnd5e"),
    "Improved Initiative": (samples.improved_initiative(), "dnd5e"),
    "D&D Beyond": (samples.beyond(), "dnd5e"),
    "Pathbuilder 2e": (samples.pathbuilder(), "pf2e"),
    "Foundry NPC": (samples.foundry(), "pf2e"),
    "Character Builder character": (samples.CHARACTER_BUILDER, "dnd4e"),
    "Adventure Tools monster": (samples.ADVENTURE_TOOLS, "dnd4e"),
}
WORKBOOK = samples.workbook(["Name", "HP"], ["Hog", 22])
ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
ENTITY_BOMB = f'<!DOCTYPE Monster [<!ENTITY e0 "ha">{ENTITIES}]><Monster><Name>&e9;</Name></Monster>'


def refusal(file, system=None):
    with pytest.raises(Unreadable) as raised:
        read(file, system)
    return str(raised.value)


def workbook_with(cells):
    file = BytesIO()
    with ZipFile(BytesIO(WORKBOOK)) as original, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as changed:
        for name in original.namelist():
            changed.writestr(name, cells if name.endswith("sheet1.xml") else original.read(name))
    return file.getvalue()


@pytest.mark.parametrize("name", FILES)
def test_a_file_for_another_game(name):
    file, game = FILES[name]
    assert read(file, game).format == name
    assert f"({name}) is for" in refusal(file, "dnd5e" if game == "pf2e" else "pf2e")


@pytest.mark.parametrize("file", [*(file for file, _ in FILES.values()), WORKBOOK], ids=[*FILES, "xlsx"])
def test_a_file_cut_off_anywhere(file):
    whole = as_bytes(file)
    for length in range(20, len(whole), 7):
        assert "cut off" in refusal(whole[:length]), whole[:length][-30:]


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"", "empty"),
        (b"%PDF-1.7", "PDF"),
        (b"\x89PNG\r\n", "picture"),
        ("<!DOCTYPE html><html></html>", "web page"),
        ("<Recipe/>", "neither a Character Builder"),
        ({"pets": 3}, "no character, creature or spell"),
        ({"success": False}, "error reply"),
        ('{"name": "Hog",, "a": 1}', "damaged at line 1"),
        ("```json\n{}\n```", "code fence"),
        ("Dear diary", "not a format that Turnwright knows"),
        ("Name,HP\nÉlan,3\nHog,2".encode("cp1252"), "not UTF-8"),
    ],
)
def test_an_unknown_format(file, cause):
    assert cause in refusal(file)


def test_the_size_limit_is_exact():
    largest = as_bytes(samples.five_e_bits()).ljust(MAX_BYTES)
    assert len(read(largest).sheets) == 1
    assert "over 20 MB" in refusal(largest + b" ")


BOMBS = {
    "entities": (lambda: ENTITY_BOMB, "DOCTYPE"),
    "nested XML": (lambda: "<Monster>" + "<a>" * 1_000_000, "nested"),
    "wide XML": (lambda: "<Monster>" + "<a/>" * 1_000_000, "too many XML elements"),
    "nested JSON": (lambda: "[" * 1_000_000, "nested"),
    "wide JSON": (lambda: "[" + "{}," * 1_000_000 + "{}]", "too many JSON values"),
    "many entries": (lambda: "Name,HP\n" + "a,1\n" * 30_000, "over 20,000 entries"),
    "zip": (lambda: workbook_with(b" " * 70_000_000), "unpacks to far more"),
    "entities in a zip": (lambda: workbook_with(ENTITY_BOMB), "DOCTYPE"),
    "nesting in a zip": (lambda: workbook_with("<a>" * 10_000), "nested"),
}


@pytest.mark.parametrize("name", BOMBS)
def test_a_bomb_is_refused_with_little_memory(name):
    make, cause = BOMBS[name]
    bomb = as_bytes(make())
    tracemalloc.start()
    try:
        assert cause in refusal(bomb)
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


def scramble(value, random):
    if random.random() < 0.03:
        return random.choice([None, "", "x", -1, 1e300, float("nan"), [], [None], {}, True])
    if isinstance(value, dict):
        return {key: scramble(each, random) for key, each in value.items()}
    return [scramble(each, random) for each in value] if isinstance(value, list) else value


@pytest.mark.parametrize("name", [name for name, (file, _) in FILES.items() if isinstance(file, dict)])
def test_any_wrong_value_gives_a_sheet_or_a_message(name):
    random, outcomes = Random(name), set()
    for _ in range(100):
        try:
            outcomes.add(len(read(json.dumps(scramble(FILES[name][0], random))).sheets))
        except Unreadable as error:
            outcomes.add(bool(str(error)) and "explained")
    assert outcomes == {1, "explained"}


def test_read_sheets(tmp_path):
    path, output, remarks = tmp_path / "anything.txt", StringIO(), StringIO()
    path.write_text("Name,Grit\nHog,22\nEel,\n")
    with pytest.raises(CommandError, match="no column of hit points"):
        call_command("read_sheets", path)
    call_command("read_sheets", path, "--column", "Grit=max_hp", stdout=output, stderr=remarks)
    assert [(each["name"], each["max_hp"]) for each in json.loads(output.getvalue())] == [("Hog", 22)]
    assert "Skipped: Row 3 (Eel)" in remarks.getvalue()
