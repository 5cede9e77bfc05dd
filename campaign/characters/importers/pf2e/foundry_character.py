"""Characters exported from Foundry's Pathfinder 2e system. The file holds no totals."""

import re

from campaign.characters.importers.building import Fields
from campaign.characters.importers.gear import starting_treasure
from campaign.characters.importers.pf2e import foundry_items
from campaign.characters.importers.pf2e.foundry import shield, spellcasting
from campaign.characters.importers.pf2e.foundry_build import Build, slug
from campaign.characters.importers.pf2e.foundry_strikes import SPECIALIZATIONS, strikes
from campaign.characters.importers.pf2e.stat_block import SAVES, SKILLS
from campaign.characters.importers.reading import ImportResult
from campaign.characters.importers.records import at, whole
from campaign.characters.importers.values import FOUNDRY_SIZES, number
from rules.mechanics.known_files import shelf

_GEAR = ("weapon", "armor", "shield", "equipment", "consumable", "ammo", "backpack", "treasure", "book")
_COINS = {"platinum-pieces": "pp", "gold-pieces": "gp", "silver-pieces": "sp", "copper-pieces": "cp"}
_MOST_FOCUS_POINTS = 3


def recognises(record: Fields) -> bool:
    return record.get("type") == "character" and "items" in record and bool(at(record, "system.details.keyability"))


def read(record: Fields, reading: ImportResult) -> None:
    build = Build(record)
    abilities, rules = build.abilities, build.rules
    worn = (item["system"] for item in build.of_type("armor") if at(item, "system.equipped.inSlot"))
    armor: Fields = next((each for each in worn if each.get("category") != "shield"), {"category": "unarmored"})
    strong_enough = abilities["str"] >= armor.get("strength", 0)
    clumsiness = 0 if strong_enough else armor.get("checkPenalty", 0)

    def total(name: str, ability: str, *selectors: str, item: int = 0) -> int:
        return abilities[ability] + build.proficiency(build.rank(name)) + rules.bonus(name, *selectors, item=item)

    skills = {
        name: total(name, ability, *(["skill-check"] if name != "perception" else []))
        + (clumsiness if ability in ("str", "dex") else 0)
        for name, ability in SKILLS.items()
    }
    for lore in build.of_type("lore"):
        skills[lore["name"].lower()] = abilities["int"] + build.proficiency(whole(lore, "system.proficient.value", 0))
    slowed = min(0, armor.get("speedPenalty", 0) + (5 if strong_enough else 0))
    resilient = whole(armor, "runes.resilient", 0)
    _work_out_spell_numbers(build)
    powers, notes = foundry_items.powers_and_traits(record | {"items": _usable(build)}, reading)
    focus = [each for each in powers if "focus" in each["keywords"] and "cantrip" not in each["keywords"]]
    per_level = whole(build.taken, "system.hp") + abilities["con"] + rules.bonus("hp-per-level")
    sheet = {
        "name": record["name"],
        "level": build.level,
        "starting_xp": number(at(record, "system.details.xp.value")),
        "class": build.taken["name"],
        "ancestry": build.ancestry["name"],
        "size": FOUNDRY_SIZES.get(at(build.ancestry, "system.size")),
        "max_hp": whole(build.ancestry, "system.hp") + build.level * per_level + rules.bonus("hp"),
        "initiative": skills.get(at(build.system, "initiative.statistic"), skills["perception"])
        + rules.bonus("initiative"),
        "speeds": {
            "walk": whole(build.ancestry, "system.speed") + slowed + rules.bonus("land-speed", "speed", "all-speeds")
        },
        "defenses": {"ac": _armor_class(build, armor)},
        "abilities": abilities,
        "saves": {name: total(name, ability, "saving-throw", item=resilient) for name, ability in SAVES.items()},
        "skills": skills,
        "resistances": rules.amounts("Resistance", []),
        "vulnerabilities": rules.amounts("Weakness", []),
        "immunities": rules.immunities([]),
        "focus_points": min(_MOST_FOCUS_POINTS, len(focus)),
        "features": [item["name"] for item in build.of_type("feat", "action", "heritage")],
        "powers": [*strikes(build, reading), *{each["name"]: each for each in powers}.values()],
        "traits": notes,
        **spellcasting(build.items),
        **shield(build.items),
    }
    reading.assume("Foundry’s files hold no totals, so they were worked out.")
    counted = {item["name"] for item in build.items if slug(item) in SPECIALIZATIONS}
    reading.not_applied(
        record["name"], [name for name in rules.unapplied() if name not in counted and not shelf("pf2e").named(name)]
    )
    carried = [(item, whole(item, "system.quantity", 1)) for item in build.of_type(*_GEAR)]
    coins = {coin: sum(count for item, count in carried if slug(item) == name) for name, coin in _COINS.items()}
    gear = [(item["name"], count) for item, count in carried if slug(item) not in _COINS]
    reading.add(sheet | starting_treasure(coins, gear), is_character=True)


def _armor_class(build: Build, armor: Fields) -> int:
    dexterity = min(build.abilities["dex"], armor.get("dexCap", build.abilities["dex"]))
    worn = whole(armor, "acBonus", 0) + whole(armor, "runes.potency", 0)
    return 10 + dexterity + build.proficiency(build.rank(armor["category"])) + build.rules.bonus("ac", item=worn)


def _work_out_spell_numbers(build: Build) -> None:
    """Each entry's stored numbers may be stale."""
    for entry in (item["system"] for item in build.of_type("spellcastingEntry")):
        rank = max(1, build.rank("spellcasting"), whole(entry, "proficiency.value", 0))
        attack = build.abilities.get(at(entry, "ability.value") or "cha", 0) + build.proficiency(rank)
        bonuses = build.rules.bonus("spell-attack", "spell-attack-roll"), build.rules.bonus("spell-dc")
        entry["spelldc"] = {"value": attack + bonuses[0], "dc": 10 + attack + bonuses[1]}


def _usable(build: Build) -> list[Fields]:
    """Feats that take an action, spells that are ready, and actions other than those that everyone has."""
    entries = {item.get("_id"): item["system"] for item in build.of_type("spellcastingEntry")}
    usable = build.of_type("spellcastingEntry")
    for item in build.of_type("feat", "action"):
        common = item["type"] == "action" and "skill" in at(item, "system.traits.value", [])
        active = at(item, "system.actionType.value") in ("action", "reaction", "free")
        if active and not common and not re.fullmatch("raise-a-shield|shield-block|take-cover", slug(item)):
            usable.append(item | {"type": "action"})
    for item in build.of_type("spell"):
        slots = at(entries.get(at(item, "system.location.value")), "slots", {}).values()
        ready = {at(each, "id") for slot in slots for each in _listed(slot.get("prepared", []))} - {None}
        usable += [item] if not ready or item.get("_id") in ready else []
    return usable


def _listed(prepared: Fields | list[Fields]) -> list[Fields]:
    return list(prepared.values()) if isinstance(prepared, dict) else prepared
