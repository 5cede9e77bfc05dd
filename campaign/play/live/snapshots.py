"""What screens are drawn from."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar, cast

from campaign.models import Campaign, Membership
from campaign.play.live.newest import NewestEntries
from campaign.play.models import TableRow
from campaign.play.reading import load_rulebook
from campaign.play.rulebook_rows import RulebookRows, rulebook_rows_of
from rules import GM, ONLOOKER, Dice, Rulebook, RulesError, Scene, Viewer, apply
from rules.view.cache import AnswerCache
from rules.view.picture import Picture

T = TypeVar("T")


@dataclass
class Memory:
    """What each reading of a table in play leaves for the next."""

    rulebook: Rulebook | None = None
    cache: AnswerCache = field(default_factory=AnswerCache)
    log: NewestEntries | None = None
    rehearse: Callable[[], None] | None = None
    """Does ahead of time what the next turn is likely to need."""


class TableSnapshot:
    """A table at one revision, for all its viewers. It is not for sharing between threads, and nor is its memory."""

    def __init__(self, campaign: Campaign, table: TableRow, memory: Memory | None = None) -> None:
        self.campaign, self.table, self._memory = campaign, table, memory
        self._done: dict[Hashable, Any] = {}

    @cached_property
    def rulebook_rows(self) -> RulebookRows:
        return rulebook_rows_of(self.campaign.pk)

    @cached_property
    def scene(self) -> Scene:
        rulebook, memory = load_rulebook(self.campaign, self.table.document, self.rulebook_rows), self._memory
        if memory and memory.rulebook is not rulebook:
            memory.rulebook, memory.cache = rulebook, AnswerCache()
        return Scene(self.table.document, rulebook, memory.cache if memory else None)

    @cached_property
    def log(self) -> NewestEntries:
        memory = self._memory or Memory()
        memory.log = NewestEntries(self.campaign, self.table.revision, memory.log)
        return memory.log

    def a_turn_later(self) -> "TableSnapshot | None":
        """A guess, with dice of its own, that nobody may be shown. None if there is nothing to learn from one."""
        if not (self._memory and self._memory.rulebook):
            return None
        try:
            outcome = apply(self.table.document, self._memory.rulebook, {"type": "next_turn"}, Dice())
        except RulesError:
            return None
        later = TableSnapshot(self.campaign, TableRow(campaign=self.campaign, document=outcome.table), self._memory)
        later.log = self.log
        return later

    def once(self, work: Callable[..., T], *arguments: Hashable) -> T:
        """`work(*arguments)`, done for the first viewer who needs it."""
        key = (work, *arguments)
        if key not in self._done:
            self._done[key] = work(*arguments)
        return cast(T, self._done[key])

    def close(self) -> None:
        """Frees the work at once. Much of it refers back to this, so it would wait for the garbage collector."""
        self._done.clear()
        vars(self).pop("scene", None)
        vars(self).pop("rulebook_rows", None)


@dataclass(frozen=True)
class ViewerSnapshot:
    """One viewer's. The shared display has no member."""

    reading: TableSnapshot
    member: Membership | None

    @property
    def campaign(self) -> Campaign:
        return self.reading.campaign

    @property
    def revision(self) -> int:
        return self.reading.table.revision

    @property
    def scene(self) -> Scene:
        return self.reading.scene

    @cached_property
    def viewer(self) -> Viewer:
        if self.member is None:
            return ONLOOKER
        if self.member.is_gm:
            return GM
        played = self.reading.rulebook_rows.seats
        return Viewer(characters=frozenset(character for player, character in played if player == self.member.pk))

    @property
    def picture(self) -> Picture:
        return self.reading.once(self.scene.picture, self.viewer)

    @property
    def outline(self) -> Picture:
        return self.reading.once(self.scene.outline, self.viewer)
