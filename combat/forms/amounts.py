"""Damage and healing as they are called out: `12`, `12 fire`, `2d6+3 cold and necrotic`."""

import re

from combat.forms.fields import Body
from rules import Malformed
from rules.dice import MAX_LENGTH, Formula
from rules.system import System

_WORD = re.compile(r"(?<![0-9])[^\W\d_]{2,}(?:-[^\W\d_]+)*")
_SECOND_AMOUNT = re.compile(r"[0-9] [^\W\d_]{2,}.*[0-9]")
_FILLER = {"and", "damage", "dmg", "hp", "hit", "point", "points", "of"}


def split_amount(typed: str, system: System) -> tuple[Formula, list[str]]:
    """A few letters of a damage type are enough. A word that the game does not have is kept, as for `silver`."""
    if len(typed) > 2 * MAX_LENGTH:
        raise Malformed("That is too long for an amount. Write it like 12, 12 fire or 2d6+3.")
    text = re.sub(r"[^\W\d_]+", lambda word: system.other_type_names.get(word[0], word[0]), typed.lower())
    text = re.sub(r"(?<=[0-9])(?=[^\W\d_]{2})", " ", text)
    words = [word for word in _WORD.findall(text) if word not in _FILLER]
    dice = _WORD.sub(" ", text).strip(" ,&/")
    if not dice:
        raise Malformed("Type an amount, such as 12 or 2d6+3.")
    if _SECOND_AMOUNT.search(text):
        raise Malformed("Type one amount at a time, so that each type meets its own resistance.")
    try:
        formula = Formula.parse(dice)
    except ValueError as error:
        raise Malformed(f"{error}.") from None
    if formula.maximum < 0:
        raise Malformed("An amount cannot be below 0.")
    return formula, [_completed(word, system) for word in words]


def read_amount(typed: str, system: System, *, is_damage: bool) -> Body:
    formula, types = split_amount(typed, system)
    if types and not is_damage:
        raise Malformed("Type only an amount here, such as 12 or 2d6+3.")
    amount = {"roll": str(formula)} if formula.groups else {"amount": formula.flat}
    return {**amount, "damage_types": types} if types else amount


def _completed(word: str, system: System) -> str:
    matches = [each for each in (*system.damage_types, *system.other_type_names) if each.startswith(word)]
    if len(matches) > 1 and word not in matches:
        raise Malformed(f"“{word}” could be {' or '.join(matches)}. Type a little more.")
    return matches[0] if len(matches) == 1 else word
