"""One resource's ledger, summed by character and session."""

from bisect import bisect
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple


class Movement(NamedTuple):
    holder: str
    session: int | None
    change: int
    balance: int
    revision: int


@dataclass
class Account:
    """One holder during one period."""

    start: int
    gained: int = 0
    lost: int = 0
    end: int = 0


@dataclass
class Period:
    """A session, or the time after one."""

    number: int
    in_session: bool
    movements: list[Movement] = field(default_factory=list)
    accounts: dict[str, Account] = field(default_factory=dict)

    @property
    def label(self) -> str:
        if self.in_session:
            return f"Session {self.number}"
        return f"After session {self.number}" if self.number else "Before session 1"

    def add(self, movement: Movement) -> None:
        account = self.accounts.setdefault(movement.holder, Account(start=movement.balance - movement.change))
        account.gained += max(movement.change, 0)
        account.lost += max(-movement.change, 0)
        account.end = movement.balance
        self.movements.append(movement)


def periods_of(movements: Iterable[Movement], openings: list[int]) -> list[Period]:
    """Oldest first. `openings` has the revision at which each session began, in order."""
    periods: dict[tuple[int, bool], Period] = {}
    for movement in movements:
        key = (movement.session or bisect(openings, movement.revision), movement.session is not None)
        if key not in periods:
            periods[key] = Period(*key)
        periods[key].add(movement)
    return list(periods.values())
