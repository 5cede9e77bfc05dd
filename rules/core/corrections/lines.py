"""What a log entry did to each creature, and what it should have done."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal

from pydantic import ConfigDict

from rules.engine.past import Record
from rules.events import Event, SeenEvent
from rules.fields import Model

Kind = Literal["damaged", "healed", "effect_added"]
KINDS: tuple[Kind, ...] = ("damaged", "healed", "effect_added")
HEALS_BY_ITSELF = {"rested", "death_save"}
"""What these events' entries heal is the game's own sum, and nobody's typing."""


class Line(Model):
    """One event of an entry, as it stands after any fixes."""

    # Fixes that were stored by version 1 have more fields.
    model_config = ConfigDict(extra="ignore")

    kind: Kind
    creature: str
    asked: int = 0
    """Before resistance, and before the maximum stops healing."""
    cancelled: bool = False
    share: float = 1
    """How much of the roll it took: by its save, by a miss, or as the GM typed it."""
    effect: str = ""

    @property
    def amount(self) -> int:
        return 0 if self.cancelled else self.asked


def facts(event: Event) -> dict[str, Any]:
    return event.data | event.secrets


def fixable(events: Iterable[Event | SeenEvent]) -> Kind | None:
    """What a log entry's Fix would correct, if anything."""
    types = {event.type for event in events}
    if types & HEALS_BY_ITSELF:
        types.discard("healed")
    return None if "amended" in types else next((kind for kind in KINDS if kind in types), None)


def as_played(record: Record) -> list[Line]:
    kind, shares = fixable(record.events), record.command.get("shares", {})
    return [
        Line(
            kind=event.type,
            creature=data["creature"],
            asked=data.get("rolled", 0),
            share=data.get("share") or {"half": 0.5, "none": 0}.get(shares.get(data["creature"]), 1),
            effect=data.get("effect", ""),
        )
        for event in record.events
        if event.type == kind and (data := facts(event))
    ]


def headline(record: Record) -> Event | None:
    """A fix's own event. Its secrets say which entry it fixed, and what that entry's lines now are."""
    return next((event for event in record.events if event.type == "amended"), None)


def as_fixed(fix: Event) -> list[Line]:
    return [Line(**each) for each in fix.secrets.get("standing", [])]


def taken_back(stored: Iterable[dict[str, Any]]) -> Iterator[tuple[int, int]]:
    """Entry and place of each event, such as a fall, that the fixes among these stored events took back."""
    return ((int(entry), place) for event in stored for entry, place in event.get("secrets", {}).get("withdrawn", ()))


def share_out(lines: list[Line], total: int) -> None:
    """Makes one creature's lines come to that in all. Each keeps what it can, and the last takes the rest."""
    for line in lines:
        amount = total if line is lines[-1] else min(total, line.asked)
        line.asked, line.cancelled, total = amount or line.asked, not amount, total - amount
