from collections import Counter

from campaign.characters.importers.building import Fields
from campaign.characters.importers.dnd5e.beyond import powers, spells
from campaign.characters.importers.dnd5e.beyond.build import Build, features_of
from campaign.characters.importers.reading import ImportResult
from campaign.characters.importers.values import ABILITIES

_SKILLS = {
    "str": ["athletics"],
    "dex": ["acrobatics", "sleight-of-hand", "stealth"],
    "int": ["arcana", "history", "investigation", "nature", "religion"],
    "wis": ["animal-handling", "insight", "medicine", "perception", "survival"],
    "cha": ["deception", "intimidation", "performance", "persuasion"],
}
_LIGHT, _MEDIUM, _HEAVY, _SHIELD = 1, 2, 3, 4
_ARMOR_IN_2018 = {"Light Armor": _LIGHT, "Medium Armor": _MEDIUM, "Heavy Armor": _HEAVY, "Shield": _SHIELD}
_AC_OVERRIDE, _AC_MAGIC_BONUS, _AC_OTHER_BONUS = 1, 2, 3
_SIZES = {2: "Tiny", 3: "Small", 4: "Medium", 5: "Large"}


def recognises(record: Fields) -> bool:
    return "baseHitPoints" in record


def read(record: Fields, reading: ImportResult) -> None:
    build, race = Build(record), record.get("race") or {}
    classes = sorted(build.classes, key=lambda taken: -taken["level"])
    hit_dice: Counter[str] = Counter()
    for taken in classes:
        hit_dice[f"d{taken['definition'].get('hitDice') or 8}"] += taken["level"]
    sheet = {
        "name": record["name"],
        "level": build.level,
        "class": "/".join(taken["definition"]["name"] for taken in classes),
        "ancestry": race.get("fullName"),
        "size": race.get("size") or _SIZES.get(race.get("sizeId") or 0),
        "max_hp": _hit_points(build),
        "hit_dice": dict(hit_dice),
        "initiative": build.abilities["dex"] + build.bonus("initiative") + build.training("initiative"),
        "defenses": {"ac": _armor_class(build)},
        "speeds": _speeds(build, race),
        "abilities": build.abilities,
        "saves": {key: _save(build, key) for key in ABILITIES},
        "proficient_saves": [key for key, name in ABILITIES.items() if build.training(f"{name}-saving-throws")],
        "skills": {name.replace("-", " "): _skill(build, key, name) for key in _SKILLS for name in _SKILLS[key]},
        "resistances": dict.fromkeys(build.subjects("resistance"), True),
        "vulnerabilities": dict.fromkeys(build.subjects("vulnerability"), True),
        "immunities": [subject.replace("-", " ") for subject in build.subjects("immunity")],
        "attacks": 1 + max(map(build.amount, build.modifiers("set", "extra-attacks")), default=0),
        "features": _features(build),
        "powers": [*powers.weapons(build, reading), *powers.features(build, reading), *spells.spells(build, reading)],
        **spells.slots(build),
    }
    reading.assume("D&D Beyond files hold no totals. They were worked out without bonuses that only sometimes apply.")
    reading.add(sheet, is_character=True)


def _hit_points(build: Build) -> int:
    record = build.record
    total = record["baseHitPoints"] + (record.get("bonusHitPoints") or 0) + build.level * build.abilities["con"]
    class_levels = {each["definition"]["id"]: taken["level"] for taken in build.classes for each in features_of(taken)}
    for each in build.modifiers("bonus", "hit-points-per-level"):
        from_class = each in (record["modifiers"].get("class") or [])
        total += build.amount(each) * (
            class_levels.get(each.get("componentId"), build.level) if from_class else build.level
        )
    return record.get("overrideHitPoints") or total


def _worn(build: Build) -> dict[int, int]:
    """The armour class of what is worn, by its kind."""
    worn: dict[int, int] = {}
    for item in build.inventory:
        definition = item["definition"]
        kind = definition.get("armorTypeId") or _ARMOR_IN_2018.get(definition.get("type"))
        if kind and item.get("equipped"):
            worn[kind] = max(worn.get(kind, 0), definition.get("armorClass") or 0)
    return worn


def _armor_class(build: Build) -> int:
    worn, dexterity = _worn(build), build.abilities["dex"]
    shield = worn.pop(_SHIELD, 0)
    if worn:
        added = {_LIGHT: dexterity, _MEDIUM: min(dexterity, 2)}
        body = max(armor + added.get(kind, 0) for kind, armor in worn.items()) + build.bonus("armored-armor-class")
    else:
        natural = max(map(build.amount, build.modifiers("set", "unarmored-armor-class")), default=0)
        body = 10 + dexterity + max(natural, 0) + build.bonus("unarmored-armor-class")
    by_hand = (build.tweak(_AC_MAGIC_BONUS) or 0) + (build.tweak(_AC_OTHER_BONUS) or 0)
    return build.tweak(_AC_OVERRIDE) or body + shield + build.bonus("armor-class") + by_hand


def _speeds(build: Build, race: Fields) -> dict[str, int]:
    speeds = {mode: far for mode, far in ((race.get("weightSpeeds") or {}).get("normal") or {}).items() if far}
    unarmored = 0 if _worn(build) else build.bonus("unarmored-movement")
    return {**speeds, "walk": speeds.get("walk", 30) + build.bonus("speed", "speed-walking") + unarmored}


def _save(build: Build, key: str) -> int:
    subject = f"{ABILITIES[key]}-saving-throws"
    return build.abilities[key] + build.training(subject, "saving-throws") + build.bonus(subject, "saving-throws")


def _skill(build: Build, key: str, name: str) -> int:
    return build.abilities[key] + build.training(name, "ability-checks") + build.bonus(name, "ability-checks")


def _features(build: Build) -> list[str]:
    record = build.record
    options = [each for chosen in (record.get("options") or {}).values() for each in chosen or []]
    features = [each for taken in build.classes for each in features_of(taken)]
    return [each["definition"]["name"] for each in [*features, *options, *(record.get("feats") or [])]]
