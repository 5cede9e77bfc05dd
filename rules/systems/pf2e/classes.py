"""What a class decides that a sheet does not list."""

import re

from rules.sheet import ABILITIES, Sheet

USUAL_HIT_POINTS = 8

_CLASSES = {
    "alchemist": (8, "int"), "animist": (8, "wis"), "barbarian": (12, "str"), "bard": (8, "cha"),
    "champion": (10, "str dex"), "cleric": (8, "wis"), "commander": (8, "int"), "druid": (8, "wis"),
    "exemplar": (10, "str dex"), "fighter": (10, "str dex"), "guardian": (12, "str"), "gunslinger": (8, "dex"),
    "inventor": (8, "int"), "investigator": (8, "int"), "kineticist": (8, "con"), "magus": (8, "str dex"),
    "monk": (10, "str dex"), "oracle": (8, "cha"), "psychic": (6, "int cha"), "ranger": (10, "str dex"),
    "rogue": (8, "str dex int wis cha"), "sorcerer": (6, "cha"), "summoner": (10, "cha"),
    "swashbuckler": (10, "dex"), "thaumaturge": (8, "cha"), "witch": (6, "int"), "wizard": (6, "int"),
}  # fmt: skip


def _entry(sheet: Sheet) -> tuple[int, str]:
    named = (_CLASSES[word] for word in re.findall(r"\w+", sheet.class_name.lower()) if word in _CLASSES)
    return next(named, (USUAL_HIT_POINTS, " ".join(ABILITIES)))


def hit_points(sheet: Sheet) -> int:
    """For each level, before Constitution."""
    return _entry(sheet)[0]


def key_modifier(sheet: Sheet) -> int:
    """Where the class gives a choice, the best."""
    return max(sheet.abilities.get(ability, 0) for ability in _entry(sheet)[1].split())
