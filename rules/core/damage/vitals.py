"""All that damage, healing and rests change in a creature, as one value that can be compared and put back."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from rules.game import Game
from rules.resource import Resource
from rules.rule import Supply
from rules.state import Creature, State

REASON = "Correction"


@dataclass(frozen=True)
class Count:
    """Something that a fall leaves on a creature, such as failed death saves."""

    label: str
    of: Callable[[Game, Creature], int]
    set: Callable[[Game, Creature, int], None]

    @classmethod
    def kept_in(cls, resource: Resource) -> Self:
        return cls(resource.label, resource.of, lambda game, who, value: resource.set(game, who, value, REASON))


COUNTS: Supply[Count] = Supply("what a fall leaves")


@dataclass(frozen=True)
class Vitals:
    state: State
    damage: int
    temp_hp: int
    counts: dict[str, int]


def vitals_of(game: Game, creature: Creature) -> Vitals:
    counts = {count.label: count.of(game, creature) for count in game.gather(COUNTS, creature)}
    return Vitals(creature.state, creature.damage, creature.temp_hp, counts)


def set_vitals(game: Game, creature: Creature, vitals: Vitals) -> None:
    # The counts go first, on a creature that is up, so that a last failure does not kill it a second time.
    creature.state = "up"
    for count in game.gather(COUNTS, creature):
        # One that an effect carries is missing from the vitals of a time before that effect.
        if count.label in vitals.counts and count.of(game, creature) != vitals.counts[count.label]:
            count.set(game, creature, vitals.counts[count.label])
    creature.state, creature.damage, creature.temp_hp = vitals.state, vitals.damage, vitals.temp_hp
