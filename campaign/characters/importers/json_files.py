"""Finds the records in a JSON file, whatever wraps them, and the format that each is in."""

from types import ModuleType
from typing import Any

from campaign.characters.importers.dnd5e import (
    beyond,
    five_e_bits,
    five_e_bits_spells,
    five_e_tools,
    foundry,
    improved_initiative,
    improved_initiative_encounters,
    open5e_rows,
    open5e_v1,
    open5e_v2,
)
from campaign.characters.importers.games import check_game
from campaign.characters.importers.limits import check_count, parse_json
from campaign.characters.importers.pf2e import foundry as pf2e_foundry
from campaign.characters.importers.pf2e import foundry_character, foundry_spells, pathbuilder
from campaign.characters.importers.reading import ImportResult, Unreadable

# Each has `recognises` and `read`. One whose records refer to each other also has `joined`.
_FORMATS: dict[ModuleType, tuple[str, str]] = {
    five_e_bits: ("5e-bits", "dnd5e"),
    five_e_bits_spells: ("5e-bits spells", "dnd5e"),
    open5e_v1: ("Open5e v1", "dnd5e"),
    open5e_v2: ("Open5e v2", "dnd5e"),
    open5e_rows: ("Open5e data", "dnd5e"),
    five_e_tools: ("5etools", "dnd5e"),
    improved_initiative: ("Improved Initiative", "dnd5e"),
    improved_initiative_encounters: ("Improved Initiative", "dnd5e"),
    beyond: ("D&D Beyond", "dnd5e"),
    pathbuilder: ("Pathbuilder 2e", "pf2e"),
    foundry_character: ("Foundry character", "pf2e"),
    pf2e_foundry: ("Foundry NPC", "pf2e"),
    foundry: ("Foundry 5e", "dnd5e"),
    foundry_spells: ("Foundry spells", "pf2e"),
}
_WRAPPERS = ("results", "creatures", "monsters", "monster", "spells", "data", "character", "build")


def read_json(text: str, system: str | None) -> ImportResult:
    reading = ImportResult("")
    read_records(records_in(text, reading), reading, system)
    return reading


def records_in(text: str, reading: ImportResult) -> list[Any]:
    records = _records(parse_json(text), reading)
    check_count(len(records))
    return records


def format_of(record: Any) -> str | None:
    return _FORMATS[reader][0] if (reader := _reader_of(record)) else None


def read_records(records: list[Any], reading: ImportResult, system: str | None) -> None:
    first = next(filter(None, map(_reader_of, records)), None)
    if first is None:
        raise Unreadable(
            "This JSON holds no character, creature or spell in a format that Turnwright knows: "
            f"{', '.join(dict(_FORMATS.values()))}."
        )
    reading.format, game = _FORMATS[first]
    check_game(reading.format, game, system)
    if hasattr(first, "joined"):
        others = [record for record in records if _reader_of(record) is not first]
        records = [*first.joined([record for record in records if _reader_of(record) is first], reading), *others]
    for position, record in enumerate(records, start=1):
        reader = _reader_of(record)
        name = record.get("name") or record.get("Name") if isinstance(record, dict) else None
        with reading.entry(name if isinstance(name, str) else f"Entry {position}"):
            if reader is None or _FORMATS[reader][1] != game:
                raise Unreadable(f"it lacks parts that every {reading.format} entry has, such as hit points.")
            reader.read(record, reading)


def _reader_of(record: Any) -> ModuleType | None:
    return next((reader for reader in _FORMATS if isinstance(record, dict) and reader.recognises(record)), None)


def _records(document: Any, reading: ImportResult) -> list[Any]:
    if isinstance(document, list):
        return document
    if not isinstance(document, dict) or _reader_of(document):
        return [document]
    if document.get("success") is False:
        raise Unreadable("This file is the site's error reply. Make the character public, and export it again.")
    if improved_initiative.is_backup(document):
        return improved_initiative.stat_blocks_in(document, reading)
    if document.get("next"):
        reading.skip("This file is one page of a longer list. Import the other pages too.")
    inner = next((document[name] for name in _WRAPPERS if document.get(name)), None)
    return inner if isinstance(inner, list) else [inner]
