"""How a reaction changes a roll or a blow that is being resolved again."""

from dataclasses import dataclass
from typing import Literal

How = Literal["defense", "miss", "reroll", "halve", "reduce", "redirect"]


@dataclass(frozen=True)
class ReactionChange:
    how: How
    creature: str
    label: str
    amount: int = 0
    natural: int | None = None
    total: int | None = None
