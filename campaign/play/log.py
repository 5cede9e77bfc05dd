"""The log, as one viewer may read it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from campaign.models import Campaign, Membership
from campaign.play.models import EntryStatus, Kind, LogEntries, LogEntry
from campaign.play.undo import objection_to_undoing
from rules import GM, Viewer
from rules.events import SeenEvent

RECENT = 30
ON_A_SCREEN = 15


@dataclass(frozen=True)
class SeenEntry:
    id: str
    revision: int
    kind: str
    standing: str
    at: datetime
    session: int | None
    sender: str
    events: list[SeenEvent]
    command: dict[str, Any] | None
    """For the GM only, as are `dice`. Players find their rolls in the events' numbers."""
    dice: list[list[int]] | None
    is_latest: bool
    """It is the command that a plain `undo` would take back."""
    can_undo: bool
    """Unless it `is_latest`, undoing it needs `through`."""

    @property
    def struck(self) -> bool:
        return self.standing != EntryStatus.COUNTS

    @property
    def text(self) -> str:
        return " ".join(event.text for event in self.events)


def entries_for(campaign: Campaign | str, viewer: Viewer) -> LogEntries:
    """Newest first. Pass a page of them to `read_entries`."""
    entries = LogEntry.objects.filter(campaign=campaign).seen_by(viewer)
    return entries.defer("reverse_patch", "receipt").order_by("-revision")


def latest_revision(campaign: Campaign) -> int | None:
    """The revision of the last command that still counts."""
    return entries_for(campaign.pk, GM).counting().values_list("revision", flat=True).first()


def read_entries(
    entries: Iterable[LogEntry], viewer: Viewer, member: Membership | None, latest: int | None
) -> list[SeenEntry]:
    return [_read(entry, viewer, member, entry.revision == latest) for entry in entries]


def recent_log(
    campaign: Campaign,
    viewer: Viewer,
    member: Membership | None = None,
    *,
    limit: int = RECENT,
    before: int | None = None,
) -> list[SeenEntry]:
    """Newest first. `before` is a revision, for older pages. Without a `member`, nothing can be undone."""
    entries = entries_for(campaign, viewer)
    if before is not None:
        entries = entries.filter(revision__lt=before)
    return read_entries(entries[:limit], viewer, member, latest_revision(campaign))


def _read(entry: LogEntry, viewer: Viewer, member: Membership | None, is_latest: bool) -> SeenEntry:
    counts = entry.kind == Kind.COMMAND and entry.standing == EntryStatus.COUNTS
    within_reach = counts and (is_latest or viewer.is_gm)
    return SeenEntry(
        id=entry.entry_id,
        revision=entry.revision,
        kind=entry.kind,
        standing=entry.standing,
        at=entry.at,
        session=entry.session,
        sender=entry.sender_name,
        events=viewer.reads(entry.parsed_events),
        command=entry.command if viewer.is_gm else None,
        dice=entry.dice if viewer.is_gm else None,
        is_latest=is_latest,
        can_undo=within_reach and member is not None and objection_to_undoing(entry, member) is None,
    )
