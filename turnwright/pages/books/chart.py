"""The geometry of a step chart of balances. Each period gets the same width, however much happened in it."""

from dataclasses import dataclass
from math import ceil, floor, log10

from turnwright.pages.books.periods import Period

MAX_STEPS = 600
MAX_LABELS = 6
STYLES = 6


@dataclass(frozen=True)
class Series:
    name: str
    path: str
    style: int


@dataclass(frozen=True)
class Tick:
    at: str
    label: str


@dataclass(frozen=True)
class Chart:
    series: list[Series]
    levels: list[Tick]
    periods: list[Tick]
    dividers: list[str]


def chart_of(periods: list[Period], names: dict[str, str]) -> Chart:
    points = _points(periods)
    balances = [balance for line in points.values() for _, balance in line]
    levels = _round_levels(min(0, *balances), max(1, *balances))

    def height(balance: int) -> str:
        return f"{100 - 100 * (balance - levels[0]) / (levels[-1] - levels[0]):.2f}"

    series = []
    for place, holder in enumerate(holder for holder in names if holder in points):
        (start, opening), *steps = points[holder]
        path = f"M{start:.2f} {height(opening)}" + "".join(f"H{x:.2f}V{height(y)}" for x, y in steps) + "H100"
        series.append(Series(names[holder], path, place % STYLES))
    width = 100 / len(periods)
    sessions = [(place, period) for place, period in enumerate(periods) if period.in_session]
    labelled = sessions[:: ceil(len(sessions) / MAX_LABELS) or 1]
    return Chart(
        series=series,
        levels=[Tick(height(level), f"{level:,}") for level in levels],
        periods=[Tick(f"{(place + 0.5) * width:.2f}", str(period.number)) for place, period in labelled],
        dividers=[f"{place * width:.2f}" for place in range(1, len(periods))] if len(periods) <= 40 else [],
    )


def _points(periods: list[Period]) -> dict[str, list[tuple[float, int]]]:
    """Every change, or in a long ledger only where each period ended. Positions are in percent of the width."""
    every_change = sum(len(period.movements) for period in periods) <= MAX_STEPS
    width = 100 / len(periods)
    points: dict[str, list[tuple[float, int]]] = {}
    for place, period in enumerate(periods):
        moments = {revision: n for n, revision in enumerate(dict.fromkeys(m.revision for m in period.movements), 1)}
        for holder, account in period.accounts.items():
            line = points.setdefault(holder, [(place * width, account.start)])
            if not every_change:
                line.append(((place + 0.5) * width, account.end))
        for movement in period.movements if every_change else ():
            x = (place + moments[movement.revision] / (len(moments) + 1)) * width
            points[movement.holder].append((x, movement.balance))
    return points


def _round_levels(low: int, high: int) -> list[int]:
    magnitude = 10 ** max(0, floor(log10((high - low) / 5)))
    step = next(size * magnitude for size in (1, 2, 5, 10) if size * magnitude * 5 >= high - low)
    return list(range(floor(low / step) * step, ceil(high / step) * step + 1, step))
