"""The part of each screen that follows every change."""

from functools import partial

from django.utils.safestring import SafeString

from campaign.play.live.snapshots import ViewerSnapshot
from campaign.play.live.watchers import Drawing
from combat.drawing.common import outline_for
from combat.drawing.display import draw_display
from combat.drawing.phone import draw_phone
from combat.drawing.tracker import draw_tracker, stat_block


def draw_board(snapshot: ViewerSnapshot) -> Drawing:
    """The GM gets the tracker, a player their phone screen, and the shared display has no member."""
    if snapshot.member is None:
        return Drawing(draw_display(snapshot))
    if not snapshot.viewer.is_gm:
        return Drawing(draw_phone(snapshot, snapshot.member))
    # The tracker nearly always wants the acting creature's stat block, so it need not ask.
    acting = (encounter := outline_for(snapshot).encounter) and encounter.turn
    return Drawing(
        draw_tracker(snapshot, snapshot.member), partial(stat_block, snapshot, acting.id) if acting else None
    )


def render_board(snapshot: ViewerSnapshot) -> SafeString:
    """For a page's first paint, so the tracker's comes with its first stat block in place."""
    if not (snapshot.member and snapshot.viewer.is_gm):
        return SafeString(draw_board(snapshot).content.text())
    encounter = outline_for(snapshot).encounter
    first = (encounter and encounter.turn) or next(iter(snapshot.scene.roll_call(snapshot.viewer)), None)
    return SafeString(draw_tracker(snapshot, snapshot.member, stat_block(snapshot, first.id) if first else "").text())
