"""How the dice of damage and of healing are rolled."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from rules.dice import Dice, Formula, Rolled
from rules.policy import Choice, Policy

Roller = Callable[[Dice, Formula], Rolled]

MOST_EXPLOSIONS = 10


def _die_by_die(faces_of: Callable[[Dice, int], list[int]], dice: Dice, formula: Formula) -> Rolled:
    """Dice that are subtracted are rolled plainly."""
    taken_off = dice.roll(Formula(tuple(group for group in formula.groups if group[0] < 0), formula.flat))
    faces = [face for count, sides in formula.groups for _ in range(count) for face in faces_of(dice, sides)]
    return Rolled(formula, (*faces, *taken_off.faces), sum(faces) + taken_off.total)


def _exploding(dice: Dice, sides: int) -> list[int]:
    faces = [dice.die(sides)]
    while faces[-1] == sides > 1 and len(faces) <= MOST_EXPLOSIONS:
        faces.append(dice.die(sides))
    return faces


def _rerolling(up_to: int) -> Roller:
    return partial(_die_by_die, lambda dice, sides: [face if (face := dice.die(sides)) > up_to else dice.die(sides)])


def _at_least(least: int) -> Roller:
    return partial(_die_by_die, lambda dice, sides: [max(dice.die(sides), min(least, sides))])


def _twice(dice: Dice, formula: Formula) -> Rolled:
    return max(dice.roll(formula), dice.roll(formula), key=lambda rolled: rolled.total)


def _maximum(dice: Dice, formula: Formula) -> Rolled:
    return replace(_die_by_die(lambda dice, sides: [sides], Dice(), formula), total=formula.maximum)


_CHOICES: dict[str, Choice[Roller]] = {
    "rolled": Choice("are rolled", Dice.roll),
    "maximum": Choice("count as their maximum", _maximum),
    "average": Choice("count as their average", lambda dice, formula: Rolled(formula, (), formula.average)),
    "explode": Choice("explode: a highest face is rolled again and added", partial(_die_by_die, _exploding)),
    "twice": Choice("are rolled twice, and the higher total counts", _twice),
    "reroll_low": Choice("are each rolled again, once, if they show at most", for_number=_rerolling),
    "at_least": Choice("each count as at least", for_number=_at_least),
}

DAMAGE_DICE: Policy[Roller] = Policy("damage_dice", "Damage dice", lambda system: Dice.roll, lambda system: _CHOICES)
HEALING_DICE: Policy[Roller] = Policy("healing_dice", "Healing dice", lambda system: Dice.roll, lambda system: _CHOICES)
TEMP_HP_ADD_UP = Policy(
    "temp_hp",
    "Temporary hit points",
    lambda system: False,
    lambda system: {"add_up": Choice("add up", True), "highest": Choice("do not add up: the higher stays", False)},
)
