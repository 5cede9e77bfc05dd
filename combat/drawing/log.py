"""Log entries with their buttons, and what the screens pick out of them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from campaign.play.log import SeenEntry
from combat.drawing.offers import as_json
from rules.core.amending import fixable
from rules.events import SeenEvent
from rules.numbers import Explained

MOST_REACTING = 12


@dataclass(frozen=True)
class DrawnEntry:
    entry: SeenEntry
    undo: str
    can_fix: bool

    @property
    def summary(self) -> str:
        return next((event.text for event in self.entry.events if event.type not in ("overruled", "rolled")), "")

    @property
    def can_react(self) -> bool:
        return self.entry.is_latest and self.entry.command is not None and bool(struck_or_rolling(self.entry))

    @property
    def undo_label(self) -> str:
        return f"Undo{'' if self.entry.is_latest else ' this and all that came after it'}: {self.summary}"

    @cached_property
    def numbers(self) -> list[Explained]:
        return [number for event in self.entry.events for number in event.numbers]


def draw_log(entries: Sequence[SeenEntry]) -> list[DrawnEntry]:
    drawn = []
    for entry in entries:
        undo = {"type": "undo", "entry": entry.id} | ({} if entry.is_latest else {"through": True})
        is_gms = entry.can_undo and entry.command is not None
        can_fix = is_gms and fixable(entry.events) is not None
        drawn.append(DrawnEntry(entry, as_json(undo) if entry.can_undo else "", can_fix))
    return drawn


def struck_or_rolling(entry: SeenEntry) -> list[str]:
    """Who may have a reaction to it. The rules decide who has."""
    if any(event.type == "turn" for event in entry.events):
        return []
    events = [event for event in entry.events if event.numbers or event.type in ("attacked", "damaged")]
    concerned = (event.data.get(role) for role in ("creature", "actor") for event in events)
    return list(dict.fromkeys(filter(None, concerned)))[:MOST_REACTING]


def announcement(entries: Sequence[SeenEntry]) -> tuple[int, list[str]]:
    """The revision and words of the latest moment that every screen should show."""
    for entry in entries:
        if not entry.struck and (texts := [event.text for event in entry.events if event.announce]):
            return entry.revision, texts
    return 0, []


def last_roll(entries: Sequence[SeenEntry]) -> SeenEvent | None:
    for entry in entries:
        for event in entry.events if not entry.struck else ():
            if event.numbers and event.type != "damaged":
                return event
    return None


def concerning(entries: Sequence[SeenEntry], creatures: Collection[str]) -> list[str]:
    """Oldest first: what happened to these creatures, and what was announced to all."""
    events = (event for entry in reversed(entries) if not entry.struck for event in entry.events)
    return [e.text for e in events if e.announce or (e.type != "turn" and e.data.get("creature") in creatures)]
