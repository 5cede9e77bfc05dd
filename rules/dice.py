"""Dice expressions such as `2d6+3`, and the source of every chance in a command."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Self

from rules.errors import Malformed

MAX_LENGTH = 100
MAX_DICE = 200
MAX_SIDES = 1000
MAX_AMOUNT = 1_000_000

_PART = re.compile(r"\s*([+-]?)\s*(?:([0-9]*)\s*d\s*([0-9]+)|([0-9]+))\s*")
_DASHES = str.maketrans("−–—", "---")


@dataclass(frozen=True)
class Formula:
    """A sum of dice and a flat number. Each group is (count, sides); a negative count is subtracted."""

    groups: tuple[tuple[int, int], ...] = ()
    flat: int = 0

    @classmethod
    def parse(cls, typed: str | int) -> Self:
        """Raises ValueError, with a message for the person who typed it."""
        text = str(typed).strip().lower().translate(_DASHES)
        if len(text) > MAX_LENGTH:
            raise ValueError(f"Dice can be at most {MAX_LENGTH} characters long")
        groups, flat, position = [], 0, 0
        while position < len(text) or not position:
            part = _PART.match(text, position)
            if not part or (position and not part[1]):
                raise ValueError(f"“{text}” is not a number or dice. Write it like 12, 2d6 or 2d6+3")
            sign = -1 if part[1] == "-" else 1
            if part[4]:
                flat += sign * int(part[4])
            else:
                groups.append((sign * int(part[2] or 1), int(part[3])))
            position = part.end()
        if any(not count or not 1 <= sides <= MAX_SIDES for count, sides in groups):
            raise ValueError(f"“{text}” needs at least one die, of 1 to {MAX_SIDES} sides")
        if sum(abs(count) for count, _ in groups) > MAX_DICE or abs(flat) > MAX_AMOUNT:
            raise ValueError(f"“{text}” is too large: at most {MAX_DICE} dice, plus {MAX_AMOUNT:,}")
        return cls(tuple(groups), flat)

    def __str__(self) -> str:
        text = "".join(f"{count:+}d{sides}" for count, sides in self.groups)
        return (text + (f"{self.flat:+}" if self.flat or not text else "")).removeprefix("+")

    @property
    def maximum(self) -> int:
        return self.flat + sum(count * sides if count > 0 else count for count, sides in self.groups)

    @property
    def average(self) -> int:
        return self.flat + sum(count * (sides + 1) for count, sides in self.groups) // 2

    def with_dice_doubled(self) -> "Formula":
        return Formula(tuple((2 * count, sides) for count, sides in self.groups), self.flat)

    def chances(self) -> dict[int, Fraction]:
        """The exact chance of each total. The work grows with the square of the dice, so keep it to a handful."""
        ways = Counter({self.flat: 1})
        for count, sides in self.groups:
            for _ in range(abs(count)):
                rolled: Counter[int] = Counter()
                for total, times in ways.items():
                    for face in range(1, sides + 1):
                        rolled[total + (face if count > 0 else -face)] += times
                ways = rolled
        outcomes = ways.total()
        return {total: Fraction(times, outcomes) for total, times in sorted(ways.items())}


@dataclass(frozen=True)
class Rolled:
    formula: Formula
    faces: tuple[int, ...]
    total: int

    def __str__(self) -> str:
        return f"{self.formula} ({', '.join(map(str, self.faces))})" if self.faces else str(self.formula)


class Dice:
    """Uses the faces of real dice first, then rolls. `used` keeps each (sides, face), to resolve a roll again."""

    def __init__(self, random: Random | None = None) -> None:
        self.random = random or Random()
        self.used: list[tuple[int, int]] = []
        self._given: deque[int] = deque()
        self._repeated: dict[int, deque[int]] = {}

    def give(self, faces: Iterable[int]) -> None:
        self._given = deque(faces)

    def repeat(self, used: Iterable[tuple[int, int]]) -> None:
        """Each kind of die shows these faces again, in order, however the rolls between them change."""
        self._repeated = defaultdict(deque)
        for sides, face in used:
            self._repeated[sides].append(face)

    def die(self, sides: int) -> int:
        waiting = self._given or self._repeated.get(sides)
        face = waiting.popleft() if waiting else self.roll_one(sides)
        if not 1 <= face <= sides:
            raise Malformed(f"A d{sides} has no face {face}.")
        self.used.append((sides, face))
        return face

    def roll_one(self, sides: int) -> int:
        return self.random.randint(1, sides)

    def roll(self, formula: Formula) -> Rolled:
        faces, total = [], formula.flat
        for count, sides in formula.groups:
            group = [self.die(sides) for _ in range(abs(count))]
            faces += group
            total += sum(group) if count > 0 else -sum(group)
        return Rolled(formula, tuple(faces), total)

    def new_id(self) -> str:
        return f"{self.random.getrandbits(48):012x}"
