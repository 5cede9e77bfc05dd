"""NPCs exported from Foundry's Pathfinder 2e system. Their numbers are final."""

import re
from collections import Counter

from campaign.characters.importers.building import Fields
from campaign.characters.importers.pf2e import foundry_items
from campaign.characters.importers.reading import ImportResult, Unreadable
from campaign.characters.importers.values import tidy

_SIZES = {"tiny": "Tiny", "sm": "Small", "med": "Medium", "lg": "Large", "huge": "Huge", "grg": "Gargantuan"}
_PHYSICAL = ("bludgeoning", "piercing", "slashing")
_ALIGNMENTS_AND_TAGS = ("amphibious", "aquatic", "chaotic", "evil", "good", "lawful", "holy", "unholy", "mindless")
_IMMUNE_BY_TRAIT = {
    "construct": "bleed,death effects,disease,doomed,drained,fatigued,healing,paralyzed,poison,sickened,spirit,"
    "unconscious,vitality,void",
    "mindless": "mental",
}


def recognises(record: Fields) -> bool:
    system = record.get("system")
    return (
        "items" in record
        and isinstance(system, dict)
        and isinstance(saves := system.get("saves"), dict)
        and "fortitude" in saves
    )


def read(record: Fields, reading: ImportResult) -> None:
    if record.get("type", "npc") != "npc":
        raise Unreadable("only Foundry's NPCs can be read. For a character, use its Pathbuilder export.")
    system, items = record["system"], record["items"]
    attributes, traits = system["attributes"], system.get("traits") or {}
    tags, speed = traits.get("value") or [], attributes.get("speed") or {}
    perception = system["perception"]["mod"] if "perception" in system else attributes["perception"]["value"]
    skills = {name: each["base"] for name, each in (system.get("skills") or {}).items() if each and "base" in each}
    skills |= {item["name"].lower(): item["system"]["mod"]["value"] for item in items if item["type"] == "lore"}
    powers, notes = foundry_items.powers_and_traits(record, reading)
    resistances = _amounts(attributes.get("resistances"), "Resistance", notes)
    if hardness := (attributes.get("hardness") or {}).get("value"):
        resistances.setdefault("all", hardness)
        reading.assume(f"{record['name']}: Hardness {hardness} counts as resistance to all damage.")
    implied = [word for tag in tags for word in _IMMUNE_BY_TRAIT.get(tag, "").split(",") if word]
    sheet = {
        "name": record["name"],
        "level": system["details"]["level"]["value"],
        "size": _SIZES.get((traits.get("size") or {}).get("value", "")),
        "creature_type": ", ".join(tag for tag in tags if tag not in _ALIGNMENTS_AND_TAGS),
        "max_hp": attributes["hp"]["max"],
        "adjustment": attributes.get("adjustment"),
        "initiative": skills.get((system.get("initiative") or {}).get("statistic"), perception),
        "speeds": {"walk": speed.get("value") or 0} | {s["type"]: s["value"] for s in speed.get("otherSpeeds") or []},
        "defenses": {"ac": attributes["ac"]["value"]},
        "abilities": {key: each.get("mod") or 0 for key, each in (system.get("abilities") or {}).items() if each},
        "saves": {name: system["saves"][name]["value"] for name in ("fortitude", "reflex", "will")},
        "skills": {"perception": perception, **skills},
        "resistances": resistances,
        "vulnerabilities": _amounts(attributes.get("weaknesses"), "Weakness", notes),
        "immunities": list(dict.fromkeys([*map(_kind, attributes.get("immunities") or []), *implied])),
        "focus_points": ((system.get("resources") or {}).get("focus") or {}).get("max"),
        "spell_slots": _slots(items),
        "features": [item["name"] for item in items if item["type"] == "action"],
        "powers": powers,
        "traits": notes,
        **_healing(tidy(attributes["hp"].get("details")).lower()),
    }
    reading.add(sheet)


def _kind(entry: Fields) -> str:
    return entry["type"].removesuffix("-damage").replace("-", " ")


def _amounts(entries: list[Fields] | None, title: str, notes: list[Fields]) -> dict[str, int]:
    """Adds to `notes` the exceptions that a sheet has no place for."""
    amounts: dict[str, int] = {}
    for entry in entries or []:
        kind, exceptions = _kind(entry), [str(each) for each in entry.get("exceptions") or []]
        kinds = [kind]
        if kind == "physical" and any(each in _PHYSICAL for each in exceptions):
            kinds = [each for each in _PHYSICAL if each not in exceptions]
            exceptions = [each for each in exceptions if each not in _PHYSICAL]
        amounts |= dict.fromkeys(kinds, int(entry["value"]))
        remarks = {"except": exceptions, "double against": entry.get("doubleVs")}
        if text := "; ".join(f"{label} {', '.join(which)}" for label, which in remarks.items() if which):
            notes.append({"name": f"{title}: {kind} {entry['value']}", "text": text.capitalize()})
    return amounts


def _slots(items: list[Fields]) -> dict[str, int]:
    slots: Counter[str] = Counter()
    for item in items:
        if item["type"] == "spellcastingEntry":
            for name, slot in (item["system"].get("slots") or {}).items():
                slots[name.removeprefix("slot")] += slot.get("max") or 0
    return {rank: count for rank, count in slots.items() if count and rank != "0"}


def _healing(details: str) -> Fields:
    fast = re.search(r"fast healing (\d{1,3})", details)
    regeneration = re.search(r"regeneration (\d{1,3})(?: \(deactivated by ([^)]*)\))?", details)
    stopped_by = re.split(r",? or |,? and |, ", regeneration[2]) if regeneration and regeneration[2] else []
    return {
        "fast_healing": fast and int(fast[1]),
        "regeneration": regeneration and int(regeneration[1]),
        "regeneration_stopped_by": stopped_by,
    }
