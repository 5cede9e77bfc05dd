"""Monsters from the 5e-bits database and its API."""

import re
from typing import Any

from campaign.characters.importers.building import Fields
from campaign.characters.importers.dnd5e import stat_block
from campaign.characters.importers.reading import ImportResult
from campaign.characters.importers.records import at, whole
from campaign.characters.importers.values import ABILITIES, dice, keyword


def recognises(record: Fields) -> bool:
    return "index" in record and ("hit_points" in record or "armor_class" in record)


def read(record: Fields, reading: ImportResult) -> None:
    totals = _totals(record)
    armor = record.get("armor_class")
    entries = [_entry(each, cost) for part, cost in stat_block.SECTIONS.items() for each in record.get(part) or []]
    conditions = record.get("condition_immunities")
    sheet = {
        "name": record["name"],
        "xp": record.get("xp"),
        **stat_block.challenge(record.get("challenge_rating")),
        "max_hp": whole(record, "hit_points"),
        "hp_dice": dice(record.get("hit_points_roll")),
        "size": record.get("size"),
        "creature_type": record.get("type"),
        "defenses": stat_block.armor_class(armor[0]["value"] if armor and isinstance(armor, list) else armor),
        "speeds": stat_block.speeds_by_mode(record.get("speed"), reading),
        "skills": {name: totals[name] for name in stat_block.SKILLS if name in totals},
        **stat_block.abilities_and_saves({key: record.get(name) for key, name in ABILITIES.items()}, totals),
        **stat_block.susceptibilities(
            record.get("damage_resistances"),
            record.get("damage_vulnerabilities"),
            record.get("damage_immunities"),
            [at(each, "name", each) for each in conditions] if isinstance(conditions, list) else conditions,
        ),
    }
    sheet = stat_block.with_abilities(sheet, entries, reading)
    reading.add(sheet, key=str(record["index"]))


def _totals(record: Fields) -> dict[str, int]:
    """Saves by ability, and skills. The earliest files have them as keys of the record, and later ones by name."""
    totals = {key: record[f"{name}_save"] for key, name in ABILITIES.items() if f"{name}_save" in record}
    totals |= {name: record[key] for name in stat_block.SKILLS if (key := name.replace(" ", "_")) in record}
    for each in record.get("proficiencies") or []:
        name = keyword(at(each, "proficiency.index") or each["name"]).replace("-", " ")
        totals[re.sub(r"^(saving throw|skill):? ", "", name)] = each["value"]
    return totals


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
