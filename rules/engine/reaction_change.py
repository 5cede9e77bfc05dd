"""How a reaction changes a roll or a blow that is being resolved again."""

from dataclasses import dataclass
from typing import Literal

How = Literal[
    "defense", "miss", "reroll", "halve", "reduce", "redirect", "add", "subtract", "replace", "better", "worse"
]
Keep = Literal["new", "higher", "lower"]

OF_A_ROLL: tuple[How, ...] = ("reroll", "add", "subtract", "replace", "better", "worse")


@dataclass(frozen=True)
class ReactionChange:
    how: How
    creature: str
    label: str
    amount: int = 0
    natural: int | None = None
    total: int | None = None
    roll: int | None = None
    """Which of the creature's own d20 rolls in the command, from 0. Default: the first by it or against it."""
    keep: Keep | None = None
    """Of a reroll's two dice. Default: as the rules in force say."""
    remedy: str = ""
    rule: str | None = None
