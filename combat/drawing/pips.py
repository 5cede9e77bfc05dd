"""A resource as pips that can be tapped: a full one spends, an empty one gives back."""

from collections.abc import Iterable
from dataclasses import dataclass

from combat.drawing.offers import as_json
from rules.view.picture import Pips

MOST_PIPS = 8
DISTANCE_STEP = 5


@dataclass(frozen=True)
class Gauge:
    pips: Pips
    full: range
    empty: range
    as_pips: bool
    less: str
    more: str
    """The commands that correct it. Both are empty if it cannot be corrected."""


def gauges(creature_id: str, resources: Iterable[Pips], *, are_actions: bool = False) -> list[Gauge]:
    return [_gauge(creature_id, pips, DISTANCE_STEP if are_actions and not pips.as_pips else 1) for pips in resources]


def _gauge(creature_id: str, pips: Pips, step: int) -> Gauge:
    def correction(change: int) -> str:
        command = {"type": "adjust", "target": creature_id, "resource": pips.id, "change": change}
        return as_json(command) if pips.adjustable else ""

    most = pips.value if pips.maximum is None else pips.maximum
    as_pips = pips.as_pips and pips.value >= 0 and most <= MOST_PIPS
    return Gauge(pips, range(pips.value), range(most - pips.value), as_pips, correction(-step), correction(step))
