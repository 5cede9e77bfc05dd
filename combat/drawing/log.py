"""Log entries with their buttons, and what the screens pick out of them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from campaign.models import Membership
from campaign.play.live.sights import Reading, Sight
from campaign.play.log import SeenEntry, latest_revision, newest_entries, read_entries
from combat.drawing.offers import as_json
from rules import Viewer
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

    @property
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


def log_on_screen(sight: Sight) -> list[DrawnEntry]:
    """Players who have nothing to undo all read the same, so they share one list."""
    reading, member, is_gm = sight.reading, sight.member, sight.viewer.is_gm
    entries, latest = reading.once(newest_entries, sight.campaign, is_gm), reading.once(latest_revision, sight.campaign)
    sent_latest = member and any(each.revision == latest and each.sender_id == member.user_id for each in entries)
    return reading.once(_log_for, reading, is_gm, member if is_gm or sent_latest else None)


def _log_for(reading: Reading, is_gm: bool, undoer: Membership | None) -> list[DrawnEntry]:
    entries = reading.once(newest_entries, reading.campaign, is_gm)
    so_far = [entry for entry in entries if entry.revision <= reading.table.revision]
    return draw_log(read_entries(so_far, Viewer(is_gm), undoer, reading.once(latest_revision, reading.campaign)))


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
