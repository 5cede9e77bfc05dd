"""Turns of phrase that many log lines and buttons share."""

from collections.abc import Iterable

from rules.sheet import DamageRoll


def names(things: Iterable[object]) -> str:
    *most, last = [str(each) for each in things] or ["nobody"]
    return f"{', '.join(most)} and {last}" if most else last


def because(reason: str) -> str:
    return f" ({reason})" if reason else ""


def damage_in_words(parts: Iterable[DamageRoll]) -> str:
    return " plus ".join(f"{part.dice} {' and '.join(part.damage_types)}".strip() for part in parts)
