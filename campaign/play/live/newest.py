"""The end of a table's log, as its screens show it. While commands only add to it, only the new ones are read."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

from campaign.models import Campaign
from campaign.play.log import ON_A_SCREEN, entries_for, latest_revision
from campaign.play.models import Audience, EntryStatus, Kind, LogEntry
from rules import GM, ONLOOKER

T = TypeVar("T")


class NewestEntries:
    def __init__(self, campaign: Campaign, revision: int, earlier: "NewestEntries | None" = None) -> None:
        self.campaign_id, self._revision = campaign.pk, revision
        self._entries: dict[bool, list[LogEntry]] = {}
        self._cached: dict[Hashable, Any] = {}
        self._inherited: dict[Hashable, Any] = {}
        self.latest: int | None = None
        """The revision of the last command that still counts."""
        if not (earlier and self._follow(earlier)):
            self.latest = latest_revision(campaign)

    def entries(self, for_the_gm: bool) -> list[LogEntry]:
        """Newest first."""
        if for_the_gm not in self._entries:
            newest = entries_for(self.campaign_id, GM if for_the_gm else ONLOOKER)[:ON_A_SCREEN]
            self._entries[for_the_gm] = self._so_far(list(newest))
        return self._entries[for_the_gm]

    def cached(self, work: Callable[..., T], *arguments: Hashable) -> T:
        """`work(*arguments)`, done again only after an older entry may have changed, as by an undo."""
        key = (work, *arguments)
        if key not in self._cached:
            self._cached[key] = self._inherited.pop(key) if key in self._inherited else work(*arguments)
        return cast(T, self._cached[key])

    def _follow(self, earlier: "NewestEntries") -> bool:
        found = list(entries_for(self.campaign_id, GM).filter(revision__gt=earlier._revision)[:ON_A_SCREEN])
        new = self._so_far(found)
        if not new or len(new) != self._revision - earlier._revision or not all(map(_only_adds, found)):
            return False
        for for_the_gm, old in earlier._entries.items():
            seen = [entry for entry in new if for_the_gm or entry.audience == Audience.EVERYONE]
            self._entries[for_the_gm] = (seen + old)[:ON_A_SCREEN]
        self.latest, self._inherited = self._revision, dict(earlier._cached)
        return True

    def _so_far(self, entries: list[LogEntry]) -> list[LogEntry]:
        return [entry for entry in entries if entry.revision <= self._revision]


def _only_adds(entry: LogEntry) -> bool:
    return entry.kind == Kind.COMMAND and entry.standing == EntryStatus.COUNTS and entry.replaces is None
