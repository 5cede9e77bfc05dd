"""The d20 rolls of the latest command, as far as a reaction needs to know them."""

from rules.fields import Model
from rules.game import Game
from rules.triggers import D20Rolled, Judged


class SeenRoll(Model):
    creature: str
    other: str | None = None
    tags: list[str] = []
    natural: int | None = None
    total: int = 0
    best: bool | None = None
    """Whether its result is as good as can be. None if it was not judged."""


def rolls_so_far(game: Game) -> list[SeenRoll]:
    """A secret roll keeps its die and its result to itself."""
    results = {id(each.roll): each for each in game.happened if isinstance(each, Judged)}
    seen = []
    for roll in (each for each in game.happened if isinstance(each, D20Rolled)):
        judged = None if roll.secret else results.get(id(roll))
        tags = sorted(tag for tag in (judged or roll).tags if not tag.startswith("target:"))
        known = SeenRoll(creature=roll.creature.id, other=roll.other.id if roll.other else None, tags=tags)
        if not roll.secret:
            known.natural, known.total, known.best = roll.natural, roll.total, judged.is_best if judged else None
        seen.append(known)
    return seen
