"""A simulation's figures, laid out as bars with their margins."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from rules.simulation.plan import MAX_ROUNDS
from rules.simulation.report import Amount, Figure, Report
from rules.simulation.verdicts import margin_in_words, value_in_words

SELDOM = 0.05
"""What is spent less often than this in a fight is left out."""
SEVERAL = 3


@dataclass(frozen=True)
class Bar:
    figure: Figure
    full: float = 1
    """The value of a full bar."""
    is_chance: bool = True

    @property
    def text(self) -> str:
        return value_in_words(self.figure, self.is_chance)

    @property
    def margin(self) -> str:
        return margin_in_words(self.figure, self.is_chance)

    @property
    def width(self) -> str:
        return self._place(self.figure.value)

    @property
    def low(self) -> str:
        return self._place(self.figure.value - self.figure.margin)

    @property
    def high(self) -> str:
        return self._place(self.figure.value + self.figure.margin)

    def _place(self, value: float) -> str:
        return f"{min(max(value / (self.full or 1), 0), 1):.1%}"


@dataclass(frozen=True)
class Chart:
    caption: str
    headings: list[str]
    rows: list[tuple[str, list[Bar]]]


def headlines(report: Report) -> list[tuple[str, Bar]]:
    found = [
        ("The party wins", Bar(report.wins)),
        ("Someone drops", Bar(report.someone_drops)),
        ("Someone dies", Bar(report.someone_dies)),
        ("Rounds", Bar(report.rounds, is_chance=False)),
    ]
    return found + ([(f"A draw after {MAX_ROUNDS} rounds", Bar(report.draws))] if report.draws.value else [])


def risks(report: Report) -> Chart:
    most = max(each.hp_left.value + each.hp_left.margin for each in report.characters.values())
    rows = [
        (each.name, [Bar(each.dropped), Bar(each.died), Bar(each.hp_left, most, is_chance=False)])
        for each in sorted(report.characters.values(), key=lambda each: (-each.dropped.value, each.name))
    ]
    return Chart("Each character’s risk", ["Character", "Drops", "Dies", "Hit points left"], rows)


def rounds(report: Report) -> Chart:
    most = max(each.value + each.margin for each in report.spread.values())
    rows = [(f"Round {number}", [Bar(figure, most)]) for number, figure in sorted(report.spread.items())]
    return Chart("When it ends", ["Round", "Of the fights"], rows)


def _amounts(caption: str, headings: list[str], amounts: Iterable[tuple[str, Amount]], most: float) -> Chart:
    return Chart(caption, headings, [(label, [Bar(each.figure, most, is_chance=False)]) for label, each in amounts])


def dealt(report: Report) -> Chart:
    most = max(each.figure.value + each.figure.margin for each in report.dealt)
    labelled = ((f"{each.who} (foe)" if each.what == "foe" else each.who, each) for each in report.dealt)
    return _amounts("Who deals the damage", ["Creature", "In a fight"], labelled, most)


def spent(report: Report) -> list[Chart]:
    often = sorted((each for each in report.spent if each.figure.value >= SELDOM), key=lambda each: each.who)
    most = max((each.figure.value + each.figure.margin for each in often), default=1)
    return [
        _amounts(who, ["Spends", "In a fight"], ((each.what, each) for each in own), most)
        for who, own in groupby(often, lambda each: each.who)
    ]


def unused(report: Report) -> list[tuple[str, list[str]]]:
    """By creature. What several share, as they do a house rule's buttons, is said once, at the end."""
    holders = Counter(name for names in report.unused.values() for name in names)
    shared = sorted(name for name, count in holders.items() if count >= SEVERAL)
    own = [(who, [name for name in names if name not in shared]) for who, names in sorted(report.unused.items())]
    return [(who, names) for who, names in (*own, ("Three or more of them", shared)) if names]
