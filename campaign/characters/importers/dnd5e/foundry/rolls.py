"""What using an item rolls. Version 3 keeps that on the item, and later versions in its activities."""

import re

from campaign.characters.importers.building import Fields
from campaign.characters.importers.dnd5e.actions import DAMAGE_TYPES
from campaign.characters.importers.dnd5e.foundry.actor import Actor
from campaign.characters.importers.formulas import worked_out
from campaign.characters.importers.records import at, whole

_PROPERTIES = {"fin": "finesse", "lgt": "light", "hvy": "heavy", "thr": "thrown", "two": "two-handed", "rch": "reach"}
_PROPERTIES |= {"ver": "versatile", "mgc": "magical", "sil": "silvered", "ada": "adamantine", "amm": "ammunition"}
_OLD_TYPES = dict.fromkeys(["mwak", "rwak", "msak", "rsak"], "attack") | {"save": "save", "heal": "heal"}
_HALF = re.compile(r"half (?:as much|the damage|that damage|damage)")
_REST = {"sr": "encounter", "lr": "daily", "day": "daily", "dawn": "daily", "dusk": "daily"}


def main_activity(item: Fields) -> Fields:
    system = item["system"]
    if "activities" in system:
        # Of two activities that sort alike, the main one is the one with no name.
        activities = sorted(
            system["activities"].values(), key=lambda each: (each.get("sort", 0), bool(each.get("name")))
        )
        attacks = [each for each in activities if each.get("type") == "attack" and item["type"] == "weapon"]
        return next(iter(attacks or activities), {})
    kind, scaling = system.get("actionType", ""), at(system, "save.scaling")
    parts = [
        {"custom": {"enabled": True, "formula": each[0]}, "types": each[1:]} for each in at(system, "damage.parts", [])
    ]
    reach = {"value": "ranged" if kind.startswith("r") else "melee", "classification": "spell" if "sak" in kind else ""}
    bonus = at(system, "attack.bonus", system.get("attackBonus"))
    dc = {"calculation": {"flat": "", "spell": "spellcasting"}.get(scaling, scaling), "formula": at(system, "save.dc")}
    return {
        "type": _OLD_TYPES.get(kind),
        "activation": {"type": at(system, "activation.type"), "value": at(system, "activation.cost")},
        "attack": {"ability": system.get("ability"), "bonus": bonus, "flat": at(system, "attack.flat"), "type": reach},
        "save": {"ability": [at(system, "save.ability")], "dc": dc},
        "damage": {"parts": parts, "onSave": "half" if _HALF.search(at(system, "description.value", "")) else "none"},
        "healing": next(iter(parts), {}),
    }


def limits(actor: Actor, item: Fields) -> Fields:
    system = item["system"]
    uses = system.get("uses", {}) if at(system, "uses.max") else main_activity(item).get("uses", {})
    recovery: Fields = next(iter(uses.get("recovery") or []), {}) if isinstance(uses.get("recovery"), list) else {}
    if roll := at(system, "recharge.value") or (recovery.get("period") == "recharge" and recovery.get("formula", 6)):
        return {"usage": "recharge", "recharge": roll}
    usage = _REST.get(recovery.get("period") or uses.get("per", ""))
    times = actor.amount(uses.get("max"), f"uses of {item['name']}") if usage else 0
    return {"usage": usage, "uses": times} if times else {}


def numbers(actor: Actor, item: Fields, activity: Fields, *, two_hands: bool = False) -> Fields:
    ability = _ability(actor, item, activity)
    known = actor.known | {"mod": actor.abilities.get(ability, actor.spell["modifier"])}
    known["item.level"] = at(item, "system.level", 0)

    def rolls(parts: list[Fields]) -> list[Fields]:
        found = [(part, worked_out(_formula(part), known)) for part in parts if _formula(part)]
        actor.unread += [
            f"{item['name']} {_formula(part)}" for part, dice in found if not dice and "@scaling" not in _formula(part)
        ]
        return [
            {"dice": dice, "damage_types": [kind for kind in part.get("types", [])[:1] if kind in DAMAGE_TYPES]}
            for part, dice in found
            if dice
        ]

    parts = at(activity, "damage.parts", [])
    if activity.get("type") == "attack":
        return _attack(actor, item, activity, ability) | {
            "damage": rolls(_weapon_parts(actor, item, activity, two_hands))
        }
    if activity.get("type") == "save" and (saved := at(activity, "save.ability")):
        half = "half" if parts and at(activity, "damage.onSave") == "half" else "none"
        save = {"ability": saved if isinstance(saved, str) else saved[0], "dc": save_dc(actor, activity)}
        return {"save": save | {"on_success": half}, "damage": rolls(parts)}
    if activity.get("type") == "heal" and "healing" in at(activity, "healing.types", []):
        return {"healing": next((roll["dice"] for roll in rolls([activity["healing"]])), None)}
    return {"unrolled": rolls(parts)} if parts else {}


def save_dc(actor: Actor, activity: Fields) -> int:
    by = at(activity, "save.dc.calculation")
    if by in actor.abilities:
        return 8 + actor.proficiency + actor.abilities[by]
    return actor.spell["dc"] if by else actor.amount(at(activity, "save.dc.formula"), "a save DC of")


def _formula(part: Fields) -> str:
    if at(part, "custom.enabled"):
        return str(at(part, "custom.formula", ""))
    rolled = f"{part.get('number', 1)}d{part['denomination']}" if part.get("denomination") else ""
    return " + ".join(filter(None, [rolled, str(part.get("bonus") or "")]))


def _is_ranged(item: Fields, activity: Fields) -> bool:
    if reach := at(activity, "attack.type.value"):
        return bool(reach == "ranged")
    kind = at(item, "system.type.value", "")
    return bool(
        kind.endswith("R")
        or (kind == "natural" and not at(item, "system.range.reach") and at(item, "system.range.value"))
    )


def _is_spell(item: Fields, activity: Fields) -> bool:
    return bool(item["type"] == "spell" or at(activity, "attack.type.classification") == "spell")


def _bonuses(item: Fields, activity: Fields) -> str:
    return f"bonuses.{'r' if _is_ranged(item, activity) else 'm'}{'sak' if _is_spell(item, activity) else 'wak'}"


def _ability(actor: Actor, item: Fields, activity: Fields) -> str:
    """Empty for the ability that the actor casts with."""
    if (chosen := at(activity, "attack.ability")) in actor.abilities:
        return str(chosen)
    if chosen == "spellcasting" or _is_spell(item, activity):
        return ""
    if "fin" in at(item, "system.properties", []) or (
        at(item, "system.type.value") == "natural" and "activities" in item["system"]
    ):
        return max(("str", "dex"), key=actor.abilities.__getitem__)
    return "dex" if _is_ranged(item, activity) else "str"


def _magic(actor: Actor, item: Fields) -> int:
    return actor.amount(at(item, "system.magicalBonus"), item["name"])


def _is_proficient(actor: Actor, item: Fields) -> bool:
    kind, trained = at(item, "system.type.value", "natural"), actor.get("traits.weaponProf.value", [])
    if (stated := at(item, "system.proficient")) is not None:
        return bool(stated)
    always = not actor.is_character or item["type"] != "weapon" or kind == "natural"
    return always or kind[:3] in trained or at(item, "system.type.baseItem") in trained


def _attack(actor: Actor, item: Fields, activity: Fields, ability: str) -> Fields:
    bonus = actor.amount(at(activity, "attack.bonus"), f"{item['name']} attack")
    if not at(activity, "attack.flat"):
        bonus += (
            0 if at(activity, "attack.ability") == "none" else actor.abilities.get(ability, actor.spell["modifier"])
        )
        bonus += (actor.proficiency if _is_proficient(actor, item) else 0) + _magic(actor, item)
        bonus += actor.number(f"{_bonuses(item, activity)}.attack")
    properties = [_PROPERTIES[each] for each in at(item, "system.properties", []) if each in _PROPERTIES]
    unarmed = ["unarmed"] if at(activity, "attack.type.classification") == "unarmed" else []
    return {
        "attack": {"bonus": bonus, "kind": "ranged" if _is_ranged(item, activity) else "melee"},
        "attack_ability": ability,
        "keywords": ["spell" if _is_spell(item, activity) else "weapon", *properties, *unarmed],
    }


def _weapon_parts(actor: Actor, item: Fields, activity: Fields, two_hands: bool) -> list[Fields]:
    """The first part takes the bonuses. Since version 4 the ability is not written into a weapon's own dice."""
    parts, base = list(at(activity, "damage.parts", [])), at(item, "system.damage.base", {})
    versatile = at(item, "system.damage.versatile")
    if item["type"] == "weapon" and at(activity, "damage.includeBase") and _formula(base):
        larger = base | {"denomination": whole(base, "denomination", 0) + 2}
        own = (_formula(versatile or {}) or _formula(larger)) if two_hands else _formula(base)
        added = " + @mod" if "d" in own.replace("@mod", "") and "@mod" not in own else ""
        parts.insert(0, base | {"custom": {"enabled": True, "formula": own + added}})
    elif two_hands and parts and isinstance(versatile, str) and versatile:
        parts[0] = parts[0] | {"custom": {"enabled": True, "formula": versatile}}
    if not parts:
        return []
    extras = [_formula(parts[0]), _magic(actor, item), actor.get(f"{_bonuses(item, activity)}.damage")]
    one_hand = not (two_hands or _is_ranged(item, activity) or "two" in at(item, "system.properties", []))
    if one_hand and at(item, "system.type.value", "").endswith("M") and actor.duels:
        extras.append(2)
    formula = " + ".join(str(each) for each in extras if each)
    return [parts[0] | {"custom": {"enabled": True, "formula": formula}}, *parts[1:]]
