"""Roll tables: their rows, and their exact odds."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, TypeVar

from pydantic import AfterValidator, Field

from rules.block import Mechanic, Part
from rules.dice import Formula
from rules.fields import Name, Phrase
from rules.mechanics.formulas import HowMuch
from rules.mechanics.language import Key, Outcomes
from rules.offers import Chance

if TYPE_CHECKING:
    from rules.mechanics.house_rule import HouseRule

NOTHING = "Nothing"
MAX_DICE, MAX_SIDES = 6, 100

T = TypeVar("T")
Threshold = Callable[[int | str], int]


def _few_dice(text: str) -> str:
    """Few enough to count the odds of."""
    groups = (formula := Formula.parse(text)).groups
    if not 0 < sum(abs(count) for count, _ in groups) <= MAX_DICE or any(sides > MAX_SIDES for _, sides in groups):
        raise ValueError(f"Roll 1 to {MAX_DICE} dice, of at most {MAX_SIDES} sides")
    return str(formula)


class Row(Part):
    sentence = "from {at_least}, {text}[ ({then})]"

    at_least: HowMuch
    text: Phrase
    then: Outcomes = []


class RollTable(Mechanic):
    """A total gives the highest row that it reaches, or nothing."""

    kind = "table"
    sentence = "{label} is rolled with {dice}: {rows}"
    uses = ("tables",)

    key: Key
    label: Name
    dice: Annotated[str, AfterValidator(_few_dice)] = "1d20"
    rows: Annotated[list[Row], Field(max_length=100)] = []

    def install(self, rule: "HouseRule") -> None:
        """A rule's tables are found among its mechanics."""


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
