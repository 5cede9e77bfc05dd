"""Monsters from version 1 of the Open5e API."""

from campaign.characters.importers.building import Fields
from campaign.characters.importers.dnd5e import stat_block
from campaign.characters.importers.reading import ImportResult
from campaign.characters.importers.records import whole
from campaign.characters.importers.values import ABILITIES, dice, tidy


def recognises(record: Fields) -> bool:
    return "slug" in record and ("hit_points" in record or "armor_class" in record)


def read(record: Fields, reading: ImportResult) -> None:
    entries = [
        stat_block.entry(each.get("name"), each.get("desc"), cost)
        for part, cost in stat_block.SECTIONS.items()
        for each in record.get(part) or []
    ]
    sheet = {
        "name": record["name"],
        **stat_block.challenge(record.get("challenge_rating", record.get("cr"))),
        "max_hp": whole(record, "hit_points"),
        "hp_dice": dice(record.get("hit_dice")),
        "size": record.get("size"),
        "creature_type": tidy(record.get("type")).lower(),
        "defenses": stat_block.armor_class(record.get("armor_class")),
        "speeds": stat_block.speeds_by_mode(record.get("speed"), reading),
        "skills": {name.replace("_", " "): total for name, total in (record.get("skills") or {}).items()},
        **stat_block.abilities_and_saves(
            {key: record.get(name) for key, name in ABILITIES.items()},
            {key: record.get(f"{name}_save") for key, name in ABILITIES.items()},
        ),
        **stat_block.susceptibilities(
            record.get("damage_resistances"),
            record.get("damage_vulnerabilities"),
            record.get("damage_immunities"),
            record.get("condition_immunities"),
        ),
    }
    sheet = stat_block.with_abilities(sheet, entries, reading, tidy(record.get("legendary_desc")))
    reading.add(sheet, key=str(record["slug"]))
