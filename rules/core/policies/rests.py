"""How long a rest takes, and what it gives back. Each is asked with the tag `short` or `long`."""

from fractions import Fraction
from math import floor

from rules.game import Game
from rules.numbers import HALF, Quantity
from rules.policy import Choice, Policy
from rules.resource import Resource
from rules.state import Creature
from rules.triggers import Rested

Share = Fraction | None
"""A fraction of the full amount. None leaves it to the game."""

_SHARES: dict[str, Choice[Share]] = {
    "all": Choice("all come back", Fraction(1)),
    "half": Choice("half of the maximum comes back", HALF),
    "quarter": Choice("a quarter of the maximum comes back", Fraction(1, 4)),
    "percent": Choice("this many per cent of the maximum come back:", for_number=lambda n: Fraction(max(0, n), 100)),
    "none": Choice("none come back", Fraction(0)),
}


def _policy(id: str, title: str) -> Policy[Share]:
    return Policy(id, title, lambda system: None, lambda system: _SHARES)


HIT_POINTS = _policy("rest_hit_points", "At a rest, of hit points")
RESERVES = _policy("rest_reserves", "At a rest, of what is spent to heal")
SPELL_SLOTS = _policy("rest_spell_slots", "At a rest, of spell slots")
POWERS = _policy("rest_powers", "At a rest, of limited uses")

_LENGTHS: dict[str, Choice[int | None]] = {
    "minutes": Choice("takes this many minutes:", for_number=lambda count: max(1, count)),
    "hours": Choice("takes this many hours:", for_number=lambda count: max(1, 60 * count)),
    "days": Choice("takes this many days:", for_number=lambda count: max(1, 24 * 60 * count)),
}
LENGTH: Policy[int | None] = Policy("rest_length", "A rest", lambda system: None, lambda system: _LENGTHS)


def minutes_needed(game: Game, creature: Creature, kind: str) -> int:
    return (
        game.policy(LENGTH, Quantity("rest", creature, kind, tags=frozenset({kind}))) or game.system.rest_minutes[kind]
    )


def regained(game: Game, policy: Policy[Share], rest: Rested, full: int, usual: int, *tags: str) -> int:
    """How much of something comes back, where the game itself would give `usual`."""
    kind = "long" if rest.long else "short"
    rule, share = game.ruling(policy, Quantity("rest", rest.creature, kind, tags=frozenset({kind, *tags})))
    if share is not None and policy is HIT_POINTS:
        missing = min(full, rest.creature.damage)
        game.credit(rule, "rest", "hit points", min(missing, floor(full * share)) - min(missing, usual))
    elif share is not None and floor(full * share) != usual:
        game.credit(rule, "rest benefit")
    return usual if share is None else floor(full * share)


def restore(game: Game, policy: Policy[Share], rest: Rested, resource: Resource, *, usually: bool) -> None:
    """For a resource that this rest `usually` refills, or else leaves alone."""
    creature, reason = rest.creature, game.system.rest_name(rest.long)
    full = resource.full(game, creature)
    if back := regained(game, policy, rest, full, full if usually else 0):
        resource.set(game, creature, min(full, resource.of(game, creature) + back), reason)
