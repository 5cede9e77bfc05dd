"""The figures of a series of fights. Each margin is half of a 95% interval, and covers only the luck of the dice."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from math import sqrt
from statistics import fmean, median_low
from typing import NamedTuple

from pydantic import Field

from rules.fields import Model
from rules.simulation.fights import Fight, Log
from rules.simulation.series import Batch

Z = 1.96
NO_SOURCE = "Ongoing damage and the like"


class Figure(Model):
    value: float
    margin: float


class Risk(Model):
    name: str
    dropped: Figure
    died: Figure
    hp_left: Figure


class Amount(Model):
    """In an average fight."""

    who: str
    what: str
    figure: Figure


class Report(Model):
    runs: int
    wins: Figure
    draws: Figure
    someone_drops: Figure
    someone_dies: Figure
    rounds: Figure
    hp_left: Figure = Field(description="The whole party's.")
    spread: dict[int, Figure] = Field(description="The chance that a fight ends in each round.")
    characters: dict[str, Risk]
    dealt: list[Amount] = Field(description="Foes of one kind count together. `what` is the side.")
    spent: list[Amount]
    unused: dict[str, list[str]] = Field(description="By creature: cards and house rules' buttons never played.")


class Difference(Model):
    """Between the same fights under two sets of rules."""

    label: str
    subject: str = Field(description="Its name inside a sentence.")
    is_chance: bool
    before: Figure
    after: Figure
    change: Figure

    @property
    def is_noise(self) -> bool:
        return abs(self.change.value) <= self.change.margin


class Findings(Model):
    result: Report
    compared: Report | None = None
    differences: list[Difference] = []


def chance(times: int, runs: int) -> Figure:
    """The margin is the longer arm of Wilson's interval, which is not 0 for what never happened."""
    share, weight = times / runs, Z * Z / runs
    centre = (share + weight / 2) / (1 + weight)
    arm = sqrt(weight * share * (1 - share) + weight * weight / 4) / (1 + weight)
    return Figure(value=share, margin=abs(centre - share) + arm)


def mean(values: Sequence[float]) -> Figure:
    average, count = fmean(values), len(values)
    variance = sum((value - average) ** 2 for value in values) / max(1, count - 1)
    return Figure(value=average, margin=Z * sqrt(variance / count))


class _Headline(NamedTuple):
    label: str
    subject: str
    is_chance: bool
    of: Callable[[Fight], float]


_HEADLINES = {
    "wins": _Headline("The party wins", "the chance to win", True, lambda fight: fight.ending == "won"),
    "someone_drops": _Headline("Someone drops", "the chance that someone drops", True, lambda f: bool(f.dropped)),
    "someone_dies": _Headline("Someone dies", "the chance of a death", True, lambda fight: bool(fight.died)),
    "rounds": _Headline("Rounds", "the number of rounds", False, lambda fight: fight.rounds),
    "hp_left": _Headline("Hit points left", "the party’s hit points left", False, lambda f: sum(f.hp_left.values())),
}


def _report(series: Batch) -> Report:
    fights, runs = series.fights, len(series.fights)
    headlines = {
        name: chance(int(sum(map(of, fights))), runs) if is_chance else mean([of(fight) for fight in fights])
        for name, (_, _, is_chance, of) in _HEADLINES.items()
    }
    unused = defaultdict(list)
    for who, name in sorted(series.seen - series.used):
        unused[who].append(name)
    return Report(
        runs=runs,
        draws=chance(sum(fight.ending == "draw" for fight in fights), runs),
        spread={rounds: chance(times, runs) for rounds, times in sorted(Counter(f.rounds for f in fights).items())},
        characters={each: _risk(series, each) for each in fights[0].hp_left},
        dealt=_dealt(series),
        spent=_spent(series),
        unused=unused,
        **headlines,
    )


def _risk(series: Batch, character: str) -> Risk:
    fights = series.fights
    return Risk(
        name=series.creatures[character][0],
        dropped=chance(sum(character in fight.dropped for fight in fights), len(fights)),
        died=chance(sum(character in fight.died for fight in fights), len(fights)),
        hp_left=mean([fight.hp_left.get(character, 0) for fight in fights]),
    )


def _dealt(series: Batch) -> list[Amount]:
    groups: dict[tuple[str, str], list[str]] = defaultdict(list)
    for source in sorted({*series.creatures, *(each for fight in series.fights for each in fight.dealt)}):
        groups[series.creatures.get(source, (NO_SOURCE, ""))].append(source)
    amounts = [
        Amount(who=name, what=side, figure=mean([sum(fight.dealt[each] for each in ids) for fight in series.fights]))
        for (name, side), ids in groups.items()
    ]
    return sorted(amounts, key=lambda each: -each.figure.value)


def _spent(series: Batch) -> list[Amount]:
    return [
        Amount(
            who=series.creatures[character][0],
            what=series.resources.get(resource) or resource.removeprefix("power:"),
            figure=mean([fight.spent[character, resource] for fight in series.fights]),
        )
        for character, resource in sorted({each for fight in series.fights for each in fight.spent})
        if character in series.creatures and (resource in series.resources or resource.startswith("power:"))
    ]


def findings(series: Sequence[Batch]) -> Findings | None:
    if not series[0].fights:
        return None
    own, *others = [_report(each) for each in series]
    if not others:
        return Findings(result=own)
    pairs = list(zip(series[0].fights, series[1].fights, strict=True))
    differences = [
        Difference(
            label=label,
            subject=subject,
            is_chance=is_chance,
            before=getattr(own, name),
            after=getattr(others[0], name),
            change=mean([of(after) - of(before) for before, after in pairs]),
        )
        for name, (label, subject, is_chance, of) in _HEADLINES.items()
    ]
    return Findings(result=own, compared=others[0], differences=differences)


def telling_logs(series: Batch) -> dict[str, Log]:
    """The typical fight has the commonest ending and, of those, the middle length and the middle number of falls."""
    if not (fights := series.fights):
        return {}
    ending = Counter(fight.ending for fight in fights).most_common(1)[0][0]
    course = median_low(fight.course for fight in fights if fight.ending == ending)
    logged = [fight for fight in fights if fight.run in series.logs]
    typical = next(fight for fight in logged if fight.course == course)
    return {"typical": series.logs[typical.run], "worst": series.logs[max(logged, key=lambda f: f.badness).run]}
