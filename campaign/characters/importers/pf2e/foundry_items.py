"""A Foundry NPC's Strikes, actions and spells."""

from collections.abc import Callable

from campaign.characters.importers.building import Fields
from campaign.characters.importers.pf2e.equipment import critical_dice
from campaign.characters.importers.pf2e.foundry_spells import cast_by
from campaign.characters.importers.pf2e.foundry_text import described, ranks, save_and_damage
from campaign.characters.importers.pf2e.stat_block import cooldown
from campaign.characters.importers.reading import ImportResult
from campaign.characters.importers.records import at, whole
from campaign.characters.importers.values import dice

_SHORT_WAITS = ("PT1M", "PT10M", "PT1H")


def powers_and_traits(record: Fields, reading: ImportResult) -> tuple[list[Fields], list[Fields]]:
    items, level = record["items"], whole(record, "system.details.level.value")

    def each(kind: str, label: str, read: Callable[[Fields], Fields]) -> list[Fields]:
        return reading.each(f"{label} of {record['name']}", (item for item in items if item["type"] == kind), read)

    casting = {item.get("_id"): item["system"] for item in items if item["type"] == "spellcastingEntry"}

    def cast(item: Fields) -> Fields:
        return cast_by(item, casting.get(at(item, "system.location.value"), {}), level)

    powers, traits = each("melee", "A Strike", lambda item: _strike(item, level)), []
    for action in each("action", "An action", lambda item: _action(item, level)):
        if action["cost"] != "none" or "save" in action or "usage" in action:
            powers.append(action)
        else:
            traits.append({"name": action["name"], "text": action["text"]})
    return powers + each("spell", "A spell", cast), traits


def _value(system: Fields, name: str) -> object:
    return (system.get(name) or {}).get("value")


def _roll(amount: object, kind: str | None, category: str | None) -> Fields:
    return {"dice": dice(amount), "damage_types": [kind] if kind else [], "persistent": category == "persistent"}


def _strike(item: Fields, level: int) -> Fields:
    system, power = item["system"], described(item, ranks(level, level))
    ranged = system.get("range") or _value(system, "weaponType") == "ranged"
    ranged = ranged or any(tag.startswith(("range", "thrown-")) for tag in power["keywords"])
    rolls = (system.get("damageRolls") or {}).values()
    effects = (system.get("attackEffects") or {}).get("value") or []
    return power | {
        "attack": {"bonus": whole(system, "bonus.value"), "kind": "ranged" if ranged else "melee"},
        "damage": [_roll(roll["damage"], roll.get("damageType"), roll.get("category")) for roll in rolls],
        "critical_dice": critical_dice(power["keywords"]),
        "hit": ", ".join(f"plus {effect.replace('-', ' ').title()}" for effect in effects),
    }


def _action(item: Fields, level: int) -> Fields:
    system, power = item["system"], described(item, ranks(level, level))
    kind, frequency = _value(system, "actionType"), system.get("frequency") or {}
    power |= {"cost": kind if kind in ("action", "reaction", "free") else "none"}
    power |= {"count": _value(system, "actions") if kind == "action" else None}
    if frequency.get("per") not in (None, "round", "turn"):
        power |= {"usage": "encounter" if frequency["per"] in _SHORT_WAITS else "daily", "uses": frequency.get("max")}
    else:
        power |= cooldown(power["text"])
    return power | save_and_damage(_value(system, "description"), ranks(level, level))
