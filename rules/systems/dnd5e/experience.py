"""5e's XP. The 2014 rules set floors and count a crowd for extra; the 2024 rules set ceilings."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.core.party.experience import Band, Difficulty, Experience, Foe, Party


class _Level(NamedTuple):
    reached_at: int
    thresholds_2014: tuple[int, int, int, int]
    budgets_2024: tuple[int, int, int]


_LEVELS = (
    _Level(0, (25, 50, 75, 100), (50, 75, 100)),
    _Level(300, (50, 100, 150, 200), (100, 150, 200)),
    _Level(900, (75, 150, 225, 400), (150, 225, 400)),
    _Level(2700, (125, 250, 375, 500), (250, 375, 500)),
    _Level(6500, (250, 500, 750, 1100), (500, 750, 1100)),
    _Level(14000, (300, 600, 900, 1400), (600, 1000, 1400)),
    _Level(23000, (350, 750, 1100, 1700), (750, 1300, 1700)),
    _Level(34000, (450, 900, 1400, 2100), (1000, 1700, 2100)),
    _Level(48000, (550, 1100, 1600, 2400), (1300, 2000, 2600)),
    _Level(64000, (600, 1200, 1900, 2800), (1600, 2300, 3100)),
    _Level(85000, (800, 1600, 2400, 3600), (1900, 2900, 4100)),
    _Level(100000, (1000, 2000, 3000, 4500), (2200, 3700, 4700)),
    _Level(120000, (1100, 2200, 3400, 5100), (2600, 4200, 5400)),
    _Level(140000, (1250, 2500, 3800, 5700), (2900, 4900, 6200)),
    _Level(165000, (1400, 2800, 4300, 6400), (3300, 5400, 7800)),
    _Level(195000, (1600, 3200, 4800, 7200), (3800, 6100, 9800)),
    _Level(225000, (2000, 3900, 5900, 8800), (4500, 7200, 11700)),
    _Level(265000, (2100, 4200, 6300, 9500), (5000, 8700, 14200)),
    _Level(305000, (2400, 4900, 7300, 10900), (5500, 10700, 17200)),
    _Level(355000, (2800, 5700, 8500, 12700), (6400, 13200, 22000)),
)
# fmt: off
_BY_CHALLENGE: dict[float, int] = {
    0: 10, 1 / 8: 25, 1 / 4: 50, 1 / 2: 100,
    **dict(enumerate((
        200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900,
        7200, 8400, 10000, 11500, 13000, 15000, 18000, 20000, 22000, 25000,
        33000, 41000, 50000, 62000, 75000, 90000, 105000, 120000, 135000, 155000,
    ), start=1)),
}
# fmt: on
_CROWDS = (1, 2, 3, 7, 11, 15)
_MULTIPLIERS = (0.5, 1, 1.5, 2, 2.5, 3, 4, 5)


def _row(level: int) -> _Level:
    return _LEVELS[min(max(level, 1), len(_LEVELS)) - 1]


def _summed(rows: Iterable[Sequence[int]]) -> list[int]:
    return [sum(column) for column in zip(*rows, strict=True)]


class FifthEdition(Experience):
    level_floors = tuple(level.reached_at for level in _LEVELS)
    level_word = "challenge rating"

    def usual_worth(self, foe: Foe, party: Party) -> int:
        return _BY_CHALLENGE[min(_BY_CHALLENGE, key=lambda challenge: abs(challenge - foe.level))]


class Rules2014(FifthEdition):
    def weigh(self, foes: Sequence[Foe], party: Party) -> Difficulty:
        xp = self.total(foes, party)
        easy, medium, hard, deadly = _summed(_row(level).thresholds_2014 for level in party)
        floors = {"Trivial": 0, "Easy": easy, "Medium": medium, "Hard": hard, "Deadly": deadly}
        bands = [*(Band(*floor) for floor in floors.items()), Band("Beyond deadly", 2 * deadly)]
        step = bisect_right(_CROWDS, len(foes)) + (len(party) < 3) - (len(party) > 5)
        multiplier = _MULTIPLIERS[step] if foes else 1
        counted = int(xp * multiplier)
        crowd = f"{len(foes)} against {len(party)} counts ×{multiplier:g}, as {counted:,} XP. The award is unchanged."
        return Difficulty(xp, counted, bands, [crowd] if multiplier != 1 else [])


class Rules2024(FifthEdition):
    def weigh(self, foes: Sequence[Foe], party: Party) -> Difficulty:
        xp = self.total(foes, party)
        low, moderate, high = _summed(_row(level).budgets_2024 for level in party)
        bands = [Band("Low", 0), Band("Moderate", low + 1), Band("High", moderate + 1), Band("Beyond high", high + 1)]
        return Difficulty(xp, xp, bands)


def for_edition(edition: str) -> Experience:
    return Rules2024() if edition == "2024" else Rules2014()
