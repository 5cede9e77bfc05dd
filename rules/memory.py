"""How a rule remembers things on a creature or on the table, with no field of its own there."""

from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from pydantic import BaseModel

from rules.state import Keeper

# `turn` ends with anyone's turn; `own_turn` lasts until the keeper's next turn starts.
Span = Literal["turn", "own_turn", "round", "encounter", "rest", "day", "session"]

M = TypeVar("M", bound=BaseModel)


@dataclass(frozen=True)
class Tally:
    """A count that returns to 0 when its span is over: “once per turn”, “the first time in a fight”."""

    key: str
    span: Span

    def of(self, keeper: Keeper) -> int:
        return keeper.tally(self.span, self.key)

    def add(self, keeper: Keeper, count: int = 1) -> int:
        total = keeper.tallies.setdefault(self.span, {})[self.key] = self.of(keeper) + count
        return total

    def take_back(self, keeper: Keeper) -> None:
        if self.of(keeper):
            self.add(keeper, -1)

    def first_time(self, keeper: Keeper) -> bool:
        return self.add(keeper) == 1


def forget(keeper: Keeper, *spans: Span) -> None:
    for span in spans:
        keeper.tallies.pop(span, None)


@dataclass(frozen=True)
class Slot(Generic[M]):
    """A rule's own typed state. `read` gives a copy, so a change needs `write`."""

    key: str
    model: type[M]

    def is_kept_by(self, keeper: Keeper) -> bool:
        return keeper.slot(self.key) is not None

    def read(self, keeper: Keeper) -> M:
        stored = keeper.slot(self.key)
        return self.model.model_validate({} if stored is None else stored)

    def write(self, keeper: Keeper, value: M) -> None:
        if stored := value.model_dump(mode="json", exclude_defaults=True):
            keeper.slots[self.key] = stored
        else:
            self.clear(keeper)

    def clear(self, keeper: Keeper) -> None:
        keeper.slots.pop(self.key, None)
