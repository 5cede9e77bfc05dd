"""Pathfinder's XP: a creature's worth depends on the party's level, and every level costs 1,000."""

from collections.abc import Sequence
from itertools import accumulate

from rules.core.party.experience import Band, Difficulty, Experience, Foe, Party

_BY_LEVELS_ABOVE = {-4: 10, -3: 15, -2: 20, -1: 30, 0: 40, 1: 60, 2: 80, 3: 120, 4: 160}
_BUDGET_FOR_FOUR = {"Trivial": 40, "Low": 60, "Moderate": 80, "Severe": 120, "Extreme": 160}
_REMASTERED_LOW_STEP = 20
_TOP = max(_BY_LEVELS_ABOVE)


def party_level(party: Party) -> int:
    """The average, with a half rounded up."""
    return (2 * sum(party) + len(party)) // (2 * len(party)) if party else 1


def _worth(levels_above: int) -> int:
    """Past the top the table goes on as it ran, doubling every two levels."""
    return 2 * _worth(levels_above - 2) if levels_above > _TOP else _BY_LEVELS_ABOVE.get(levels_above, 0)


class Pathfinder(Experience):
    level_cost = 1000
    level_floors = (0, *[level_cost] * 19)

    def __init__(self, *, remastered: bool) -> None:
        self._steps = {name: budget // 4 for name, budget in _BUDGET_FOR_FOUR.items()}
        if remastered:
            self._steps["Low"] = _REMASTERED_LOW_STEP

    def usual_worth(self, foe: Foe, party: Party) -> int:
        return _worth(int(foe.level) - party_level(party))

    def award(self, foes: Sequence[Foe], party: Party) -> int:
        """Everyone gets the whole award, as it would be for a party of four."""
        return self.total(foes, party) * 4 // len(party) if party else 0

    def weigh(self, foes: Sequence[Foe], party: Party) -> Difficulty:
        xp, level = self.total(foes, party), party_level(party)
        budgets = (budget + self._steps[name] * (len(party) - 4) for name, budget in _BUDGET_FOR_FOUR.items())
        # For a party of one, the remaster's Low budget would fall below Trivial.
        floors = [0, *(budget + 1 for budget in accumulate(budgets, max))]
        bands = [Band(*band) for band in zip([*_BUDGET_FOR_FOUR, "Beyond extreme"], floors, strict=True)]
        remarks = []
        if len(set(party)) > 1:
            remarks.append(f"The party counts as level {level}, its average.")
        if any(foe.level > level + _TOP for foe in foes):
            remarks.append("A foe more than four levels above the party is off the table, so its XP is an estimate.")
        if any(foe.level < level - _TOP and foe.xp is None for foe in foes):
            remarks.append("A foe more than four levels below the party is worth nothing.")
        return Difficulty(xp, xp, bands, remarks)


def for_edition(edition: str) -> Experience:
    return Pathfinder(remastered=edition != "legacy")
