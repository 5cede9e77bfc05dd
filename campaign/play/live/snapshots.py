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
from rules import GM, ONLOOKER, Rulebook, Scene, Viewer
from rules.view.cache import AnswerCache
from rules.view.picture import TablePicture

T = TypeVar("T")


@dataclass
class Memory:
    """What each snapshot of a table in play leaves for the next one to reuse."""

    rulebook: Rulebook | None = None
    cache: AnswerCache = field(default_factory=AnswerCache)
    log: NewestEntries | None = None


class TableSnapshot:
    """A table at one revision, for all its viewers. It is not for sharing between threads, and nor is its memory."""

    def __init__(self, campaign: Campaign, row: TableRow, memory: Memory | None = None) -> None:
        self.campaign, self.row, self._memory = campaign, row, memory
        self._done: dict[Hashable, Any] = {}

    @cached_property
    def rulebook_rows(self) -> RulebookRows:
        return rulebook_rows_of(self.campaign.pk)

    @cached_property
    def scene(self) -> Scene:
        rulebook, memory = load_rulebook(self.campaign, self.row.document, self.rulebook_rows), self._memory
        if memory and memory.rulebook is not rulebook:
            memory.rulebook, memory.cache = rulebook, AnswerCache()
        return Scene(self.row.document, rulebook, memory.cache if memory else None)

    @cached_property
    def log(self) -> NewestEntries:
        memory = self._memory or Memory()
        memory.log = NewestEntries(self.campaign, self.row.revision, memory.log)
        return memory.log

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
    """A table at one revision, as one viewer sees it. The shared display has no member."""

    table: TableSnapshot
    member: Membership | None

    @property
    def campaign(self) -> Campaign:
        return self.table.campaign

    @property
    def revision(self) -> int:
        return self.table.row.revision

    @property
    def scene(self) -> Scene:
        return self.table.scene

    @cached_property
    def viewer(self) -> Viewer:
        if self.member is None:
            return ONLOOKER
        if self.member.is_gm:
            return GM
        played = self.table.rulebook_rows.seats
        return Viewer(characters=frozenset(character for player, character in played if player == self.member.pk))

    @property
    def picture(self) -> TablePicture:
        return self.table.once(self.scene.picture, self.viewer)

    @property
    def outline(self) -> TablePicture:
        return self.table.once(self.scene.outline, self.viewer)
