"""Monsters from the 5e-bits database and its API."""

from typing import Any

from campaign.characters.importers.building import Fields
from campaign.characters.importers.dnd5e import stat_block
from campaign.characters.importers.reading import ImportResult
from campaign.characters.importers.values import ABILITIES, dice, rating


def recognises(record: Fields) -> bool:
    return "index" in record and "hit_points" in record


def read(record: Fields, reading: ImportResult) -> None:
    totals = {each["proficiency"]["index"]: each["value"] for each in record.get("proficiencies") or []}
    armor = record.get("armor_class") or 10
    entries = [_entry(each, cost) for part, cost in stat_block.SECTIONS.items() for each in record.get(part) or []]
    sheet = {
        "name": record["name"],
        "level": rating(record.get("challenge_rating")),
        "max_hp": record["hit_points"],
        "hp_dice": dice(record.get("hit_points_roll")),
        "xp": record.get("xp"),
        "size": record.get("size"),
        "creature_type": record.get("type"),
        "defenses": {"ac": armor[0]["value"] if isinstance(armor, list) else armor},
        "speeds": stat_block.speeds_by_mode(record.get("speed")),
        "skills": {key[6:].replace("-", " "): total for key, total in totals.items() if key.startswith("skill-")},
        **stat_block.abilities_and_saves(
            {key: record.get(name) for key, name in ABILITIES.items()},
            {key: totals.get(f"saving-throw-{key}") for key in ABILITIES},
        ),
        **stat_block.susceptibilities(
            record.get("damage_resistances"),
            record.get("damage_vulnerabilities"),
            record.get("damage_immunities"),
            [each["name"] for each in record.get("condition_immunities") or []],
        ),
        **stat_block.abilities_of(entries, reading),
    }
    reading.add(sheet, key=str(record["index"]))


def _entry(action: Fields, cost: str | None) -> stat_block.Entry:
    return stat_block.entry(action.get("name"), action.get("desc"), cost, _limit(action.get("usage") or {}))


def _limit(usage: dict[str, Any]) -> str:
    match usage.get("type"):
        case "recharge on roll":
            return f"Recharge {usage.get('min_value', 6)}"
        case "per day":
            return f"{usage.get('times', 1)}/Day"
        case "recharge after rest":
            return f"Recharges after a {' or '.join(usage.get('rest_types', ['long']))} rest"
    return ""
