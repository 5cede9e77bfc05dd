"""A player's board."""

from campaign.models import Membership
from campaign.play.live.parts import Part
from campaign.play.live.snapshots import ViewerSnapshot
from combat.drawing.between_fights import draw_dice_box, draw_running_out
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
from combat.drawing.handouts import draw_on_phone
from combat.drawing.log import log_on_screen
from combat.drawing.offers import Drawer
from combat.drawing.parts import Parts, draw
from rules import ONLOOKER, Scene, Viewer


def draw_phone(snapshot: ViewerSnapshot, member: Membership) -> Part:
    scene, viewer, campaign_id = snapshot.scene, snapshot.viewer, snapshot.campaign.pk
    picture, log = outline_for(snapshot), log_on_screen(snapshot)
    encounter, own = picture.encounter, scene.played_by(viewer)
    turn = encounter.turn.id if encounter and encounter.turn else ""
    own.sort(key=lambda each: (each != turn, not picture.creatures[each].is_character))
    endings = scene.ways_to_end_turn(viewer, turn) if turn in own else []
    portraits = portraits_for(snapshot)
    return draw(
        "phone.board",
        campaign_id=campaign_id,
        state=draw_state(snapshot),
        session=picture.session,
        encounter=encounter,
        has_turns=has_turns(picture),
        plays_several=len(own) > 1,
        has_ended=turn in own and not endings,
        is_next=bool(encounter and encounter.up_next and encounter.up_next.id in own),
        own_health=scene.recall(_draw_health, ONLOOKER, own[0]) if own else "",
        prompts=scene.recall(draw_prompts, viewer),
        challenge=draw_challenge(snapshot),
        date=picture.date,
        handouts=draw_on_phone(snapshot, member),
        party="" if encounter else scene.recall(_draw_party, ONLOOKER, tuple(portraits.items())),
        running_out=draw_running_out(snapshot),
        dice_box=draw_dice_box(snapshot),
        played=Parts(scene.recall(draw_controls, viewer, campaign_id, each, portraits.get(each, "")) for each in own),
        everyone=snapshot.table.once(_draw_everyone, scene, turn, has_turns(picture), tuple(portraits.items())),
        log=log.part,
        latest=log.latest,
        end_turn=Drawer(scene, viewer, turn).buttons(endings, "end turn"),
        copies=draw_copies(snapshot, member),
    )


def _draw_health(scene: Scene, viewer: Viewer, creature_id: str) -> Part:
    return draw("creature.health", creature=scene.creature(viewer, creature_id, in_full=False))


def _draw_party(scene: Scene, viewer: Viewer, portraits: tuple[tuple[str, str], ...]) -> Part:
    creatures = [scene.creature(viewer, each.id, in_full=False) for each in scene.roll_call(viewer)]
    return draw("between_fights.party", creatures=creatures, portraits=dict(portraits))


def _draw_everyone(scene: Scene, turn: str, with_turns: bool, portraits: tuple[tuple[str, str], ...]) -> Part:
    listed, addresses = scene.roll_call(ONLOOKER), dict(portraits)
    rows = Parts(
        scene.recall(_draw_row, ONLOOKER, each.id, each.id == turn, with_turns, addresses.get(each.id, ""))
        for each in listed
    )
    return draw("phone.everyone", rows=rows, is_fight=scene.is_fight)


def _draw_row(scene: Scene, viewer: Viewer, creature_id: str, is_current: bool, with_turns: bool, address: str) -> Part:
    creature = scene.creature(viewer, creature_id, in_full=False)
    return draw("phone.row", creature=creature, address=address, is_current=is_current, has_turns=with_turns)
