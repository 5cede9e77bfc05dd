"""Differences between two sheets, in words."""

from typing import Any

from pydantic import BaseModel

from campaign.characters.merging import ABSENT, Path, differences
from campaign.characters.sheets.words import words_of
from campaign.web.typed_fields import write_number
from rules import Sheet
from rules.core.words import capital
from rules.sheet import DamageRoll

_HEADLINES = {"name": "Name", "level": "Level", "max_hp": "Hit points"}
_LISTS = ("powers", "traits", "features")
_CAPITALS = {"ac": "AC", "dc": "DC", "xp": "XP", "class_name": "class"}


def place_in_words(path: Path, system: str) -> str:
    """As in “Longsword: attack bonus”."""
    owner, fields = (f"{path[1]}: ", path[2:]) if path[0] in _LISTS and len(path) > 1 else ("", path)
    plain = " ".join(_CAPITALS.get(step, step).replace("_", " ") for step in fields if step != "defenses")
    words = words_of(system).get("__".join(fields)) or plain
    return f"{owner}{capital(words)}".removesuffix(": ")


def value_in_words(value: Any) -> str:
    if value is ABSENT or value in (None, "", [], {}):
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return write_number(value)
    if isinstance(value, DamageRoll):
        return " ".join([value.dice, *(["persistent"] if value.persistent else []), *value.damage_types])
    if isinstance(value, list):
        return ", ".join(map(value_in_words, value))
    if isinstance(value, BaseModel):
        return getattr(value, "name", "") or value_in_words(value.model_dump(exclude_defaults=True))
    if isinstance(value, dict):
        return ", ".join(f"{name.replace('_', ' ')} {value_in_words(each)}" for name, each in value.items())
    return str(value)


def headlines(before: Sheet, after: Sheet) -> list[str]:
    """The changes worth a look before importing."""
    values = {what: (getattr(before, name), getattr(after, name)) for name, what in _HEADLINES.items()}
    lines = [f"{what} {value_in_words(a)} → {value_in_words(b)}." for what, (a, b) in values.items() if a != b]
    for verb, names in (("Gains", only_on(after, before)), ("Loses", only_on(before, after))):
        if names:
            lines.append(f"{verb} {', '.join(names)}.")
    return lines


def only_on(sheet: Sheet, other: Sheet) -> list[str]:
    """The names of its powers, traits and features that the other lacks."""
    found = (each.path for each in differences(sheet, other) if each.theirs is ABSENT and len(each.path) == 2)
    return sorted({name for part, name in found if part in _LISTS})


def every_change(before: Sheet, after: Sheet, system: str) -> list[str]:
    return [
        f"{place_in_words(each.path, system)}: {value_in_words(each.ours)} → {value_in_words(each.theirs)}"
        for each in differences(before, after)
    ]
