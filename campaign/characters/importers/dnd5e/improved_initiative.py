"""Improved Initiative's stat blocks, alone or in a whole backup."""

import re
from typing import Any

from campaign.characters.importers.building import Fields
from campaign.characters.importers.dnd5e import stat_block
from campaign.characters.importers.limits import parse_json
from campaign.characters.importers.reading import ImportResult
from campaign.characters.importers.records import at
from campaign.characters.importers.values import dice, number, rating, speeds, tidy

_COSTS = {
    "Traits": None,
    "Actions": "action",
    "BonusActions": "bonus",
    "Reactions": "reaction",
    "LegendaryActions": "legendary",
    "MythicActions": "legendary",
}
_KEPT = re.compile(r"(?:ImprovedInitiative\.)?(Creatures?|PersistentCharacters|PlayerCharacters)\.(.+)")
_SAVED_ENCOUNTER = re.compile(r"(?:ImprovedInitiative\.)*SavedEncounters\.")
_SIZES = ("Tiny", "Small", "Medium", "Large", "Huge", "Gargantuan")
_SPANISH_SPEEDS = {
    "volando": "fly",
    "nadando": "swim",
    "escalando": "climb",
    "trepando": "climb",
    "excavando": "burrow",
}


def recognises(record: Fields) -> bool:
    return isinstance(record.get("HP"), dict) and "Name" in record


def is_backup(document: Fields) -> bool:
    return any(
        key.startswith("ImprovedInitiative.") or _KEPT.match(key) or _SAVED_ENCOUNTER.match(key) for key in document
    )


def stat_blocks_in(backup: Fields, reading: ImportResult) -> list[Any]:
    blocks = []
    for key, value in backup.items():
        if kept := _KEPT.match(key):
            with reading.entry("An entry of the backup"):
                record = parse_json(value) if isinstance(value, str) else value
                block = record.get("StatBlock", record)
                player = {"Player": "player"} if kept[1] == "PlayerCharacters" else {}
                blocks.append({**block, **player, "Name": record.get("Name") or block["Name"], "Id": kept[2]})
        elif _SAVED_ENCOUNTER.match(key):
            with reading.entry("An encounter of the backup"):
                blocks.append(parse_json(value) if isinstance(value, str) else value)
    return blocks


def read(record: Fields, reading: ImportResult) -> None:
    entries = [
        stat_block.entry(each.get("Name"), each.get("Content"), cost, tidy(each.get("Usage")))
        for part, cost in _COSTS.items()
        for each in record.get(part) or []
    ]
    kind = tidy(record.get("Type")).split(",")[0]
    size = next((size for size in _SIZES if kind.startswith(size)), "")
    moves = tidy(";".join(map(tidy, record.get("Speed") or [])))
    for spanish, mode in _SPANISH_SPEEDS.items():
        moves = moves.replace(spanish, mode)
    level, is_character = record.get("Challenge"), record.get("Player") == "player"
    sheet = {
        "name": record["Name"],
        **({"level": rating(level)} if is_character else stat_block.challenge(level)),
        "max_hp": number(record["HP"].get("Value")),
        "hp_dice": dice(tidy(record["HP"].get("Notes")).strip("()")),
        "size": size,
        "creature_type": kind.removeprefix(size).strip().lower(),
        "defenses": stat_block.armor_class(at(record, "AC.Value")),
        "speeds": speeds(moves, reading.assume),
        "skills": _modifiers(record.get("Skills")),
        **stat_block.abilities_and_saves(
            {name.lower(): score for name, score in (record.get("Abilities") or {}).items()},
            {name[:3]: total for name, total in _modifiers(record.get("Saves")).items()},
        ),
        **stat_block.susceptibilities(
            _rejoined(record.get("DamageResistances")),
            _rejoined(record.get("DamageVulnerabilities")),
            _rejoined(record.get("DamageImmunities")),
            record.get("ConditionImmunities"),
        ),
    }
    sheet = stat_block.with_abilities(sheet, entries, reading)
    sheet["initiative"] += number(record.get("InitiativeModifier")) or 0
    reading.add(sheet, is_character=is_character, key=tidy(record.get("Id")))


def _rejoined(entries: list[str] | None) -> str:
    """The program splits “bludgeoning, piercing, and slashing from nonmagical weapons” at its commas."""
    return re.sub(r"(?i)\b(bludgeoning|piercing);", r"\1,", ";".join(map(tidy, entries or [])))


def _modifiers(entries: list[Fields] | None) -> dict[str, int]:
    return {tidy(each["Name"]).lower(): number(each.get("Modifier")) or 0 for each in entries or [] if each.get("Name")}
