"""Turns of phrase that many log lines and buttons share."""

from collections.abc import Iterable

from rules.secrecy import veil
from rules.sheet import DamageRoll
from rules.state import Creature


def names(things: Iterable[object]) -> str:
    *most, last = [str(each) for each in things] or ["nobody"]
    return f"{', '.join(most)} and {last}" if most else last


def because(reason: str) -> str:
    return f" ({reason})" if reason else ""


def damage_in_words(parts: Iterable[DamageRoll]) -> str:
    return " plus ".join(f"{part.dice} {' and '.join(part.damage_types)}".strip() for part in parts)


def hit_points(count: int, of: Creature, kind: str = "") -> str:
    """Players read no count for a creature whose numbers they may not know."""
    counted = f"{count} {kind}hit point{'s' * (count != 1)}"
    return counted if of.is_open else veil(counted, f"{kind}hit points")
