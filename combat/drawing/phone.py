"""A player's board."""

from campaign.models import Membership
from campaign.play.live.parts import Part
from campaign.play.live.sights import Reading, Sight
from combat.drawing.common import draw_challenge, draw_copies, draw_prompts, draw_state, has_turns, outline_for
from combat.drawing.controls import draw_controls
from combat.drawing.log import log_on_screen
from combat.drawing.offers import Drawer
from combat.drawing.parts import draw
from rules import ONLOOKER, Scene, Viewer


def draw_phone(sight: Sight, member: Membership) -> Part:
    scene, viewer, campaign_id = sight.scene, sight.viewer, sight.campaign.pk
    picture, log = outline_for(sight), log_on_screen(sight)
    encounter, own = picture.encounter, scene.played_by(viewer)
    turn = encounter.turn.id if encounter and encounter.turn else ""
    own.sort(key=lambda each: (each != turn, not picture.creatures[each].is_character))
    endings = scene.ways_to_end_turn(viewer, turn) if turn in own else []
    return draw(
        campaign_id,
        "combat/phone_board.html",
        state=draw_state(sight),
        session=picture.session,
        encounter=encounter,
        has_turns=has_turns(picture),
        plays_several=len(own) > 1,
        is_next=bool(encounter and encounter.up_next and encounter.up_next.id in own),
        health=scene.recall(_draw_health, ONLOOKER, campaign_id, own[0]) if own else "",
        prompts=scene.recall(draw_prompts, viewer, campaign_id),
        challenge=draw_challenge(sight),
        played=[scene.recall(draw_controls, viewer, campaign_id, each) for each in own],
        everyone=sight.reading.once(_draw_everyone, sight.reading, turn, has_turns(picture)),
        log=log.part,
        latest=log.latest,
        end_turn=Drawer(scene, viewer, turn).buttons(endings, "end turn"),
        copies=draw_copies(sight, member),
    )


def _draw_health(scene: Scene, viewer: Viewer, campaign_id: str, creature_id: str) -> Part:
    return draw(campaign_id, "combat/parts/health.html", creature=scene.creature(viewer, creature_id, in_full=False))


def _draw_everyone(reading: Reading, turn: str, with_turns: bool) -> Part:
    scene, campaign_id = reading.scene, reading.campaign.pk
    rows = [
        scene.recall(_draw_row, ONLOOKER, campaign_id, each.id, each.id == turn, with_turns)
        for each in scene.roll_call(ONLOOKER)
    ]
    return draw(campaign_id, "combat/parts/everyone.html", rows=rows, is_fight=scene.is_fight)


def _draw_row(scene: Scene, viewer: Viewer, campaign_id: str, key: str, is_current: bool, with_turns: bool) -> Part:
    creature = scene.creature(viewer, key, in_full=False)
    return draw(
        campaign_id, "combat/parts/phone_row.html", creature=creature, is_current=is_current, has_turns=with_turns
    )
