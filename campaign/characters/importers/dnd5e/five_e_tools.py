"""Bestiaries in the format of 5etools."""

from typing import Any

from campaign.characters.importers.building import Fields
from campaign.characters.importers.dnd5e import stat_block
from campaign.characters.importers.dnd5e.five_e_tools_copies import resolved
from campaign.characters.importers.dnd5e.five_e_tools_text import prose
from campaign.characters.importers.reading import ImportResult
from campaign.characters.importers.records import at
from campaign.characters.importers.values import ABILITIES, dice, number, tidy

_COSTS = {"trait": None, "action": "action", "bonus": "bonus", "reaction": "reaction"}
_COSTS |= {"legendary": "legendary", "mythic": "legendary"}
_SIZES = {"T": "Tiny", "S": "Small", "M": "Medium", "L": "Large", "H": "Huge", "G": "Gargantuan"}
_ORDINALS = {"1": "1st", "2": "2nd", "3": "3rd"}
_PERIODS = {"daily": "day", "restLong": "day", "rest": "rest", "weekly": "week", "recharge": "recharge"}

joined = resolved


def recognises(record: Fields) -> bool:
    return "source" in record and ("_copy" in record or isinstance(record.get("hp"), dict))


def read(record: Fields, reading: ImportResult) -> None:
    kind, armor = at(record, "type.type", record.get("type")), _first(record.get("ac"))
    sheet = {
        "name": record["name"],
        "xp": at(record, "cr.xp"),
        **stat_block.challenge(at(record, "cr.cr", record.get("cr"))),
        "max_hp": at(record, "hp.average") or number(at(record, "hp.special")),
        "hp_dice": dice(at(record, "hp.formula")),
        "size": _SIZES.get(_first(record.get("size"))),
        "creature_type": " or ".join(kind["choose"]) if isinstance(kind, dict) else kind,
        "defenses": stat_block.armor_class(at(armor, "ac", at(armor, "special", armor))),
        "speeds": stat_block.speeds_by_mode(_speeds(record.get("speed")), reading),
        "skills": {name: number(total) for name, total in record.get("skill", {}).items() if name != "other"},
        **stat_block.abilities_and_saves({key: record.get(key) for key in ABILITIES}, record.get("save", {})),
        **stat_block.susceptibilities(
            *(_phrases(record.get(part), part) for part in ("resist", "vulnerable", "immune", "conditionImmune"))
        ),
    }
    sheet["initiative"] = _initiative(record.get("initiative"), sheet)
    entries = [
        stat_block.entry(prose(each.get("name")).rstrip(":."), prose(each.get("entries")), cost)
        for part, cost in _COSTS.items()
        for each in record.get(part, [])
    ]
    entries += map(_spellcasting, record.get("spellcasting", []))
    budget = record.get("legendaryActions", stat_block.USUAL_LEGENDARY_ACTIONS)
    introduction = f"{prose(record.get('legendaryHeader'))} It can take {budget} legendary actions."
    reading.not_applied(
        record["name"], map(_other_armor, record["ac"][1:]) if isinstance(record.get("ac"), list) else []
    )
    reading.add(stat_block.with_abilities(sheet, entries, reading, introduction), key=tidy(record["source"]))


def _first(value: Any) -> Any:
    return value[0] if isinstance(value, list) and value else value or None


def _other_armor(armor: Any) -> str:
    return f"AC {at(armor, 'ac', armor)} {prose(at(armor, 'condition'))}".strip()


def _speeds(given: Any) -> Any:
    if not isinstance(given, dict):
        return given
    return {mode: at(far, "number", far) for mode, far in given.items() if mode not in ("alternate", "choose")}


def _initiative(given: Any, sheet: Fields) -> int:
    if (stated := number(at(given, "initiative") if isinstance(given, dict) else given)) is not None:
        return stated
    return int(sheet["initiative"] + at(given, "proficiency", 0) * stat_block.proficiency_bonus(sheet["level"]))


def _phrases(given: list[Any] | None, part: str) -> list[str]:
    """A group has a note, such as “from nonmagical attacks”."""
    return [
        prose(f"{', '.join(_phrases(each.get(part), part))} {each.get('note', each.get('special', ''))}").strip(" .")
        if isinstance(each, dict)
        else each
        for each in given or []
    ]


def _spellcasting(casting: Fields) -> stat_block.Entry:
    lists = {"At will": casting.get("will"), "At will ": casting.get("constant"), "Rituals": casting.get("ritual")}
    for part, period in _PERIODS.items():
        for times, names in casting.get(part, {}).items():
            lists[f"{times.removesuffix('e')}/{period}{' each' if times.endswith('e') else ''}"] = names
    for level, known in sorted(casting.get("spells", {}).items()):
        slots = f"{_ORDINALS.get(level, f'{level}th')} level ({known.get('slots', 0)} slots)"
        lists["Cantrips (at will)" if level == "0" else slots] = known.get("spells")
    lines = [f"{title}: {', '.join(map(prose, names))}" for title, names in lists.items() if names]
    text = [prose(casting.get("headerEntries")), *lines, prose(casting.get("footerEntries"))]
    return stat_block.entry(prose(casting.get("name")), "\n".join(text), _COSTS.get(casting.get("displayAs", "")))
