"""Where a character stands, as the party page and the printed page show it."""

from dataclasses import dataclass

from rules import Rulebook, Sheet
from rules.core.party.experience import experience_of
from rules.view.picture import Numbers, Pips, SeenCreature, TablePicture

MAX_PIPS = 5


@dataclass(frozen=True)
class Gauge:
    label: str
    resource: str
    text: str
    pips: list[bool]


@dataclass(frozen=True)
class CharacterStatus:
    creature: SeenCreature
    numbers: Numbers
    sheet: Sheet
    level_began_at: int
    next_level_at: int | None

    @property
    def xp(self) -> int:
        return next(each.value for each in self.numbers.resources if each.id == "xp")

    @property
    def xp_text(self) -> str:
        return f"{self.xp:,}" if self.next_level_at is None else f"{self.xp:,} of {self.next_level_at:,}"

    @property
    def lacks_earlier_xp(self) -> bool:
        """Unless a file brought some, XP is counted from 0, even for a character who joins at a higher level."""
        return self.xp < self.level_began_at

    @property
    def has_earned_a_level(self) -> bool:
        return self.next_level_at is not None and self.xp >= self.next_level_at

    @property
    def gauges(self) -> list[Gauge]:
        return [_gauge(each) for each in self.numbers.resources if not each.quiet and each.id != "xp"]

    @property
    def spent_powers(self) -> list[str]:
        left = self.numbers.powers
        return [
            f"{power.name} ({left[power.name]} of {power.uses} left)" if left[power.name] else power.name
            for power in self.sheet.powers
            if left.get(power.name, power.uses) < power.uses
        ]


def statuses(picture: TablePicture, rulebook: Rulebook) -> list[CharacterStatus]:
    experience = experience_of(rulebook.system.id, rulebook.edition)
    return [
        CharacterStatus(
            creature,
            creature.numbers,
            sheet,
            experience.began_at(int(sheet.level)),
            experience.next_level_at(int(sheet.level)),
        )
        for key, sheet in rulebook.characters.items()
        if (creature := picture.creatures.get(key)) and creature.numbers
    ]


def _gauge(count: Pips) -> Gauge:
    most = count.maximum or count.value
    pips = [place < count.value for place in range(most)] if count.as_pips and most <= MAX_PIPS else []
    return Gauge(count.label, count.id, f"{count.text} of {count.maximum}" if count.maximum else count.text, pips)
