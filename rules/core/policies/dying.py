"""Who dies at 0 hit points, and when failed death saves are forgotten."""

from typing import Literal

from rules.game import Game
from rules.numbers import Quantity
from rules.policy import Choice, Policy
from rules.state import Creature
from rules.system import System

Moment = Literal["recovery", "short", "long"]

_CHOICES: dict[str, Choice[tuple[Moment, ...]]] = {
    "recovery": Choice("are forgotten on being healed or stable", ("recovery", "short", "long")),
    "any_rest": Choice("are kept until any rest", ("short", "long")),
    "long_rest": Choice("are kept until a long rest", ("long",)),
}


def _choices(system: System | None) -> dict[str, Choice[tuple[Moment, ...]]]:
    return _CHOICES if not system or system.forgets_death_failures else {}


FAILURES_KEPT = Policy(
    "death_failures",
    "Failed death saves",
    lambda system: _CHOICES[system.forgets_death_failures or "recovery"].at(),
    _choices,
)


def failures_are_forgotten(game: Game, creature: Creature, moment: Moment) -> bool:
    return moment in game.policy(FAILURES_KEPT, Quantity("save", creature, "death"))


_AT_ZERO: dict[str, Choice[bool | None]] = {
    "dying": Choice("leaves a creature dying, as a character is", True),
    "dead": Choice("kills outright", False),
}
AT_ZERO: Policy[bool | None] = Policy("at_zero", "Dropping to 0 hit points", lambda _: None, lambda _: _AT_ZERO)


def is_left_dying(game: Game, creature: Creature, *, usually: bool) -> bool:
    rule, ruled = game.ruling(AT_ZERO, Quantity("max_hp", creature))
    game.credit(rule if ruled != usually and creature.state == "up" else None, "fall")
    return usually if ruled is None else ruled


def is_dying_by_rule(game: Game, creature: Creature) -> bool:
    return bool(game.policy(AT_ZERO, Quantity("max_hp", creature)))
