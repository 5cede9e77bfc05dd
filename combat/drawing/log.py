"""Log entries with their buttons, and what the screens pick out of them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from campaign.models import Membership
from campaign.play.live.newest import NewestEntries
from campaign.play.live.parts import Part
from campaign.play.live.snapshots import ViewerSnapshot
from campaign.play.log import ON_A_SCREEN, SeenEntry, read_entries
from campaign.play.models import LogEntry
from combat.drawing.offers import as_json
from combat.drawing.parts import Parts, draw
from rules import Viewer
from rules.core.corrections.lines import fixable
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


class Line(NamedTuple):
    drawn: DrawnEntry
    part: Part


class ScreenLog(NamedTuple):
    entries: list[SeenEntry]
    latest: DrawnEntry | None
    """If the viewer can undo it."""
    part: Part


def draw_line(campaign_id: str, entry: SeenEntry, page: str = "") -> Line:
    undo = {"type": "undo", "entry": entry.id} | ({} if entry.is_latest else {"through": True})
    is_gms = entry.can_undo and entry.command is not None
    drawn = DrawnEntry(entry, as_json(undo) if entry.can_undo else "", is_gms and fixable(entry.events) is not None)
    return Line(drawn, draw("log.line", campaign_id=campaign_id, line=drawn, page=page))


def draw_log(campaign_id: str, lines: Sequence[Line], most: int, page: str = "") -> Part:
    before = lines[-1].drawn.entry.revision if len(lines) == most else None
    return draw("log.log", campaign_id=campaign_id, lines=Parts(line.part for line in lines), before=before, page=page)


def log_on_screen(snapshot: ViewerSnapshot) -> ScreenLog:
    """Players who have nothing to undo all read the same, so they share one."""
    log, member, is_gm = snapshot.table.log, snapshot.member, snapshot.viewer.is_gm
    latest = next((entry for entry in log.entries(is_gm) if entry.revision == log.latest), None)
    sent_latest = member and latest and latest.sender_id == member.user_id
    return snapshot.table.once(_screen_log, log, is_gm, member if is_gm or sent_latest else None)


def _screen_log(log: NewestEntries, is_gm: bool, undoer: Membership | None) -> ScreenLog:
    lines = []
    for entry in log.entries(is_gm):
        is_latest = entry.revision == log.latest
        lines.append(log.cached(_line, entry, is_gm, undoer if is_gm or is_latest else None, is_latest))
    latest = next((line.drawn for line in lines if line.drawn.undo and line.drawn.entry.is_latest), None)
    return ScreenLog([line.drawn.entry for line in lines], latest, draw_log(log.campaign_id, lines, ON_A_SCREEN))


def _line(entry: LogEntry, is_gm: bool, undoer: Membership | None, is_latest: bool) -> Line:
    (seen,) = read_entries([entry], Viewer(is_gm), undoer, entry.revision if is_latest else None)
    return draw_line(entry.campaign_id, seen)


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


def concerning(entries: Sequence[SeenEntry], creatures: Collection[str]) -> list[str]:
    """Oldest first: what happened to these creatures, and what was announced to all."""
    events = (event for entry in reversed(entries) if not entry.struck for event in entry.events)
    return [e.text for e in events if e.announce or (e.type != "turn" and e.data.get("creature") in creatures)]
