"""4e's XP: an encounter has a level, and its difficulty is how far that lies from the party's."""

from collections.abc import Sequence

from rules.core.party.experience import Band, Difficulty, Experience, Foe, Party

# fmt: off
_STANDARD_MONSTER = (
    100, 125, 150, 175, 200, 250, 300, 350, 400, 500,
    600, 700, 800, 1000, 1200, 1400, 1600, 2000, 2400, 2800,
    3200, 4150, 5100, 6050, 7000, 9000, 11000, 13000, 15000, 19000,
    23000, 27000, 31000, 39000, 47000, 55000, 63000, 79000, 95000, 111000,
)
_LEVEL_FLOORS = (
    0, 1000, 2250, 3750, 5500, 7500, 10000, 13000, 16500, 20500,
    26000, 32000, 39000, 47000, 57000, 69000, 83000, 99000, 119000, 143000,
    175000, 210000, 255000, 310000, 375000, 450000, 550000, 675000, 825000, 1000000,
)
# fmt: on
_QUARTERS = {"minion": 1, "standard": 4, "elite": 8, "solo": 20}
_LEVELS_ABOVE_THE_PARTY = {"Easy": -2, "Standard": 0, "Hard": 2, "Extreme": 5}


def standard_xp(level: int) -> int:
    """Past its ends the table goes on as it ran: down by 25 a level, and doubling every four."""
    if level < 1:
        return max(75 + 25 * level, 25)
    return _STANDARD_MONSTER[level - 1] if level <= len(_STANDARD_MONSTER) else 2 * standard_xp(level - 4)


class FourthEdition(Experience):
    level_floors = _LEVEL_FLOORS

    def usual_worth(self, foe: Foe, party: Party) -> int:
        return (standard_xp(int(foe.level)) * _QUARTERS[foe.rank] + 2) // 4

    def weigh(self, foes: Sequence[Foe], party: Party) -> Difficulty:
        xp = self.total(foes, party)
        bands = [
            Band(label, sum(standard_xp(level + above) for level in party))
            for label, above in _LEVELS_ABOVE_THE_PARTY.items()
        ]
        encounter_level = 0
        while standard_xp(encounter_level + 1) * len(party) <= xp:
            encounter_level += 1
        remarks = [f"A level {encounter_level} encounter for a party of {len(party)}."] if encounter_level else []
        return Difficulty(xp, xp, [Band("Trivial", 0), *bands], remarks)


def for_edition(edition: str) -> Experience:
    return FourthEdition()
