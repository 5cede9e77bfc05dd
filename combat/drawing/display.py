"""The shared display's board."""

from campaign.play.live.parts import Part
from campaign.play.live.snapshots import ViewerSnapshot
from combat.drawing.between_fights import draw_running_out
from combat.drawing.common import draw_challenge, draw_state, has_turns, outline_for, portraits_for
from combat.drawing.handouts import draw_on_display
from combat.drawing.highlights import last_roll, recent_highlights
from combat.drawing.log import log_on_screen
from combat.drawing.parts import Parts, draw
from rules import Scene, Viewer

IN_A_COLUMN = 12
MOST_COLUMNS = 3


def draw_display(snapshot: ViewerSnapshot) -> Part:
    scene, viewer = snapshot.scene, snapshot.viewer
    picture, portraits, entries = outline_for(snapshot), portraits_for(snapshot), log_on_screen(snapshot).entries
    turn = picture.encounter.turn.id if picture.encounter and picture.encounter.turn else ""
    rows = Parts(
        scene.recall(_draw_row, viewer, each.id, each.id == turn, has_turns(picture), portraits.get(each.id, ""))
        for each in scene.roll_call(viewer)
    )
    return draw(
        "display.board",
        name=snapshot.campaign.name,
        picture=picture,
        has_turns=has_turns(picture),
        state=draw_state(snapshot),
        actor=scene.recall(_draw_actor, viewer, turn, portraits.get(turn, "")) if turn else "",
        challenge=draw_challenge(snapshot),
        handout=draw_on_display(snapshot),
        running_out=draw_running_out(snapshot),
        rows=rows,
        columns=min(1 + max(len(rows) - 1, 0) // IN_A_COLUMN, MOST_COLUMNS),
        last_roll=last_roll(entries),
        highlights=recent_highlights(entries, picture.creatures),
        portraits=portraits,
    )


def _draw_actor(scene: Scene, viewer: Viewer, creature_id: str, address: str) -> Part:
    return draw("display.actor", creature=scene.creature(viewer, creature_id), address=address)


def _draw_row(scene: Scene, viewer: Viewer, creature_id: str, is_current: bool, with_turns: bool, address: str) -> Part:
    creature = scene.creature(viewer, creature_id)
    return draw("display.row", creature=creature, address=address, is_current=is_current, has_turns=with_turns)
