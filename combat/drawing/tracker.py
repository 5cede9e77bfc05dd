"""The GM's board."""

from typing import NamedTuple

from campaign.models import Membership
from campaign.play.live.parts import Part
from campaign.play.live.snapshots import ViewerSnapshot
from combat.drawing import table_offers
from combat.drawing.between_fights import draw_clock_dialog, draw_dice_box, draw_running_out
from combat.drawing.common import (
    draw_challenge,
    draw_copies,
    draw_prompts,
    draw_state,
    has_turns,
    outline_for,
    portraits_for,
)
from combat.drawing.controls import draw_controls
from combat.drawing.handouts import draw_for_the_gm
from combat.drawing.log import log_on_screen
from combat.drawing.offers import Button, Drawer
from combat.drawing.parts import Parts, draw
from rules import GM, Scene, Viewer
from rules.offers import Offer
from rules.view.picture import TablePicture

NEXT_STEPS = ("start_session", "start_encounter", "roll_initiative")
SAVES_IN_A_ROW = 3


class TableButtons(NamedTuple):
    all: list[Button]
    next_steps: list[Button]

    def of_type(self, command_type: str) -> list[Button]:
        return [each for each in self.all if each.is_plain and each.offer.command["type"] == command_type]


def draw_tracker(snapshot: ViewerSnapshot, member: Membership, first_stat_block: Part | str = "") -> Part:
    scene, campaign_id = snapshot.scene, snapshot.campaign.pk
    picture, log, buttons = outline_for(snapshot), log_on_screen(snapshot), scene.recall(_table_buttons, GM)
    encounter, overdue = picture.encounter, {prompt.creature.id for prompt in picture.prompts if prompt.overdue}
    turn = encounter.turn.id if encounter and encounter.turn else ""
    portraits = portraits_for(snapshot)
    return draw(
        "tracker.board",
        campaign_id=campaign_id,
        state=draw_state(snapshot),
        session=picture.session,
        encounter=encounter,
        has_turns=has_turns(picture),
        latest=log.latest,
        rows=Parts(
            scene.recall(_draw_row, GM, each.id, each.id == turn, each.id in overdue, portraits.get(each.id, ""))
            for each in scene.roll_call(GM)
        ),
        next_steps=buttons.next_steps,
        date=picture.date,
        time_buttons=buttons.of_type("pass_time"),
        rest_buttons=buttons.of_type("rest"),
        running_out=draw_running_out(snapshot),
        showing=draw_for_the_gm(snapshot, member),
        dice_box=draw_dice_box(snapshot),
        clock_dialog=scene.recall(draw_clock_dialog, GM),
        first_stat_block=first_stat_block,
        prompts=scene.recall(draw_prompts, GM),
        challenge=draw_challenge(snapshot),
        at_hand=[each for each in buttons.all if _is_wanted_now(each.offer, picture)],
        log=log.part,
        dialogs=scene.recall(_draw_dialogs, GM, campaign_id, snapshot.campaign.display_code, picture.session),
        copies=draw_copies(snapshot, member),
    )


def stat_block(snapshot: ViewerSnapshot, creature_id: str) -> Part:
    portrait = portraits_for(snapshot).get(creature_id, "")
    return snapshot.scene.recall(_draw_stat_block, GM, snapshot.campaign.pk, creature_id, portrait)


def _draw_stat_block(scene: Scene, viewer: Viewer, campaign_id: str, creature_id: str, portrait: str) -> Part:
    controls = scene.recall(draw_controls, viewer, campaign_id, creature_id, portrait)
    endings = Drawer(scene, viewer, creature_id).buttons(scene.ways_to_end_turn(viewer, creature_id), "end turn")
    return draw("tracker.stat_block", controls=controls, other_endings=endings[1:])


def _draw_row(scene: Scene, viewer: Viewer, creature_id: str, is_current: bool, is_overdue: bool, address: str) -> Part:
    context = {"is_fight": scene.is_fight, "is_current": is_current, "is_overdue": is_overdue}
    has_room = len(scene.rulebook.system.saves) <= SAVES_IN_A_ROW
    saves = scene.saves(viewer, creature_id) if has_room else []
    return draw("tracker.row", creature=scene.creature(viewer, creature_id), saves=saves, address=address, **context)


def _draw_dialogs(scene: Scene, viewer: Viewer, campaign_id: str, display_code: str, session: int | None) -> Part:
    buttons = scene.recall(_table_buttons, viewer)
    return draw(
        "tracker.dialogs",
        campaign_id=campaign_id,
        table_buttons=sorted(buttons.all, key=lambda each: each.offer.label),
        next_steps=buttons.next_steps,
        roll_call=scene.roll_call(viewer),
        display_code=display_code,
        session=session,
        is_fight=scene.is_fight,
    )


def _table_buttons(scene: Scene, viewer: Viewer) -> TableButtons:
    offers = [*scene.recall(Scene.table_offers, viewer), *table_offers.for_the_table()]
    buttons = Drawer(scene, viewer).buttons(offers, "table")
    return TableButtons(
        buttons, [each for each in buttons if each.is_plain and each.offer.command["type"] in NEXT_STEPS]
    )


def _is_wanted_now(offer: Offer, picture: TablePicture) -> bool:
    """Whether one of the table's buttons comes out of its menu."""
    match offer.command:
        case {"type": "bring_wave" | "tally_challenge"}:
            return True
        case {"type": "end_encounter"} if picture.encounter:
            foes = [each for each in picture.encounter.order if each.side == "foe" and not each.is_hazard]
            return bool(foes) and all(each.state != "up" for each in foes)
        case {"type": "roll_for_foes", "enabled": True}:
            return any(prompt.overdue and prompt.creature.side == "foe" for prompt in picture.prompts)
    return False
