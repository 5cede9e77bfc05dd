"""NPCs exported from Foundry's Pathfinder 2e system. Their numbers are final, but for elite and weak."""

import re
from collections import Counter
from dataclasses import replace

from campaign.characters.importers.building import Fields
from campaign.characters.importers.pf2e import foundry_items
from campaign.characters.importers.pf2e.equipment import GRADES, reinforced
from campaign.characters.importers.pf2e.foundry_rules import Rules
from campaign.characters.importers.pf2e.stat_block import SAVES, creature_type, healing
from campaign.characters.importers.reading import ImportResult, Unreadable
from campaign.characters.importers.records import at, whole
from campaign.characters.importers.values import FOUNDRY_SIZES, tidy
from rules.systems.pf2e.adjustments import adjusted

_REMARKS = {"Saves": "attributes.allSaves.value", "AC": "attributes.ac.details"}
_REMARKS |= {save.title(): f"saves.{save}.saveDetail" for save in SAVES}
_IMMUNE_BY_TRAIT = {
    "construct": "bleed,death effects,disease,doomed,drained,fatigued,healing,paralyzed,poison,sickened,spirit,"
    "unconscious,vitality,void",
    "mindless": "mental",
}


def recognises(record: Fields) -> bool:
    return "items" in record and isinstance(at(record, "system.saves.fortitude"), dict)


def read(record: Fields, reading: ImportResult) -> None:
    if record.get("type", "npc") != "npc":
        raise Unreadable("only characters and NPCs can be read.")
    name, system, items = record["name"], record["system"], record["items"]
    attributes, tags = system["attributes"], at(system, "traits.value", [])
    perception = whole(system, "perception.mod" if "perception" in system else "attributes.perception.value")
    skills = {name: each["base"] for name, each in system.get("skills", {}).items() if "base" in each}
    skills |= {item["name"].lower(): whole(item, "system.mod.value") for item in items if item["type"] == "lore"}
    powers, notes = foundry_items.powers_and_traits(record, reading)
    rules = Rules(items, {"actor.level": whole(system, "details.level.value")})
    resistances = rules.amounts("Resistance", attributes.get("resistances", []))
    if hardness := whole(attributes, "hardness.value", 0):
        resistances.setdefault("all", hardness)
        reading.assume(f"{name}: Hardness {hardness} counts as resistance to all damage.")
    implied = [word for tag in tags for word in _IMMUNE_BY_TRAIT.get(tag, "").split(",") if word]
    other_speeds = {each["type"]: each["value"] for each in at(attributes, "speed.otherSpeeds", [])}
    remarks = {title: text for title, path in _REMARKS.items() if re.search(r"\d", text := tidy(at(system, path)))}
    sheet = {
        "name": name,
        "level": whole(system, "details.level.value"),
        "size": FOUNDRY_SIZES.get(at(system, "traits.size.value")),
        "creature_type": creature_type(tags),
        "max_hp": whole(attributes, "hp.max"),
        "initiative": skills.get(at(system, "initiative.statistic"), perception) + rules.bonus("initiative"),
        "speeds": {"walk": whole(attributes, "speed.value", 0)} | other_speeds,
        "defenses": {"ac": whole(attributes, "ac.value") + rules.bonus("ac")},
        "abilities": {key: each.get("mod", 0) for key, each in system.get("abilities", {}).items()},
        "saves": {save: whole(system, f"saves.{save}.value") + rules.bonus(save, "saving-throw") for save in SAVES},
        "skills": {"perception": perception, **skills},
        "resistances": resistances,
        "vulnerabilities": rules.amounts("Weakness", attributes.get("weaknesses", [])),
        "immunities": list(dict.fromkeys([*rules.immunities(attributes.get("immunities", [])), *implied])),
        "focus_points": at(system, "resources.focus.max"),
        "features": [item["name"] for item in items if item["type"] == "action"],
        "powers": powers,
        "traits": notes + [{"name": title, "text": text} for title, text in remarks.items()],
        **spellcasting(items),
        **shield(items),
        **healing(tidy(attributes["hp"].get("details")).lower()),
    }
    reading.not_applied(name, [*(f"{title} {text}" for title, text in remarks.items()), *rules.unapplied()])
    reading.add(sheet)
    if (adjustment := attributes.get("adjustment")) in ("elite", "weak"):
        # The file holds the plain creature's numbers.
        found = reading.sheets.pop()
        reading.sheets.append(replace(found, sheet=adjusted(found.sheet, adjustment)))


def shield(items: list[Fields]) -> Fields:
    """The one in hand, or else the first that is carried."""
    shields = [item["system"] for item in items if "shield" in (item["type"], at(item, "system.category"))]
    if not shields:
        return {}
    held = max(shields, key=lambda each: at(each, "equipped.carryType") == "held")
    grade = (None, *GRADES)[whole(held, "runes.reinforcing", 0)]
    return {"shield_hardness": reinforced(whole(held, "hardness", 0), grade), "shield_bonus": held.get("acBonus")}


def spellcasting(items: list[Fields]) -> Fields:
    entries = [item["system"] for item in items if item["type"] == "spellcastingEntry"]
    slots: Counter[str] = Counter()
    for entry in entries:
        slots.update(
            {name.removeprefix("slot"): whole(slot, "max", 0) for name, slot in entry.get("slots", {}).items()}
        )
    best: Fields = max(entries, key=lambda entry: whole(entry, "spelldc.dc", 0), default={})
    return {
        "spell_slots": {rank: count for rank, count in slots.items() if count and rank != "0"},
        "spell_dc": at(best, "spelldc.dc"),
        "spell_attack": at(best, "spelldc.value"),
    }
