"""Creatures from version 2 of the Open5e API. Its structured attacks are often wrong, so the prose is read instead."""

from typing import Any

from campaign.characters.importers.building import Fields
from campaign.characters.importers.dnd5e import stat_block
from campaign.characters.importers.reading import ImportResult
from campaign.characters.importers.records import whole
from campaign.characters.importers.values import dice, keyword, number

_COSTS = {"ACTION": "action", "BONUS_ACTION": "bonus", "REACTION": "reaction", "LEGENDARY_ACTION": "legendary"}
_LIMITS = {
    "RECHARGE_ON_ROLL": "Recharge {}",
    "RECHARGE": "Recharge {}",
    "PER_DAY": "{}/Day",
    "RECHARGE_AFTER_REST": "Recharges after a short rest",
}


def recognises(record: Fields) -> bool:
    return "key" in record and "ability_scores" in record


def read(record: Fields, reading: ImportResult) -> None:
    actions = sorted(
        record.get("actions") or [],
        key=lambda action: (keyword(action.get("action_type")), number(action.get("order_in_statblock")) or 0),
    )
    traits = [stat_block.entry(each.get("name"), each.get("desc"), None) for each in record.get("traits") or []]
    resisted = record.get("resistances_and_immunities") or {}
    sheet = {
        "name": record["name"],
        "xp": record.get("experience_points"),
        **stat_block.challenge(record.get("challenge_rating", record.get("challenge_rating_decimal"))),
        "max_hp": whole(record, "hit_points"),
        "hp_dice": dice(record.get("hit_dice")),
        "size": _name(record.get("size")),
        "creature_type": _name(record.get("type")).lower(),
        "defenses": stat_block.armor_class(record.get("armor_class")),
        "speeds": stat_block.speeds_by_mode(record.get("speed"), reading),
        "skills": {name.replace("_", " "): total for name, total in (record.get("skill_bonuses") or {}).items()},
        **stat_block.abilities_and_saves(
            {name[:3]: score for name, score in record["ability_scores"].items()},
            {name[:3]: total for name, total in (record.get("saving_throws_all") or {}).items()},
        ),
        **stat_block.susceptibilities(
            *(
                resisted.get(f"{part}_display") or [_name(each) for each in resisted.get(part) or []]
                for part in (
                    "damage_resistances",
                    "damage_vulnerabilities",
                    "damage_immunities",
                    "condition_immunities",
                )
            )
        ),
    }
    sheet = stat_block.with_abilities(sheet, [*traits, *map(_entry, actions)], reading)
    if record.get("initiative_bonus") is not None:
        sheet["initiative"] = record["initiative_bonus"]
    reading.add(sheet, key=str(record["key"]))


def _name(value: Any) -> str:
    return str((value.get("name") if isinstance(value, dict) else value) or "")


def _entry(action: Fields) -> stat_block.Entry:
    cost, limit = _COSTS.get(keyword(action.get("action_type")).upper() or "ACTION"), action.get("usage_limits") or {}
    note = _LIMITS.get(limit.get("type", ""), "").format(limit.get("param"))
    name = action.get("name")
    if cost == "legendary" and (count := action.get("legendary_action_cost") or 1) > 1:
        name = f"{name} (Costs {count} Actions)"
    return stat_block.entry(name, action.get("desc"), cost, note)
