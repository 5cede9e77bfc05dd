"""XP: what a foe is worth, how hard an encounter is, and when a level is earned. Each game has its own tables."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Protocol

from rules.core.words import plural

Party = Sequence[int]
"""The level of each character who takes part."""


class Foe(Protocol):
    """A `Sheet` or a `Defeat`."""

    @property
    def level(self) -> float: ...
    @property
    def rank(self) -> str: ...
    @property
    def xp(self) -> int | None: ...
    @property
    def unrated(self) -> bool: ...


def is_counted(foe: Foe) -> bool:
    return not foe.unrated or foe.xp is not None


@dataclass(frozen=True)
class Band:
    label: str
    least: int
    """The XP at which it begins."""


@dataclass(frozen=True)
class Difficulty:
    xp: int
    counted: int
    """The XP that is held against the bands: more than `xp` where a game counts a crowd for extra."""
    bands: Sequence[Band]
    """From the easiest, which begins at 0, to one that lies beyond the game's own table."""
    remarks: Sequence[str] = ()

    @property
    def band(self) -> Band:
        return next(band for band in reversed(self.bands) if self.counted >= band.least)


class Experience(ABC):
    level_floors: Sequence[int]
    """The XP that each level takes, from level 1 up."""
    level_cost = 0
    """The XP that a character gives up on gaining a level."""
    level_word = "level"

    @abstractmethod
    def usual_worth(self, foe: Foe, party: Party) -> int: ...

    @abstractmethod
    def weigh(self, foes: Sequence[Foe], party: Party) -> Difficulty:
        """The game's own gauge. `difficulty` has already left out the unrated foes."""

    def difficulty(self, foes: Sequence[Foe], party: Party) -> Difficulty:
        """The party must not be empty."""
        counted = [foe for foe in foes if is_counted(foe)]
        found, others = self.weigh(counted, party), len(foes) - len(counted)
        remark = f"Not counted: {plural(others, 'foe')} with no {self.level_word}."
        return replace(found, remarks=[remark, *found.remarks]) if others else found

    def worth(self, foe: Foe, party: Party) -> int:
        if foe.xp is not None:
            return foe.xp
        return 0 if foe.unrated else self.usual_worth(foe, party)

    def total(self, foes: Sequence[Foe], party: Party) -> int:
        return sum(self.worth(foe, party) for foe in foes)

    def award(self, foes: Sequence[Foe], party: Party) -> int:
        """What each character earns for defeating them."""
        return self.total(foes, party) // len(party) if party else 0

    def began_at(self, level: int) -> int:
        """The XP that a character has on reaching this level."""
        return 0 if self.level_cost else self.level_floors[min(max(level, 1), len(self.level_floors)) - 1]

    def next_level_at(self, level: int) -> int | None:
        """The XP at which a character of this level earns the next. None at the top."""
        return self.level_floors[max(level, 1)] if level < len(self.level_floors) else None


def experience_of(system: str, edition: str = "") -> Experience:
    experience: Experience = import_module(f"rules.systems.{system}.experience").for_edition(edition)
    return experience
