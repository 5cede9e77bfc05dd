"""What counts after a reroll. It is asked with the roll's tags, and the reaction's id, such as `hero-point`."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.engine.reaction_change import Keep
from rules.policy import Choice, Policy

LOW_FACE = 10


@dataclass(frozen=True)
class Rerolling:
    keep: Keep = "new"
    added: Callable[[int], int] | None = None
    """To the total, by the new die's face."""


def _lifted(by: int) -> Rerolling:
    return Rerolling(added=lambda face: by if face <= LOW_FACE else 0)


def _at_least(least: int) -> Rerolling:
    return Rerolling(added=lambda face: max(0, least - face))


_CHOICES: dict[str, Choice[Rerolling]] = {
    "new": Choice("keeps the new die", Rerolling()),
    "higher": Choice("keeps the higher die", Rerolling("higher")),
    "lower": Choice("keeps the lower die", Rerolling("lower")),
    "lifted": Choice(f"keeps the new die, and if it shows {LOW_FACE} or less adds", for_number=_lifted),
    "at_least": Choice("keeps the new die, which counts as at least", for_number=_at_least),
}

REROLL: Policy[Rerolling] = Policy("reroll", "A reroll", lambda system: Rerolling(), lambda system: _CHOICES)
