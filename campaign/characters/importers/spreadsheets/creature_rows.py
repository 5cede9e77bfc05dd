"""A row of a spreadsheet, as a character or creature."""

import re

from campaign.characters.importers.building import Fields
from campaign.characters.importers.dnd4e import phrases
from campaign.characters.importers.dnd5e.stat_block import damage_words
from campaign.characters.importers.reading import ImportResult, Unreadable
from campaign.characters.importers.spreadsheets.numbers import number_in, without_thousands
from campaign.characters.importers.spreadsheets.power_rows import monster_powers
from campaign.characters.importers.values import (
    ABILITIES,
    DICE,
    dice,
    keyword,
    listed,
    modifier,
    named_numbers,
    number,
    rating,
    speeds,
    without_markup,
)
from rules.dice import Formula

_WORDS = ("name", "class", "ancestry")
_NUMBERS = ("initiative", "surges", "action_points", "attacks", "spell_dc", "spell_attack", "regeneration")
_TEXTS = ("aura", "traits")
_OTHER_DEFENSES = ("fortitude", "reflex", "will")


def is_character(record: dict[str, str], usually: bool) -> bool:
    side = keyword(record.get("side"))
    return side in ("pc", "player", "character", "party", "yes", "y", "true", "1") if side else usually


def creature_in(record: dict[str, str], game: str, scores: bool, reading: ImportResult) -> tuple[Fields, list[str]]:
    """The sheet, and the fields whose cells should have held a number. `scores` tells ability scores from modifiers."""
    numeric = [field for field in (*_NUMBERS, *_OTHER_DEFENSES, *ABILITIES, "ac", "perception") if field in record]
    numbers = {field: value for field in numeric if (value := number_in(record[field])) is not None}
    abilities = {key: modifier(numbers[key]) if scores else numbers[key] for key in ABILITIES if key in numbers}
    others = {name: numbers[name] for name in _OTHER_DEFENSES if name in numbers}
    powers, traits = monster_powers(record, game, reading)
    role = keyword(record.get("role"))
    rank = next(
        (phrases.RANKS[word] for word in f"{keyword(record.get('rank'))} {role}".split() if word in phrases.RANKS),
        None,
    )
    sheet: Fields = {
        **{field: record.get(field) for field in _WORDS},
        **{field: numbers.get(field) for field in _NUMBERS},
        **_hit_points(record.get("max_hp", "")),
        "level": rating(record.get("level")),
        "xp": number_in(record.get("xp", "")),
        "size": keyword(record.get("size")).title(),
        "role": " ".join(word for word in role.split() if word not in phrases.RANKS),
        "rank": rank,
        "creature_type": keyword(record.get("creature_type")),
        "defenses": ({"ac": numbers["ac"]} if "ac" in numbers else {}) | (others if game == "dnd4e" else {}),
        "speeds": speeds(
            record.get("speeds"),
            reading.assume,
            5 if game == "dnd4e" and (number(record.get("speeds")) or 0) < 20 else 1,
        ),
        "abilities": abilities,
        "skills": named_numbers(record.get("skills"))
        | ({"perception": numbers["perception"]} if "perception" in numbers else {}),
        "immunities": damage_words(record.get("immunities")) if game == "dnd5e" else listed(record.get("immunities")),
        "notes": without_markup(record.get("notes")),
        "powers": powers,
        "traits": traits
        + [{"name": part.title(), "text": without_markup(record[part])} for part in _TEXTS if part in record],
        "features": _names_in(record.get("traits", "")),
    }
    if game == "dnd4e":
        _add_4e(sheet, record)
    elif game == "dnd5e":
        _add_5e(sheet, record)
    else:
        sheet |= {part: named_numbers(record.get(part)) for part in ("resistances", "vulnerabilities")}
        sheet |= {"saves": others, "initiative": numbers.get("initiative", numbers.get("perception"))}
    unread = [field for field in numeric if field not in numbers]
    return sheet, unread + (["level"] if "level" in record and sheet["level"] is None else [])


def _names_in(traits: str) -> list[str]:
    """Splits a list such as “Pack Tactics; Keen Smell”. A sentence names nothing."""
    names = [name.strip(" .") for name in re.split(r"[,;\n]", traits)]
    return names if all(len(name.split()) <= 4 for name in names) else []


def _hit_points(cell: str) -> Fields:
    """“45”, “45 (6d10+12)”, “6d10+12”, or “30/45” for now and at most."""
    rolled = re.search(DICE, cell)
    hp_dice = dice(rolled[0]) if rolled else None
    stated = re.match(r"(?:\d+ ?/ ?)?\+?(\d{1,7})(?![\dd])", without_thousands(cell))
    if stated and int(stated[1]):
        return {"max_hp": int(stated[1]), "hp_dice": hp_dice}
    if hp_dice:
        return {"max_hp": Formula.parse(hp_dice).average, "hp_dice": hp_dice}
    raise Unreadable(f"its hit points, “{cell[:40]}”, are not a number above 0." if cell else "it has no hit points.")


def _add_4e(sheet: Fields, record: dict[str, str]) -> None:
    sheet["save_bonus"] = number(record.get("saves"))
    for part in ("resistances", "vulnerabilities"):
        sheet[part], others = phrases.susceptibilities(record.get(part, ""))
        if others:
            sheet["traits"].append({"name": part.title(), "text": ", ".join(others)})
    sheet["insubstantial"] = bool(re.search("(?i)insubstantial|incorporeal", record.get("resistances", "")))


def _add_5e(sheet: Fields, record: dict[str, str]) -> None:
    stated = {name[:3]: total for name, total in named_numbers(record.get("saves")).items() if name[:3] in ABILITIES}
    sheet |= {"saves": sheet["abilities"] | stated, "proficient_saves": list(stated)}
    sheet |= {part: dict.fromkeys(damage_words(record.get(part)), True) for part in ("resistances", "vulnerabilities")}
    if sheet["initiative"] is None:
        sheet["initiative"] = sheet["abilities"].get("dex")
