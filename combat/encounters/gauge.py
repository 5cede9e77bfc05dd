"""How hard a prepared encounter is for those who are at the table now."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaign.models import Campaign
from campaign.play.reading import load_rulebook, table_of
from combat.encounters.models import WAVES, Group
from rules import Sheet
from rules.core.party.experience import Band, Difficulty, Experience, experience_of
from rules.game import Game


@dataclass(frozen=True)
class Step:
    band: Band
    filled: int
    """In percent."""


@dataclass(frozen=True)
class Gauge:
    difficulty: Difficulty
    each: int
    steps: list[Step]
    waves: list[tuple[str, Difficulty]]
    """Each on its own, if there are several."""


@dataclass(frozen=True)
class Present:
    levels: list[int]
    fighting: bool
    experience: Experience

    def gauge(self, groups: Iterable[Group]) -> Gauge | None:
        """None without a party to measure against."""
        if not self.levels:
            return None
        waves: dict[int, list[Sheet]] = {}
        for group in groups:
            waves.setdefault(group.wave, []).extend([group.read_sheet()] * group.count)
        foes = [foe for wave in waves.values() for foe in wave]
        whole = self.experience.difficulty(foes, self.levels)
        apart = [(WAVES[wave], self.experience.difficulty(waves[wave], self.levels)) for wave in sorted(waves)]
        return Gauge(whole, self.experience.award(foes, self.levels), _steps(whole), apart if len(apart) > 1 else [])


def who_is_present(campaign: Campaign) -> Present:
    document = table_of(campaign).document
    game = Game(document, load_rulebook(campaign, document))
    levels = sorted(max(int(character.sheet.level), 1) for character in game.party)
    return Present(levels, game.table.encounter is not None, experience_of(campaign.system, campaign.edition))


def _steps(difficulty: Difficulty) -> list[Step]:
    # The last band has no end, so its bar fills at twice its start.
    ends = [*(band.least for band in difficulty.bands[1:]), 2 * difficulty.bands[-1].least]
    return [
        Step(band, min(max(100 * (difficulty.counted - band.least) // max(end - band.least, 1), 0), 100))
        for band, end in zip(difficulty.bands, ends, strict=True)
    ]
