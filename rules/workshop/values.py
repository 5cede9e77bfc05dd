"""Numbers in a rule document: whole numbers, dice, or `@key` for a counter, an option or a built-in number."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, PlainValidator, StringConstraints

from rules.dice import Formula
from rules.fields import Model

LARGEST = 1000
MAX_DICE, MAX_SIDES = 6, 100

BUILT_IN = {
    "level": "their level",
    "half_level": "half their level",
    "quarter_hp": "a quarter of their hit points",
    "round": "the round",
    "spent": "the points spent",
}

_KEY = r"[a-z][a-z0-9]*(?:_[a-z0-9]+)*"
_REFERENCE = re.compile(rf"(-?)@({_KEY})")


def reference(value: object) -> tuple[int, str] | None:
    """The sign and the key, if the value names something."""
    found = _REFERENCE.fullmatch(value) if isinstance(value, str) else None
    return (-1 if found[1] else 1, found[2]) if found else None


def _read(value: Any, *, dice: bool) -> int | str:
    if reference(value):
        return str(value)
    if value in ("", None):
        raise ValueError("This needs a number")
    allowed = f"a whole number, {'dice, ' * dice}or the name of a counter or an option"
    try:
        formula = Formula.parse(value if isinstance(value, str | int) else "?")
    except ValueError:
        raise ValueError(f"“{str(value)[:40]}” is not {allowed}") from None
    if formula.groups and not dice:
        raise ValueError(f"Dice cannot be used here. Give {allowed}")
    if abs(formula.flat) > LARGEST:
        raise ValueError(f"A number can be at most {LARGEST:,}")
    if sum(abs(count) for count, _ in formula.groups) > MAX_DICE or any(s > MAX_SIDES for _, s in formula.groups):
        raise ValueError(f"Roll at most {MAX_DICE} dice, of at most {MAX_SIDES} sides")
    return str(formula) if formula.groups else formula.flat


def _read_dice(value: Any) -> str:
    if not isinstance(value, str) or "d" not in value.lower() or reference(value):
        raise ValueError("This needs dice, such as 1d20 or 2d6")
    Formula.parse(value)
    return str(_read(value, dice=True))


def _not_reserved(key: str) -> str:
    """An option's key becomes a field of a model."""
    if key in BUILT_IN or key.startswith("model_") or hasattr(Model, key):
        raise ValueError(f"The key “{key}” is reserved")
    return key


Key = Annotated[str, StringConstraints(pattern=f"^{_KEY}$", max_length=24), AfterValidator(_not_reserved)]
Figure = Annotated[int | str, PlainValidator(lambda value: _read(value, dice=False))]
Rollable = Annotated[int | str, PlainValidator(lambda value: _read(value, dice=True))]
TableDice = Annotated[str, PlainValidator(_read_dice)]
