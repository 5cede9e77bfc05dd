"""Turns of phrase that many log lines and buttons share."""

import re
from collections.abc import Iterable, Sequence

from rules.secrecy import veil
from rules.sheet import DamageRoll
from rules.state import Creature

_HEAD_NOUN = re.compile(r"[^\W\d]+(?= of | \(|[ \d]*$)")
_SINGULARS = ((r"\b([Dd])ice$", r"\1ie"), (r"(?<=\w\w)ies$", "y"), (r"(?<=ch|sh|ss)es$|(?<![siuo])s$", ""))


def names(things: Iterable[object]) -> str:
    *most, last = [str(each) for each in things] or ["nobody"]
    return f"{', '.join(most)} and {last}" if most else last


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def singular(label: str) -> str:
    """Turns “Healing surges” or “Hit dice (d8)” into the singular. A label such as “Luck” or “Focus” stays."""

    def one(noun: re.Match[str]) -> str:
        return next((re.sub(many, single, noun[0]) for many, single in _SINGULARS if re.search(many, noun[0])), noun[0])

    return _HEAD_NOUN.sub(one, label, count=1)


def amount_of(count: int, label: str) -> str:
    """Like `plural`, but for a label that is already plural, such as a counter's."""
    return f"{count:,} {singular(label) if count == 1 else label}"


def length_of_time(minutes: int) -> str:
    """In its two largest units, as in “1 day 3 hours”."""
    parts = ((minutes // 1440, "day"), (minutes // 60 % 24, "hour"), (minutes % 60 if minutes < 1440 else 0, "minute"))
    return " ".join(plural(count, unit) for count, unit in parts if count) or "No time"


def because(reason: str) -> str:
    return f" ({reason})" if reason else ""


def capital(text: str) -> str:
    """Unlike `str.capitalize`, keeps the capitals of any names further on."""
    return text[:1].upper() + text[1:]


def mid_sentence(phrase: str) -> str:
    """A name such as “Healing Word” keeps its capitals."""
    return phrase.lower() if phrase == phrase.capitalize() else phrase


def damage_in_words(parts: Iterable[DamageRoll]) -> str:
    return " plus ".join(f"{part.dice} {' and '.join(part.damage_types)}".strip() for part in parts)


def damage_label(damage_types: Sequence[str], parts: int) -> str:
    """One of several parts is named by its type, so that it is not taken for the whole."""
    return f"{names(damage_types).capitalize()} damage" if damage_types and parts > 1 else "Damage"


def hit_points(count: int, of: Creature, kind: str = "") -> str:
    """Players read no count for a creature whose numbers they may not know."""
    counted = plural(count, f"{kind}hit point")
    return counted if of.is_open else veil(counted, f"{kind}hit points")
