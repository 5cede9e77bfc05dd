"""A Foundry NPC's Strikes, actions and spells."""

import re
from collections import Counter
from collections.abc import Callable

from campaign.characters.importers.building import Fields
from campaign.characters.importers.pf2e.equipment import critical_dice
from campaign.characters.importers.pf2e.foundry_text import Known, has_area, plain, ranks, save_and_damage
from campaign.characters.importers.reading import ImportResult
from campaign.characters.importers.records import at, whole
from campaign.characters.importers.values import dice, number
from rules.dice import Formula

_SHORT_WAITS = ("PT1M", "PT10M", "PT1H")


def powers_and_traits(record: Fields, reading: ImportResult) -> tuple[list[Fields], list[Fields]]:
    items, level = record["items"], whole(record, "system.details.level.value")

    def each(kind: str, label: str, read: Callable[[Fields], Fields]) -> list[Fields]:
        return reading.each(f"{label} of {record['name']}", (item for item in items if item["type"] == kind), read)

    casting = {item.get("_id"): item["system"] for item in items if item["type"] == "spellcastingEntry"}
    powers, traits = each("melee", "A Strike", lambda item: _strike(item, level)), []
    for action in each("action", "An action", lambda item: _action(item, level)):
        if action["cost"] != "none" or "save" in action or "usage" in action:
            powers.append(action)
        else:
            traits.append({"name": action["name"], "text": action["text"]})
    return powers + each("spell", "A spell", lambda item: _spell(item, casting, level)), traits


def _value(system: Fields, name: str) -> object:
    return (system.get(name) or {}).get("value")


def _described(item: Fields, known: Known) -> Fields:
    tags = (item["system"].get("traits") or {}).get("value") or []
    html = _value(item["system"], "description")
    area = ["area"] if at(item, "system.area.value") or (item["type"] != "melee" and has_area(html)) else []
    return {"name": item["name"], "keywords": [*tags, *area], "text": plain(html, known)}


def _roll(amount: object, kind: str | None, category: str | None) -> Fields:
    return {"dice": dice(amount), "damage_types": [kind] if kind else [], "persistent": category == "persistent"}


def _strike(item: Fields, level: int) -> Fields:
    system, power = item["system"], _described(item, ranks(level, level))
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
    system, power = item["system"], _described(item, ranks(level, level))
    kind, frequency = _value(system, "actionType"), system.get("frequency") or {}
    power |= {"cost": kind if kind in ("action", "reaction", "free") else "none"}
    power |= {"count": _value(system, "actions") if kind == "action" else None}
    if frequency.get("per") not in (None, "round", "turn"):
        power |= {"usage": "encounter" if frequency["per"] in _SHORT_WAITS else "daily", "uses": frequency.get("max")}
    elif wait := re.search(r"again for (\d+d\d+ rounds)", power["text"]):
        power |= {"usage": "recharge", "recharge_when": f"after {wait[1]}"}
    return power | save_and_damage(_value(system, "description"), ranks(level, level))


def _spell(item: Fields, casting: dict[str | None, Fields], level: int) -> Fields:
    system = item["system"]
    location = system.get("location") or {}
    entry = casting.get(location.get("value"), {})
    numbers, time = entry.get("spelldc") or {}, str(_value(system, "time") or "")
    cantrip, own_rank = "cantrip" in at(system, "traits.value", []), whole(system, "level.value")
    rank = max(1, (level + 1) // 2) if cantrip else location.get("heightenedLevel") or own_rank
    power = _described(item, ranks(rank, level))
    power |= {"keywords": ["spell", *power["keywords"]], "level": rank, "range": _value(system, "range")}
    if re.fullmatch(r"[123]( (to|or) [23])?", time):
        power |= {"cost": "action", "count": number(time)}
    else:
        power["cost"] = time if time in ("reaction", "free") else "none"
    if _value(entry, "prepared") in ("prepared", "spontaneous"):
        power["slot"] = 0 if cantrip else rank
    elif _value(entry, "prepared") == "innate" and not cantrip and not re.search(r"(?i)at will|constant", item["name"]):
        power |= {"usage": "daily", "uses": (location.get("uses") or {}).get("max")}
    save = (system.get("defense") or {}).get("save")
    if "attack" in power["keywords"] and numbers:
        power["attack"] = {"bonus": numbers["value"], "kind": "melee" if power["range"] == "touch" else "ranged"}
    elif save and numbers:
        on_success = "half" if save.get("basic") else "none"
        power["save"] = {"ability": save["statistic"], "dc": numbers["dc"], "on_success": on_success}
    if "attack" in power or (save and save.get("basic")):
        power["damage"] = _spell_damage(system, rank - own_rank)
    if "healing" in power["keywords"] and (rolls := _spell_damage(system, rank - own_rank)):
        power["healing"] = rolls[0]["dice"]
    return power


def _spell_damage(system: Fields, heightened_by: int) -> list[Fields]:
    heightening = system.get("heightening") or {}
    steps = max(0, heightened_by) // (heightening.get("interval") or 1)
    rolls = []
    for key, harm in (system.get("damage") or {}).items():
        if isinstance(harm, dict) and (base := dice(harm.get("formula"))):
            step = Formula.parse(dice((heightening.get("damage") or {}).get(key)) or 0)
            total = _sum(Formula.parse(base), step, steps)
            rolls.append(_roll(total, harm.get("type"), harm.get("category")))
    return rolls


def _sum(base: Formula, step: Formula, steps: int) -> Formula:
    counts: Counter[int] = Counter()
    for formula, times in ((base, 1), (step, steps)):
        for count, sides in formula.groups:
            counts[sides] += count * times
    return Formula(tuple((count, sides) for sides, count in counts.items() if count), base.flat + step.flat * steps)
