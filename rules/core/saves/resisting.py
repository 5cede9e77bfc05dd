"""A game's way to make a save one degree better, chosen after the roll and before its consequences."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

from pydantic import Field

from rules.core.degrees import Degree
from rules.core.policies.judging import grading_of
from rules.core.rolls import Roll
from rules.core.saves.threats import Threat, suffer
from rules.fields import Model
from rules.game import Game
from rules.offers import Input
from rules.rule import Supply
from rules.state import Creature, Prompt


class ResistChoice(Model):
    """The field has the name that the API was released with. The core reads it as `resists`."""

    legendary_resistance: bool | None = Field(
        None, description="Spend a use to make the save one degree better. Default: a prompt asks."
    )

    @property
    def resists(self) -> bool | None:
        """None where it is still to be decided."""
        return self.legendary_resistance

    def deciding(self, resists: bool | None) -> Self:
        return self.model_copy(update={"legendary_resistance": resists})


@dataclass(frozen=True)
class WayToResist:
    ask: Callable[[Game, Threat, Creature, Degree], Prompt | None]
    """Asks whether to use it, if it would help. The answer calls `conclude`."""
    spend: Callable[[Game, Creature, Degree], None]
    """Pays for reaching that degree."""
    beforehand: Input
    """For a save that is rolled from a prompt."""


WAYS_TO_RESIST: Supply[WayToResist] = Supply("the ways to improve a save that a creature has left")


def way_to_resist(game: Game, creature: Creature) -> WayToResist | None:
    return next(iter(game.gather(WAYS_TO_RESIST, creature)), None)


def conclude(
    game: Game, threat: Threat, target: Creature, degree: Degree, resist: bool | None, roll: Roll | None = None
) -> dict[str, Any]:
    """Lets the consequences follow, unless the choice is still to be made."""
    if resist is None and (way := way_to_resist(game, target)) and (prompt := way.ask(game, threat, target, degree)):
        return {"degree": degree, "dealt": 0, "pending": prompt.id}
    return suffer(game, threat, target, improve(game, target, degree) if resist else degree, roll)


def improve(game: Game, creature: Creature, degree: Degree) -> Degree:
    better = grading_of(game, creature).one_better(degree)
    if better != degree:
        if way := way_to_resist(game, creature):
            way.spend(game, creature, better)
        else:
            game.forbid(f"{creature} has nothing left to resist with.")
    return better


def if_it_fails(game: Game, creature: Creature) -> list[Input]:
    return [way.beforehand] if (way := way_to_resist(game, creature)) else []
