"""Spells from Foundry's Pathfinder 2e system: alone, for the power library, or among an actor's items."""

import re

from campaign.characters.importers.building import Fields
from campaign.characters.importers.pf2e.foundry_text import described, ranks
from campaign.characters.importers.pf2e.stat_block import spell_cost
from campaign.characters.importers.reading import ImportResult
from campaign.characters.importers.records import at, whole
from campaign.characters.importers.scaling import dice_at, in_steps
from campaign.characters.importers.values import dice, tidy

_HIGHEST_RANK = 10
_AS_A_BASIC_SAVE = re.compile(r"(?s)\nSuccess [^\n]*half.*\nCritical Failure [^\n]*double")


def recognises(record: Fields) -> bool:
    return record.get("type") == "spell" and isinstance(at(record, "system.level"), dict)


def read(record: Fields, reading: ImportResult) -> None:
    rank, tags = whole(record, "system.level.value"), at(record, "system.traits.value", [])
    slot = 0 if "cantrip" in tags else None if "focus" in tags or at(record, "system.ritual") else rank
    book = [at(record, f"system.publication.{part}") for part in ("title", "license")]
    source = ", ".join(filter(None, map(tidy, book))) or at(record, "system.source.value")
    reading.add_power(spell(record, rank) | {"slot": slot, "source": source})
    if at(record, "system.overlays"):
        reading.assume("A spell that can be cast in several ways has the numbers of the first. Its text has the rest.")


def cast_by(item: Fields, entry: Fields, level: int) -> Fields:
    """An actor's spell. `entry` is the spellcasting entry that it belongs to."""
    location, tags = at(item, "system.location", {}), at(item, "system.traits.value", [])
    by_level = "cantrip" in tags or "focus" in tags
    own_rank, kind = whole(item, "system.level.value"), at(entry, "prepared.value")
    highest = location.get("autoHeightenLevel") or at(entry, "autoHeightenLevel.value") or (level + 1) // 2
    rank = max(own_rank, highest) if by_level else location.get("heightenedLevel") or own_rank
    power = spell(item, rank, level)
    if kind in ("prepared", "spontaneous") and "focus" not in tags:
        power["slot"] = 0 if "cantrip" in tags else rank
    elif kind == "innate" and not by_level and not re.search(r"(?i)at will|constant", item["name"]):
        power |= {"usage": "daily", "uses": at(location, "uses.max")}
    if "attack" in power:
        power["attack"]["bonus"] = whole(entry, "spelldc.value", 0)
    if "save" in power:
        power["save"]["dc"] = whole(entry, "spelldc.dc", 0)
    return power


def spell(item: Fields, rank: int, level: int | None = None) -> Fields:
    """As cast at `rank`."""
    system, own_rank = _first_way(item["system"]), whole(item, "system.level.value")
    # A text that says how it is heightened is told at its own rank, as in the book.
    told_at = own_rank if "Heightened (+" in tidy(at(system, "description.value")) else rank
    power = described(item, ranks(told_at, level))
    area = f"{system['area'].get('value')}-foot {system['area'].get('type')}" if at(system, "area.value") else ""
    sustained = "sustained" if at(system, "duration.sustained") else ""
    power |= {
        "keywords": ["spell", *power["keywords"]],
        "level": rank,
        "base_level": own_rank if rank != own_rank else None,
        "range": at(system, "range.value"),
        "target": ", ".join(filter(None, [tidy(at(system, "target.value")), area])),
        "duration": " up to ".join(filter(None, [sustained, tidy(at(system, "duration.value"))])),
        **spell_cost(tidy(at(item, "system.time.value"))),
    }
    harms = {key: harm for key, harm in (system.get("damage") or {}).items() if dice(at(harm, "formula"))}
    scaling = _scaling(system, harms, own_rank)
    now = dice_at(rank, scaling) or [dice(harm["formula"]) or "0" for harm in harms.values()]
    amounts = {"scaling": scaling, "adds_modifier": bool(harms and next(iter(harms.values())).get("applyMod"))}
    damage = {"damage": [_roll(amount, harm) for amount, harm in zip(now, harms.values(), strict=True)], **amounts}
    if "attack" in power["keywords"]:
        return power | {"attack": {"kind": "melee" if power["range"] == "touch" else "ranged"}} | damage
    if "healing" in power["keywords"] and len(harms) == 1:
        return power | {"healing": now[0]} | amounts
    if save := at(system, "defense.save"):
        basic = save.get("basic") or _AS_A_BASIC_SAVE.search(power["text"])
        power["save"] = {"ability": save["statistic"], "dc": 0, "on_success": "half" if basic and harms else "none"}
        return power | damage if basic else power
    return power


def _first_way(system: Fields) -> Fields:
    """Some spells keep their damage only in their variants."""
    ways = sorted((system.get("overlays") or {}).values(), key=lambda way: way.get("sort", 0))
    return system | ways[0].get("system", {}) if ways and not system.get("damage") else system


def _roll(amount: str | None, harm: Fields) -> Fields:
    kinds = [] if harm.get("type") in (None, "untyped") else [harm["type"]]
    return {"dice": amount, "damage_types": kinds, "persistent": harm.get("category") == "persistent"}


def _scaling(system: Fields, harms: dict[str, Fields], own_rank: int) -> dict[str, list[str]]:
    base = [dice(harm["formula"]) or "0" for harm in harms.values()]
    if at(system, "heightening.type") == "fixed":
        levels = {
            rank: [dice(at(harm, "formula")) or "0" for harm in (changes.get("damage") or {}).values()]
            for rank, changes in (at(system, "heightening.levels") or {}).items()
        }
        return {rank: parts for rank, parts in levels.items() if parts and len(parts) == len(base)}
    steps = [dice((at(system, "heightening.damage") or {}).get(key)) for key in harms]
    return in_steps(base, steps, own_rank, max(1, whole(system, "heightening.interval", 1)), _HIGHEST_RANK)
