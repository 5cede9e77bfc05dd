"""Who sees a roll."""

from typing import Literal

from rules.game import Game
from rules.numbers import Quantity
from rules.policy import Choice, Policy
from rules.state import Creature

Audience = Literal["usual", "gm", "everyone"]

_CHOICES: dict[str, Choice[Audience]] = {
    "gm": Choice("is seen by the GM alone", "gm"),
    "everyone": Choice("is seen by everyone", "everyone"),
}

AUDIENCE: Policy[Audience] = Policy("who_sees_a_roll", "A roll", lambda system: "usual", lambda system: _CHOICES)


def is_secret(game: Game, roll: Quantity) -> bool:
    return game.policy(AUDIENCE, roll) == "gm"


def death_saves_are_secret(game: Game, creature: Creature) -> bool:
    """If the saves are secret, so is their tally."""
    return is_secret(game, Quantity("save", creature, "death", tags=frozenset({"death"})))
