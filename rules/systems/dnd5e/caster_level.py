"""The level at which a creature casts, as the table of spell slots counts it."""

from rules.sheet import Sheet

_SHARES = dict.fromkeys(("bard", "cleric", "druid", "sorcerer", "wizard"), 1)
_SHARES |= {"artificer": 2, "paladin": 2, "ranger": 2, "fighter": 3, "rogue": 3}
_SLOTS_IN_ALL = (2, 3, 6, 7, 9, 10, 11, 12, 14, 15, 16, 16, 17, 17, 18, 18, 19, 20, 21, 22)


def caster_level(sheet: Sheet) -> int:
    """A sheet that names no such class, as a monster's does not, is judged by its slots.

    A fighter or a rogue casts only if the sheet has more slots than its other classes explain.
    """
    named = " ".join([sheet.class_name.lower(), *sheet.class_levels])
    levels = {name: sheet.level_in(name) for name in _SHARES if name in named}
    sure = sum(level // _SHARES[name] for name, level in levels.items() if _SHARES[name] < 3)
    slots = sum(sheet.spell_slots.values())
    unexplained = slots > (_SLOTS_IN_ALL[min(sure + 1 if _has_half(levels) else sure, 20) - 1] if sure else 0)
    thirds = sum(level // 3 for name, level in levels.items() if _SHARES[name] == 3 and unexplained)
    if sure + thirds or not slots:
        return min(20, sure + thirds)
    return next((level for level, total in enumerate(_SLOTS_IN_ALL, 1) if total >= slots), 20)


def _has_half(levels: dict[str, int]) -> bool:
    """Its own table of slots rounds up."""
    return any(level % 2 for name, level in levels.items() if _SHARES[name] == 2)
