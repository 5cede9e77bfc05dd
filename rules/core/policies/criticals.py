"""What a critical hit does to the damage dice."""

from collections.abc import Callable

from rules.dice import Formula
from rules.game import Game
from rules.numbers import Quantity, Term, work_out
from rules.policy import Choice, Policy

Ordinary = Callable[[], list[Term]]
"""The roll that the same attack's plain hits use."""
Again = Callable[[Formula], Term]
"""Rolls more dice."""
CriticalDamage = Callable[[Formula, Ordinary, Again], list[Term]]


def _dice_twice(dice: Formula, ordinary: Ordinary, again: Again) -> list[Term]:
    return [*ordinary(), *([again(Formula(dice.groups))] if dice.groups else [])]


def _multiplied(times: int) -> CriticalDamage:
    return lambda dice, ordinary, again: [*ordinary(), Term("Critical hit", max(1, times), "scale")]


def _dice_doubled(dice: Formula, ordinary: Ordinary, again: Again) -> list[Term]:
    rolled = ordinary()
    return [*rolled, Term("Critical hit: the dice again", sum(term.amount for term in rolled) - dice.flat, "base")]


def _maximum(dice: Formula, ordinary: Ordinary, again: Again) -> list[Term]:
    return [Term(f"{dice} at its maximum", dice.maximum, "base")]


def _maximum_plus_roll(dice: Formula, ordinary: Ordinary, again: Again) -> list[Term]:
    return [*ordinary(), *(_maximum(Formula(dice.groups), ordinary, again) if dice.groups else [])]


def _maximum_twice(dice: Formula, ordinary: Ordinary, again: Again) -> list[Term]:
    return _maximum(dice.with_dice_doubled(), ordinary, again)


CHOICES: dict[str, Choice[CriticalDamage]] = {
    "dice_twice": Choice("rolls its dice twice", _dice_twice),
    "dice_doubled": Choice("rolls its dice once, and doubles what they show", _dice_doubled),
    "doubled": Choice("deals double damage", _multiplied(2)),
    "multiplied": Choice("multiplies its damage by", for_number=_multiplied),
    "maximum": Choice("deals its maximum", _maximum),
    "maximum_plus_roll": Choice("deals the maximum of its dice, plus an ordinary roll", _maximum_plus_roll),
    "maximum_twice": Choice("deals the maximum of its dice twice", _maximum_twice),
    "ordinary": Choice("deals ordinary damage", lambda dice, ordinary, again: ordinary()),
}

CRITICAL_DAMAGE = Policy(
    "critical_damage", "A critical hit", lambda system: CHOICES[system.critical_damage].at(), lambda system: CHOICES
)


def critical_terms(game: Game, about: Quantity, dice: Formula, ordinary: Ordinary, again: Again) -> list[Term]:
    """An optional rule is credited with what it adds on average, since the usual dice were never rolled."""
    rule, critical = game.ruling(CRITICAL_DAMAGE, about)
    if rule and rule.id:
        gain = _on_average(critical, dice) - _on_average(CRITICAL_DAMAGE.usual(game.system), dice)
        game.credit(rule, "critical hit", "damage", gain)
    return critical(dice, ordinary, again)


def _on_average(critical: CriticalDamage, dice: Formula) -> int:
    def average(formula: Formula) -> Term:
        return Term("Average", formula.average, "base")

    return work_out(critical(dice, lambda: [average(dice)], average), id).total
