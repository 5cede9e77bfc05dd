"""A rule's counters, as ordinary resources."""

from dataclasses import dataclass

from rules.game import Game
from rules.resource import Resource
from rules.state import Creature
from rules.triggers import ResourceChanged


@dataclass(frozen=True)
class Tracked(Resource):
    """It stores the value itself, so that editing the rule's start does not move what has been counted."""

    def of(self, game: Game, creature: Creature) -> int:
        return self.within_bounds(game, creature, self._store(game, creature).get(self.id, self.start(game, creature)))

    def set(self, game: Game, creature: Creature, value: int, reason: str, *, always_record: bool = False) -> None:
        before, value = self.of(game, creature), self.within_bounds(game, creature, value)
        self._store(game, creature)[self.id] = value
        # What the party shares belongs in no one character's ledger.
        if (value != before or always_record) and not self.shared:
            game.record(creature, self.id, value - before, value, reason)
        if value != before:
            game.trigger(ResourceChanged(creature, self.id, value - before, value))
