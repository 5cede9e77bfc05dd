"""A Foundry character's Strikes, from its weapons and their runes."""

import re

from campaign.characters.importers.building import Fields
from campaign.characters.importers.pf2e.equipment import critical_dice
from campaign.characters.importers.pf2e.foundry_build import Build
from campaign.characters.importers.reading import ImportResult
from campaign.characters.importers.records import at, whole
from campaign.characters.importers.values import dice

SPECIALIZATIONS = {"weapon-specialization": 1, "greater-weapon-specialization": 2}
_RUNE_DAMAGE = {"flaming": "fire", "frost": "cold", "shock": "electricity", "corrosive": "acid", "thundering": "sonic"}
_FIST = {
    "name": "Fist",
    "system": {
        "category": "unarmed",
        "damage": {"dice": 1, "die": "d4", "damageType": "bludgeoning"},
        "traits": {"value": ["agile", "finesse", "nonlethal", "unarmed"]},
    },
}


def strikes(build: Build, reading: ImportResult) -> list[Fields]:
    """Handwraps are no weapon themselves, and lend their runes to unarmed attacks."""
    wraps = [item for item in build.of_type("weapon") if at(item, "system.usage.value") == "worngloves"]
    weapons = {item["name"]: item for item in build.of_type("weapon") if item not in wraps}
    runes: Fields = next((at(item, "system.runes", {}) for item in wraps), {})
    for unarmed in [_FIST, *map(_as_weapon, build.rules.strikes())]:
        weapons.setdefault(unarmed["name"], {"name": unarmed["name"], "system": unarmed["system"] | {"runes": runes}})
    for name, item in list(weapons.items()):
        for die in re.findall(r"two-hand-(d\d+)", str(at(item, "system.traits.value"))):
            system = item["system"] | {"damage": item["system"]["damage"] | {"die": die}}
            weapons[f"{name} (two hands)"] = {"name": f"{name} (two hands)", "system": system}
    return reading.each(
        "A weapon", weapons.values(), lambda item: _strike(build, item["name"], item["system"], reading)
    )


def _as_weapon(named_rule: tuple[str, Fields]) -> Fields:
    name, rule = named_rule
    weapon = {
        "category": rule.get("category", "unarmed"),
        "damage": at(rule, "damage.base", {}),
        "range": rule.get("range"),
    }
    return {"name": name, "system": weapon | {"traits": {"value": rule.get("traits", [])}}}


def _strike(build: Build, name: str, weapon: Fields, reading: ImportResult) -> Fields:
    traits, abilities, ranged = at(weapon, "traits.value", []), build.abilities, bool(weapon.get("range"))
    facts = {
        f"item:{part}:{weapon.get(key)}"
        for part, key in (("category", "category"), ("base", "baseItem"), ("group", "group"))
    }
    facts |= {"item:ranged" if ranged else "item:melee", *(f"item:trait:{trait}" for trait in traits)}
    rules, reach = build.rules.about_weapon(facts), "ranged" if ranged else "melee"
    rank = max(map(build.rank, [weapon["category"], f"weapon-base-{weapon.get('baseItem')}", *rules.counts_as()]))
    nimble = ranged or ("finesse" in traits and abilities["dex"] > abilities["str"])
    potency = max(whole(weapon, "runes.potency", 0), whole(weapon, "bonus.value", 0))
    bonus = abilities["dex" if nimble else "str"] + build.proficiency(rank)
    bonus += rules.bonus("attack", "attack-roll", "strike-attack-roll", f"{reach}-strike-attack-roll", item=potency)
    strength = abilities["str"]
    if ranged and ("thrown" not in traits or "splash" in traits):
        strength = min(strength, strength // 2) if "propulsive" in traits else 0
    flat = max([strength, *(abilities[key] for key in rules.abilities_for(f"{reach}-strike-damage"))])
    flat += rules.bonus("strike-damage", f"{reach}-strike-damage") + whole(weapon, "bonusDamage.value", 0)
    flat += max(
        (times * rank for each, times in SPECIALIZATIONS.items() if each in build.slugs and rank > 1), default=0
    )
    count, kind = whole(weapon, "damage.dice", 1) + whole(weapon, "runes.striking", 0), at(weapon, "damage.damageType")
    damage: list[Fields] = [
        {"dice": dice(f"{count}{at(weapon, 'damage.die', '')}{flat:+}"), "damage_types": [kind] if kind else []}
    ]
    if lasting := at(weapon, "damage.persistent"):
        amount = f"{lasting['number']}d{lasting['faces']}" if lasting.get("faces") else lasting["number"]
        damage.append({"dice": dice(amount), "damage_types": [lasting["type"]], "persistent": True})
    runes = [rune.removeprefix("greater").lower() for rune in at(weapon, "runes.property", [])]
    damage += [{"dice": "1d6", "damage_types": [_RUNE_DAMAGE[rune]]} for rune in runes if rune in _RUNE_DAMAGE]
    splash = [f"{amount} splash damage"] if (amount := at(weapon, "splashDamage.value")) else []
    reading.not_applied(name, [*(f"the {rune} rune" for rune in runes if rune not in _RUNE_DAMAGE), *splash])
    made_of = [at(weapon, "material.type", "").replace("-", " "), "magical" if at(weapon, "runes.potency") else ""]
    return {
        "name": name,
        "attack": {"bonus": bonus, "kind": reach},
        "attack_ability": "dex" if nimble else "str",
        "damage": damage,
        "critical_dice": critical_dice(traits, count),
        "keywords": [*traits, *filter(None, made_of)],
    }
