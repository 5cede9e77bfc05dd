"""The part of each screen that follows every change."""

from functools import partial

from django.utils.safestring import SafeString

from campaign.play.live.sights import Sight
from campaign.play.live.watchers import Drawing
from combat.drawing.common import draw_challenge, draw_state, has_turns, outline_for
from combat.drawing.log import last_roll, log_on_screen
from combat.drawing.parts import draw
from combat.drawing.phone import draw_phone
from combat.drawing.tracker import draw_tracker, stat_block


def draw_board(sight: Sight) -> Drawing:
    """The GM gets the tracker, a player their phone screen, and the shared display has no member."""
    if sight.member is None:
        return _draw_display(sight)
    if not sight.viewer.is_gm:
        return Drawing(draw_phone(sight, sight.member))
    # The tracker nearly always wants the acting creature's stat block, so it need not ask.
    acting = (encounter := outline_for(sight).encounter) and encounter.turn
    return Drawing(draw_tracker(sight, sight.member), partial(stat_block, sight, acting.id) if acting else None)


def render_board(sight: Sight) -> SafeString:
    """For a page's first paint, so the tracker's comes with its first stat block in place."""
    if not (sight.member and sight.viewer.is_gm):
        return SafeString(draw_board(sight).content.text())
    encounter = outline_for(sight).encounter
    first = (encounter and encounter.turn) or next(iter(sight.scene.roll_call(sight.viewer)), None)
    return SafeString(draw_tracker(sight, sight.member, stat_block(sight, first.id) if first else "").text())


def _draw_display(sight: Sight) -> Drawing:
    picture = outline_for(sight)
    board = draw(
        "display.board",
        name=sight.campaign.name,
        session=picture.session,
        encounter=picture.encounter,
        has_turns=has_turns(picture),
        state=draw_state(sight),
        challenge=draw_challenge(sight),
        creatures=[picture.creatures[each.id] for each in sight.scene.roll_call(sight.viewer)],
        last_roll=last_roll(log_on_screen(sight).entries),
    )
    return Drawing(board)
