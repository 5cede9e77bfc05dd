"""What a critical hit does to the damage dice."""

from collections.abc import Callable

from rules.dice import Formula
from rules.game import Game
from rules.numbers import Term
from rules.policy import Choice, Policy

Ordinary = Callable[[], list[Term]]
"""The roll that the same attack's plain hits use."""
CriticalDamage = Callable[[Game, Formula, Ordinary], list[Term]]


def _dice_again(game: Game, dice: Formula) -> list[Term]:
    if not dice.groups:
        return []
    rolled = game.dice.roll(Formula(dice.groups))
    return [Term(f"Critical {rolled}", rolled.total, "base")]


def _dice_twice(game: Game, dice: Formula, ordinary: Ordinary) -> list[Term]:
    return [*ordinary(), *_dice_again(game, dice)]


def _doubled(game: Game, dice: Formula, ordinary: Ordinary) -> list[Term]:
    return [*ordinary(), Term("Critical hit", 2, "scale")]


def _maximum(game: Game, dice: Formula, ordinary: Ordinary) -> list[Term]:
    return [Term(f"{dice} at its maximum", dice.maximum, "base")]


def _maximum_plus_roll(game: Game, dice: Formula, ordinary: Ordinary) -> list[Term]:
    return [*ordinary(), *(_maximum(game, Formula(dice.groups), ordinary) if dice.groups else [])]


def _maximum_twice(game: Game, dice: Formula, ordinary: Ordinary) -> list[Term]:
    return _maximum(game, dice.with_dice_doubled(), ordinary)


CHOICES: dict[str, Choice[CriticalDamage]] = {
    "dice_twice": Choice("rolls its dice twice", _dice_twice),
    "doubled": Choice("deals double damage", _doubled),
    "maximum": Choice("deals its maximum", _maximum),
    "maximum_plus_roll": Choice("deals the maximum of its dice, plus an ordinary roll", _maximum_plus_roll),
    "maximum_twice": Choice("deals the maximum of its dice twice", _maximum_twice),
    "ordinary": Choice("deals ordinary damage", lambda game, dice, ordinary: ordinary()),
}

CRITICAL_DAMAGE = Policy(
    "critical_damage", "A critical hit", lambda system: CHOICES[system.critical_damage].value, lambda system: CHOICES
)
