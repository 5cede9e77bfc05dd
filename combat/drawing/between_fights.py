"""The clock, what is running out and the dice box."""

from campaign.play.live.parts import Part
from campaign.play.live.snapshots import ViewerSnapshot
from combat.drawing.common import outline_for
from combat.drawing.log import log_on_screen
from combat.drawing.parts import draw
from combat.forms.clock import CalendarForm
from rules import Scene, Viewer


def draw_running_out(snapshot: ViewerSnapshot) -> Part | str:
    picture = outline_for(snapshot)
    return "" if picture.encounter else draw("between_fights.running_out", effects=picture.running_out)


def draw_dice_box(snapshot: ViewerSnapshot) -> Part:
    events = (event for entry in log_on_screen(snapshot).entries if not entry.struck for event in entry.events)
    latest = next((event for event in events if event.type in ("dice_rolled", "dice_hidden")), None)
    return draw("between_fights.dice_box", latest=latest, is_gm=snapshot.viewer.is_gm)


def draw_clock_dialog(scene: Scene, viewer: Viewer) -> Part:
    calendar = scene.calendar()
    form = CalendarForm(calendar)
    return draw(
        "clock.dialog",
        date=scene.date(viewer),
        calendar=calendar,
        saved=form.initial,
        seen=form.seen(),
        is_fight=scene.is_fight,
    )
