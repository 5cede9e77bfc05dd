"""Weapons, and features that take an action or have limited uses."""

import re

from campaign.characters.importers.building import Fields
from campaign.characters.importers.dnd5e.beyond.build import ABILITY_BY_ID, Build, features_of
from campaign.characters.importers.dnd5e.beyond.by_hand import Setting
from campaign.characters.importers.reading import ImportResult
from campaign.characters.importers.records import at
from campaign.characters.importers.values import ability_in, dice, without_markup

COSTS = {1: "action", 3: "bonus", 4: "reaction"}
_DAMAGE_TYPES = "bludgeoning piercing slashing necrotic acid cold fire lightning thunder poison psychic radiant force"
_DAMAGE_TYPE_BY_ID = dict(enumerate(_DAMAGE_TYPES.split(), start=1))
_SHORT_REST, _RANGED, _SIMPLE = 1, 2, 1


def limits(build: Build, limited: Fields | None) -> Fields:
    if not limited:
        return {}
    uses = (limited.get("maxUses") or 0) + build.ability(limited.get("statModifierUsesId"))
    uses += build.proficiency if limited.get("useProficiencyBonus") else 0
    short = limited.get("resetType") in (_SHORT_REST, "Short Rest")
    return {"usage": "encounter" if short else "daily", "uses": max(1, uses)}


def features(build: Build, reading: ImportResult) -> list[Fields]:
    actions = [action for source in (build.record.get("actions") or {}).values() for action in source or []]
    return reading.each("A feature", (each for each in actions if each.get("name")), lambda each: _feature(build, each))


def _feature(build: Build, action: Fields) -> Fields:
    text = without_markup(action.get("description") or action.get("snippet"))
    power = {
        "name": action["name"],
        "cost": COSTS.get((action.get("activation") or {}).get("activationType") or 0, "none"),
        "text": re.sub(r"\[/?\w+\]", "", re.sub(r"\{\{[^{}]*\}\}", "…", text)),
        **limits(build, action.get("limitedUse")),
    }
    if save := _forced_save(build, action):
        roll = dice((action.get("dice") or {}).get("diceString"))
        kind = _DAMAGE_TYPE_BY_ID.get(action.get("damageTypeId") or 0)
        damage = [{"dice": roll, "damage_types": [kind]}] if roll and kind else []
        return power | {
            "save": save | {"on_success": "half" if damage and "half" in text else "none"},
            "damage": damage,
        }
    if action.get("attackTypeRange") and (action.get("isMartialArts") or action.get("dice")):
        return power | _natural_attack(build, action)
    return power


def _forced_save(build: Build, action: Fields) -> Fields:
    if action.get("saveStatId") and (action.get("fixedSaveDc") or action.get("abilityModifierStatId")):
        dc = action.get("fixedSaveDc") or 8 + build.proficiency + build.ability(action["abilityModifierStatId"])
        dc = build.by_hand.total(dc, action.get("id"), Setting.DC, Setting.DC_BONUS)
        return {"ability": ABILITY_BY_ID[action["saveStatId"]], "dc": dc}
    worded = re.search(r"(\w+) saving throw \(DC \{\{savedc:(\w{3})\}\}", action.get("snippet") or "")
    if worded and ability_in(worded[1]) and worded[2] in build.abilities:
        return {"ability": ability_in(worded[1]), "dc": 8 + build.proficiency + build.abilities[worded[2]]}
    return {}


def _natural_attack(build: Build, action: Fields) -> Fields:
    """Claws, horns, and a monk's extra strike."""
    monk = _martial_arts_die(build) if action.get("isMartialArts") else 0
    ability = build.ability(action.get("abilityModifierStatId") or 1)
    ability = max(ability, build.abilities["dex"]) if monk else ability
    roll = (action.get("dice") or {}).get("diceString") or (f"1d{monk}" if monk else "1")
    kind = "ranged" if action["attackTypeRange"] == _RANGED else "melee"
    bonus = ability + (build.proficiency if action.get("isProficient") else 0)
    damage_type = _DAMAGE_TYPE_BY_ID.get(action.get("damageTypeId") or 0)
    return _strike(action["name"], bonus, kind, f"{roll}{ability:+}", damage_type)


def weapons(build: Build, reading: ImportResult) -> list[Fields]:
    carried = sorted(build.inventory, key=lambda item: not item.get("equipped"))
    distinct = {item["definition"]["name"]: item for item in carried}
    distinct |= {item["definition"]["name"]: item for item in carried if item.get("equipped")}
    armed = [item for item in distinct.values() if at(item, "definition.attackType") and at(item, "definition.damage")]
    grips = reading.each("A weapon", armed, lambda each: _weapon(build, each, reading))
    return [*(power for each in grips for power in each), _unarmed(build)]


def _martial_arts_die(build: Build) -> int:
    features = (each for taken in build.classes for each in features_of(taken))
    scales = (each.get("levelScale") or {} for each in features if each["definition"]["name"] == "Martial Arts")
    return max(((scale.get("dice") or {}).get("diceValue") or 4 for scale in scales), default=0)


def _strike(name: str, bonus: int, kind: str, damage: str, damage_type: str | None) -> Fields:
    roll = {"dice": dice(damage), "damage_types": [damage_type] if damage_type else []}
    return {"name": name, "attack": {"bonus": bonus, "kind": kind}, "damage": [roll], "keywords": ["weapon"]}


def _weapon(build: Build, item: Fields, reading: ImportResult) -> list[Fields]:
    weapon, by_hand = item["definition"], build.by_hand
    properties = {each["name"].lower(): each.get("notes") for each in weapon.get("properties") or []}
    kind = "ranged" if weapon["attackType"] == _RANGED else "melee"
    simple = weapon.get("categoryId") == _SIMPLE
    slug = re.sub(r"\W+", "-", (weapon.get("type") or "").lower())
    monk = _martial_arts_die(build) if kind == "melee" and (simple or slug == "shortsword") else 0
    strength, dexterity = build.abilities["str"], build.abilities["dex"]
    ability = (
        max(strength, dexterity) if "finesse" in properties or monk else dexterity if kind == "ranged" else strength
    )
    pact = by_hand.get(Setting.PACT_WEAPON, item.get("id"))
    if by_hand.get(Setting.HEX_WEAPON, item.get("id")) or (
        pact and build.modifiers("enable-feature", "enable-hex-weapon")
    ):
        ability = max(ability, build.abilities["cha"])
    granted = weapon.get("grantedModifiers") or []
    magic = sum(each.get("value") or 0 for each in granted if each["subType"] == "magic")
    training = build.proficiency if pact else build.training(slug, "simple-weapons" if simple else "martial-weapons")
    bonus = ability + magic + training + build.bonus("weapon-attacks", f"{kind}-weapon-attacks")
    bonus = by_hand.total(bonus, item.get("id"), Setting.TO_HIT, Setting.TO_HIT_BONUS)
    flat = ability + magic + (by_hand.get(Setting.DAMAGE_BONUS, item.get("id")) or 0)
    flat += sum(map(build.amount, build.always("damage", "weapon-attacks", f"{kind}-weapon-attacks")))
    one_handed = kind == "melee" and "two-handed" not in properties
    duelling = sum(map(build.amount, build.modifiers("damage", "one-handed-melee-attacks"))) if one_handed else 0
    grips = {weapon["name"]: weapon["damage"]["diceString"]}
    if "versatile" in properties and dice(properties["versatile"]):
        grips[f"{weapon['name']} (two hands)"] = properties["versatile"]
    if monk > (weapon["damage"].get("diceValue") or 0) * (weapon["damage"].get("diceCount") or 1):
        grips[weapon["name"]] = f"1d{monk}"
    keywords = ["weapon", *properties, *(["magical"] if magic or weapon.get("magic") else [])]
    usual = "dex" if kind == "ranged" else "str"
    about = {"keywords": keywords, "attack_ability": _named(build, ability, usual, "str", "dex", "cha")}
    strikes = []
    for name, roll in grips.items():
        damage = f"{roll}{flat + (duelling if name == weapon['name'] else 0):+}"
        strikes.append(_strike(name, bonus, kind, damage, weapon.get("damageType")) | about)
    for each in (each for each in granted if each["type"] == "damage"):
        extra = dice(at(each, "dice.diceString") or each.get("value"))
        if each.get("restriction") or not extra:
            reading.not_applied(
                weapon["name"], [f"{extra or 'more'} {each['subType']} damage {each.get('restriction', '')}"]
            )
            continue
        for strike in strikes:
            strike["damage"].append({"dice": extra, "damage_types": [each["subType"]]})
    return strikes


def _named(build: Build, modifier: int, *abilities: str) -> str:
    return next(key for key in abilities if build.abilities[key] == modifier)


def _unarmed(build: Build) -> Fields:
    monk = _martial_arts_die(build)
    ability = max(build.abilities["str"], build.abilities["dex"]) if monk else build.abilities["str"]
    damage = f"1d{monk}{ability:+}" if monk else str(max(0, 1 + ability))
    bonus = ability + build.proficiency + build.bonus("unarmed-attacks")
    about = {"keywords": ["weapon", "unarmed"], "attack_ability": _named(build, ability, "str", "dex")}
    return _strike("Unarmed Strike", bonus, "melee", damage, "bludgeoning") | about
