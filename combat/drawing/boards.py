"""The part of each screen that is pushed whole after every change."""

import re
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

from campaign.play.live.watchers import Sight
from campaign.play.log import recent_log
from combat.drawing import table_offers
from combat.drawing.controls import draw_controls
from combat.drawing.log import announcement, draw_log, last_roll
from combat.drawing.offers import Drawer, in_play
from combat.drawing.recent import recent_effects
from rules import Scene
from rules.picture import Picture

Context = dict[str, Any]

LOG_LINES = 15
_INDENT = re.compile(r"\n\s+")


def render_board(sight: Sight) -> str:
    """The GM gets the tracker, a player their phone screen, and the shared display has no member."""
    campaign, member, revision = sight.campaign, sight.member, sight.revision
    scene, viewer, picture = sight.scene, sight.viewer, sight.picture
    encounter = picture.encounter
    entries = recent_log(campaign, viewer, member, limit=LOG_LINES, before=revision + 1)
    context: Context = {
        "campaign": campaign,
        "system": scene.rulebook.system,
        "revision": revision,
        "picture": picture,
        "encounter": encounter,
        "has_turns": bool(encounter and (not encounter.challenge or encounter.challenge.has_turns)),
        "creatures": in_play(picture),
        "announcement": announcement(entries),
    }
    if member is None:
        return _render("combat/display_board.html", context | {"last_roll": last_roll(entries)})
    log = draw_log(entries)
    context |= {
        "log": log,
        "has_earlier": len(log) == LOG_LINES,
        "latest": next((line for line in log if line.undo and line.entry.is_latest), None),
        "characters": table_offers.characters(picture),
        "recent_effects": recent_effects(campaign, member, revision),
        "prompts": [
            (prompt, Drawer(picture, scene.rulebook, prompt.creature).buttons(prompt.offers, prompt.id))
            for prompt in picture.prompts
            if viewer.is_gm or prompt.creature.mine
        ],
    }
    if viewer.is_gm:
        return _render("combat/tracker_board.html", context | _for_the_gm(scene, picture))
    return _render("combat/phone_board.html", context | _for_a_player(sight))


def render_controls(sight: Sight, creature_id: str) -> str:
    controls = draw_controls(sight, creature_id)
    return _render("combat/stat_block.html", {"campaign": sight.campaign, "controls": controls, "is_gm": True})


def _render(template: str, context: Context) -> str:
    return mark_safe(_INDENT.sub("\n", render_to_string(template, context)))


def _for_the_gm(scene: Scene, picture: Picture) -> Context:
    offers = [*picture.offers, *table_offers.for_the_table(picture)]
    buttons = Drawer(picture, scene.rulebook).buttons(offers, "table")
    next_steps = ("start_session", "start_encounter", "roll_initiative")
    return {
        "is_gm": True,
        "table_buttons": buttons,
        "next_steps": [each for each in buttons if each.is_plain and each.offer.command["type"] in next_steps],
        "at_hand": [each for each in buttons if each.offer.command["type"] in ("bring_wave", "tally_challenge")],
        "overdue": {prompt.creature.id for prompt in picture.prompts if prompt.overdue},
    }


def _for_a_player(sight: Sight) -> Context:
    own = [each for each in sight.picture.creatures.values() if each.mine and not each.retired]
    own.sort(key=lambda creature: not creature.is_character)
    played = [draw_controls(sight, each.id) for each in own]
    return {"played": played, "end_turn": next((each.end_turn for each in played if each.end_turn), [])}
