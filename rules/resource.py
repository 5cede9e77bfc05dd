"""Things that a creature has a number of: surges, points, slots, XP."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rules.fields import MAX_BALANCE
from rules.numbers import Quantity, Term
from rules.state import Creature
from rules.triggers import ResourceChanged

if TYPE_CHECKING:
    from rules.game import Game

Measure = Callable[["Game", Creature], int]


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
    urgent: bool = False
    """A row shows it among the conditions, however little room there is."""

    def of(self, game: "Game", creature: Creature) -> int:
        changed = self._store(game, creature).get(self.id, 0)
        return self.within_bounds(game, creature, self.full(game, creature) + changed)

    def most(self, game: "Game", creature: Creature) -> int | None:
        """Its maximum, as the rules in force make it."""
        usual = self.maximum(game, creature) if self.maximum else None
        if usual is None or ("modifies", "limit") not in game.rulebook.hooks:
            return usual
        return max(self.minimum, game.number(Quantity("limit", creature, self.id), Term("Usual", usual, "base")).total)

    def full(self, game: "Game", creature: Creature) -> int:
        """What it starts at. A pool that starts at its maximum follows it."""
        return (self.most(game, creature) or 0) if self.start is self.maximum else self.start(game, creature)

    def is_secret(self, game: "Game", creature: Creature) -> bool:
        return self.gm_only(game, creature) if callable(self.gm_only) else self.gm_only

    def within_bounds(self, game: "Game", creature: Creature, value: int) -> int:
        most = self.most(game, creature)
        return max(self.minimum, min(value, MAX_BALANCE if most is None else most))

    def change(self, game: "Game", creature: Creature, by: int, reason: str) -> None:
        self.set(game, creature, self.of(game, creature) + by, reason)

    def refill(self, game: "Game", creature: Creature, reason: str) -> None:
        self.set(game, creature, self.full(game, creature), reason)

    def set(self, game: "Game", creature: Creature, value: int, reason: str, *, always_record: bool = False) -> None:
        value = self.within_bounds(game, creature, value)
        change = value - self.of(game, creature)
        store = self._store(game, creature)
        store[self.id] = value - self.full(game, creature)
        if not store[self.id]:
            del store[self.id]
        if change or always_record:
            self.record(game, creature, change, value, reason)
        if change:
            game.trigger(ResourceChanged(creature, self.id, change, value))

    def record(self, game: "Game", creature: Creature, change: int, balance: int, reason: str) -> None:
        holder = None if self.shared else creature
        game.record(holder, self.id, change, balance, reason, secret=self.is_secret(game, creature))

    def _store(self, game: "Game", creature: Creature) -> dict[str, int]:
        return (game.table if self.shared else creature).resources
