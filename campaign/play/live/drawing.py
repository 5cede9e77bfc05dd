"""Reads a table once and draws it for each of its watchers."""

import logging
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import closing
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


def frames(campaign_id: str, watchers: Collection[Watcher], memory: Memory | None = None) -> Frames:
    """Every board comes first, and then the asides."""
    if not (row := find_table(campaign_id)):
        yield list(watchers), None
        return
    # Asked after the table is read, so that no play that came after someone lost access can reach them.
    members = admitted(watchers)
    yield [watcher for watcher in watchers if watcher not in members], None

    with closing(TableSnapshot(row.campaign, row, memory)) as table:
        asides = []
        for (screen, member), audience in _audiences(members).items():
            if member:
                member.campaign = row.campaign
            drawing = _unless_broken(_draw, screen, ViewerSnapshot(table, member))
            yield audience, Frame(row.revision, drawing.content) if drawing else None
            if drawing and drawing.aside:
                asides.append((audience, drawing.aside))
        for audience, draw_aside in asides:
            aside = _unless_broken(draw_aside)
            yield audience, Aside(aside) if aside else None


def _audiences(members: dict[Watcher, Membership | None]) -> dict[tuple[Screen, Membership | None], list[Watcher]]:
    """Groups the watchers who see the same. The GM's screen is the slowest to draw, so it comes last."""
    audiences = defaultdict(list)
    for watcher, member in sorted(members.items(), key=lambda pair: bool(pair[1] and pair[1].is_gm)):
        audiences[watcher.screen, member].append(watcher)
    return audiences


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
