"""Things that a creature has a number of: surges, points, slots, XP."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rules.state import Creature
from rules.triggers import ResourceChanged

if TYPE_CHECKING:
    from rules.game import Game

Measure = Callable[["Game", Creature], int]

MAX_BALANCE = 1_000_000_000


def _nothing(game: "Game", creature: Creature) -> int:
    return 0


def _everyone(creature: Creature) -> bool:
    return True


@dataclass(frozen=True)
class Resource:
    """The table stores the difference from `start`, so a sheet edit never has to write it."""

    id: str
    label: str
    start: Measure = _nothing
    maximum: Measure | None = None
    minimum: int = 0
    held_by: Callable[[Creature], bool] = _everyone
    derived: bool = False
    """Its value is `start`, worked out from something else, and cannot be changed directly."""
    shared: bool = False
    gm_only: bool | Callable[["Game", Creature], bool] = False
    pips: bool = True
    """Whether it shows as pips, and so in the tracker's row, or only as a number."""
    quiet_at_zero: bool = False
    lapses: bool = False
    """It returns to `start` when an encounter ends, even while its rule is switched off."""
    quiet_for_foes: bool = False
    """Foes seldom use it, so theirs shows only once some is spent."""
    short: str = ""
    """Its name in the tracker's row, where those of one name are added up. Default: the label less “points”."""

    def of(self, game: "Game", creature: Creature) -> int:
        return self.within_bounds(
            game, creature, self.start(game, creature) + self._store(game, creature).get(self.id, 0)
        )

    def is_secret(self, game: "Game", creature: Creature) -> bool:
        return self.gm_only(game, creature) if callable(self.gm_only) else self.gm_only

    def within_bounds(self, game: "Game", creature: Creature, value: int) -> int:
        return max(self.minimum, min(value, self.maximum(game, creature) if self.maximum else MAX_BALANCE))

    def change(self, game: "Game", creature: Creature, by: int, reason: str) -> None:
        self.set(game, creature, self.of(game, creature) + by, reason)

    def refill(self, game: "Game", creature: Creature, reason: str) -> None:
        self.set(game, creature, self.start(game, creature), reason)

    def set(self, game: "Game", creature: Creature, value: int, reason: str, *, always_record: bool = False) -> None:
        value = self.within_bounds(game, creature, value)
        change = value - self.of(game, creature)
        store = self._store(game, creature)
        store[self.id] = value - self.start(game, creature)
        if not store[self.id]:
            del store[self.id]
        if change or always_record:
            game.record(creature, self.id, change, value, reason, secret=self.is_secret(game, creature))
        if change:
            game.trigger(ResourceChanged(creature, self.id, change, value))

    def _store(self, game: "Game", creature: Creature) -> dict[str, int]:
        return (game.table if self.shared else creature).resources
