"""Weapons, and features that take an action or have limited uses."""

import re

from campaign.characters.importers.building import Fields
from campaign.characters.importers.dnd5e.beyond.build import ABILITY_BY_ID, Build, features_of
from campaign.characters.importers.values import dice, without_markup

COSTS = {1: "action", 3: "bonus", 4: "reaction"}
_SHORT_REST, _RANGED, _SIMPLE = 1, 2, 1


def limits(build: Build, limited: Fields | None) -> Fields:
    if not limited:
        return {}
    uses = (limited.get("maxUses") or 0) + build.ability(limited.get("statModifierUsesId"))
    uses += build.proficiency * bool(limited.get("useProficiencyBonus"))
    short = limited.get("resetType") in (_SHORT_REST, "Short Rest")
    return {"usage": "encounter" if short else "daily", "uses": max(1, uses)}


def features(build: Build) -> list[Fields]:
    actions = [action for source in (build.record.get("actions") or {}).values() for action in source or []]
    return [_feature(build, action) for action in actions if action.get("name")]


def _feature(build: Build, action: Fields) -> Fields:
    text = without_markup(action.get("description") or action.get("snippet"))
    power = {
        "name": action["name"],
        "cost": COSTS.get((action.get("activation") or {}).get("activationType") or 0, "none"),
        "text": re.sub(r"\[/?\w+\]", "", re.sub(r"\{\{[^{}]*\}\}", "…", text)),
        **limits(build, action.get("limitedUse")),
    }
    if action.get("saveStatId") and (action.get("fixedSaveDc") or action.get("abilityModifierStatId")):
        dc = action.get("fixedSaveDc") or 8 + build.proficiency + build.ability(action["abilityModifierStatId"])
        power["save"] = {"ability": ABILITY_BY_ID[action["saveStatId"]], "dc": dc}
    return power


def weapons(build: Build) -> list[Fields]:
    carried = sorted(build.inventory, key=lambda item: not item.get("equipped"))
    distinct = {item["definition"]["name"]: item["definition"] for item in carried}
    armed = [each for each in distinct.values() if each.get("attackType") and each.get("damage")]
    return [*(power for each in armed for power in _weapon(build, each)), _unarmed(build)]


def _martial_arts_die(build: Build) -> int:
    features = (each for taken in build.classes for each in features_of(taken))
    scales = (each.get("levelScale") or {} for each in features if each["definition"]["name"] == "Martial Arts")
    return max(((scale.get("dice") or {}).get("diceValue") or 4 for scale in scales), default=0)


def _strike(name: str, bonus: int, kind: str, damage: str, damage_type: str | None) -> Fields:
    roll = {"dice": dice(damage), "damage_types": [damage_type] if damage_type else []}
    return {"name": name, "attack": {"bonus": bonus, "kind": kind}, "damage": [roll], "keywords": ["weapon"]}


def _weapon(build: Build, weapon: Fields) -> list[Fields]:
    properties = {each["name"].lower(): each.get("notes") for each in weapon.get("properties") or []}
    kind = "ranged" if weapon["attackType"] == _RANGED else "melee"
    simple = weapon.get("categoryId") == _SIMPLE
    slug = re.sub(r"\W+", "-", (weapon.get("type") or "").lower())
    monk = _martial_arts_die(build) if kind == "melee" and (simple or slug == "shortsword") else 0
    strength, dexterity = build.abilities["str"], build.abilities["dex"]
    ability = (
        max(strength, dexterity) if "finesse" in properties or monk else dexterity if kind == "ranged" else strength
    )
    magic = sum(each.get("value") or 0 for each in weapon.get("grantedModifiers") or [] if each["subType"] == "magic")
    training = build.training(slug, "simple-weapons" if simple else "martial-weapons")
    bonus = ability + magic + training + build.bonus("weapon-attacks", f"{kind}-weapon-attacks")
    grips = {weapon["name"]: weapon["damage"]["diceString"]}
    if "versatile" in properties and dice(properties["versatile"]):
        grips[f"{weapon['name']} (two hands)"] = properties["versatile"]
    if monk > (weapon["damage"].get("diceValue") or 0) * (weapon["damage"].get("diceCount") or 1):
        grips[weapon["name"]] = f"1d{monk}"
    keywords = ["weapon", *properties, *["magical"] * bool(magic or weapon.get("magic"))]
    return [
        _strike(name, bonus, kind, f"{roll}{ability + magic:+}", weapon.get("damageType")) | {"keywords": keywords}
        for name, roll in grips.items()
    ]


def _unarmed(build: Build) -> Fields:
    monk = _martial_arts_die(build)
    ability = max(build.abilities["str"], build.abilities["dex"]) if monk else build.abilities["str"]
    damage = f"1d{monk}{ability:+}" if monk else str(max(0, 1 + ability))
    return _strike("Unarmed Strike", ability + build.proficiency, "melee", damage, "bludgeoning")
