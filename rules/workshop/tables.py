"""Reading a roll table, and its exact odds."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

from rules.dice import Formula
from rules.offers import Chance
from rules.workshop.parts import RollTable, Row

NOTHING = "Nothing"

T = TypeVar("T")
Threshold = Callable[[int | str], int]


def row_for(table: RollTable, total: int, threshold: Threshold) -> Row | None:
    return _highest(_ladder(table, threshold), total)


def chances(table: RollTable, bonus: int, threshold: Threshold) -> list[Chance]:
    """Every row from the lowest, those that cannot come up included. Rows with one text count together."""
    return list(_chances(table.dice, bonus, tuple((needed, row.text) for needed, row in _ladder(table, threshold))))


@lru_cache(maxsize=1024)
def _chances(dice: str, bonus: int, ladder: tuple[tuple[int, str], ...]) -> list[Chance]:
    """Cached, because every push draws the odds of every button again."""
    found: dict[str, Fraction] = defaultdict(Fraction, {text: Fraction(0) for _, text in ladder})
    for total, chance in _totals(dice).items():
        found[_highest(ladder, total + bonus) or NOTHING] += chance
    return sorted((Chance(text, chance) for text, chance in found.items()), key=lambda each: each.label != NOTHING)


def _ladder(table: RollTable, threshold: Threshold) -> list[tuple[int, Row]]:
    return sorted(((threshold(row.at_least), row) for row in table.rows), key=lambda rung: rung[0])


def _highest(ladder: Sequence[tuple[int, T]], total: int) -> T | None:
    return next((row for needed, row in reversed(ladder) if total >= needed), None)


@lru_cache(maxsize=256)
def _totals(dice: str) -> dict[int, Fraction]:
    return Formula.parse(dice).chances()
