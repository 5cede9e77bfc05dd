"""What a rest gives back. Each is asked with the tag `short` or `long`."""

from fractions import Fraction
from math import floor

from rules.game import Game
from rules.numbers import HALF, Quantity
from rules.policy import Choice, Policy
from rules.resource import Resource
from rules.triggers import Rested

Share = Fraction | None
"""Of the full amount. None leaves it to the game."""

_SHARES: dict[str, Choice[Share]] = {
    "all": Choice("all come back", Fraction(1)),
    "half": Choice("half of the maximum comes back", HALF),
    "quarter": Choice("a quarter of the maximum comes back", Fraction(1, 4)),
    "none": Choice("none come back", Fraction(0)),
}


def _policy(id: str, title: str) -> Policy[Share]:
    return Policy(id, title, lambda system: None, lambda system: _SHARES)


HIT_POINTS = _policy("rest_hit_points", "At a rest, of hit points")
RESERVES = _policy("rest_reserves", "At a rest, of what is spent to heal")
SPELL_SLOTS = _policy("rest_spell_slots", "At a rest, of spell slots")
POWERS = _policy("rest_powers", "At a rest, of limited uses")


def regained(game: Game, policy: Policy[Share], rest: Rested, full: int, usual: int, *tags: str) -> int:
    """How much of something comes back, where the game itself would give `usual`."""
    kind = "long" if rest.long else "short"
    share = game.policy(policy, Quantity("rest", rest.creature, kind, tags=frozenset({kind, *tags})))
    return usual if share is None else floor(full * share)


def restore(game: Game, policy: Policy[Share], rest: Rested, resource: Resource, *, usually: bool) -> None:
    """For a resource that this rest `usually` refills, or else leaves alone."""
    creature, reason = rest.creature, game.system.rest_name(rest.long)
    full = resource.start(game, creature)
    if back := regained(game, policy, rest, full, full if usually else 0):
        resource.set(game, creature, min(full, resource.of(game, creature) + back), reason)
