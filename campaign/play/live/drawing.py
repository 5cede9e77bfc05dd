"""Reads a table once and draws it for each of its watchers."""

import logging
from collections.abc import Callable, Collection, Iterator
from functools import partial
from itertools import chain
from typing import Any, TypeVar

from django.db import Error as DatabaseTrouble

from campaign.models import Campaign, Membership
from campaign.play.live.admission import admitted
from campaign.play.live.parts import Part
from campaign.play.live.snapshots import Memory, TableSnapshot, ViewerSnapshot
from campaign.play.live.watchers import Aside, Drawing, Frame, Screen, Watcher
from campaign.play.reading import find_table, table_of

T = TypeVar("T")
logger = logging.getLogger(__name__)

Frames = Iterator[tuple[list[Watcher], Frame | Aside | None]]
"""Each as soon as it is drawn, with those who get it. Those who get None must be closed."""


def snapshot_for(campaign: Campaign, member: Membership | None) -> ViewerSnapshot:
    """For a page's first paint, or a reply to a single request."""
    return ViewerSnapshot(TableSnapshot(campaign, table_of(campaign)), member)


class Push:
    """Its boards are drawn first, and then its asides."""

    def __init__(self, campaign_id: str, watchers: Collection[Watcher], memory: Memory | None = None) -> None:
        self._campaign_id, self._watchers, self._memory = campaign_id, watchers, memory
        self._reading: TableSnapshot | None = None
        self._audiences: dict[tuple[Screen, Membership | None], list[Watcher]] = {}
        self._asides: list[tuple[list[Watcher], Callable[[], Part]]] = []

    @property
    def has_asides(self) -> bool:
        return bool(self._asides)

    def boards(self) -> Frames:
        if not (table := find_table(self._campaign_id)):
            yield list(self._watchers), None
            return
        self._reading = TableSnapshot(table.campaign, table, self._memory)
        # Asked after the table is read, so that no play that came after someone lost access can reach them.
        members = admitted(self._watchers)
        yield [watcher for watcher in self._watchers if watcher not in members], None

        for watcher, member in sorted(members.items(), key=lambda pair: _shares_no_work(pair[1])):
            self._audiences.setdefault((watcher.screen, member), []).append(watcher)
        for (screen, member), audience in self._audiences.items():
            if member:
                member.campaign = table.campaign
            drawing = _unless_broken(_draw, screen, ViewerSnapshot(self._reading, member))
            yield audience, Frame(table.revision, drawing.content) if drawing else None
            if drawing and drawing.aside:
                self._asides.append((audience, drawing.aside))

    def asides(self) -> Frames:
        while self._asides:
            audience, draw_aside = self._asides.pop(0)
            aside = _unless_broken(draw_aside)
            yield audience, Aside(aside) if aside else None
        if self._reading:
            self._reading.close()
            if self._memory:
                self._memory.rehearse = partial(_unless_broken, _rehearse, self._reading, list(self._audiences))


def frames(campaign_id: str, watchers: Collection[Watcher], memory: Memory | None = None) -> Frames:
    """A whole push, without a pause."""
    push = Push(campaign_id, watchers, memory)
    return chain(push.boards(), push.asides())


def _rehearse(reading: TableSnapshot, screens: list[tuple[Screen, Membership | None]]) -> None:
    """Passing the turn changes the most, and is easy to foresee. What is worked out for it waits in the memory."""
    if later := reading.a_turn_later():
        for screen, member in screens:
            if aside := _draw(screen, ViewerSnapshot(later, member)).aside:
                aside()
        later.close()


def _shares_no_work(member: Membership | None) -> bool:
    """The GM's screen is the slowest, so the others do not wait for it."""
    return member is not None and member.is_gm


def _draw(screen: Screen, snapshot: ViewerSnapshot) -> Drawing:
    drawn = screen.render(snapshot, *screen.arguments)
    return Drawing(Part([drawn.encode()])) if isinstance(drawn, str) else drawn


def _unless_broken(draw: Callable[..., T], *arguments: Any) -> T | None:
    try:
        return draw(*arguments)
    except DatabaseTrouble:
        raise
    except Exception:
        logger.exception("A screen could not be drawn. The others go on.")
        return None
