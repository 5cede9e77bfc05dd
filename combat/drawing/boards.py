"""The part of each screen that follows every change."""

from collections import deque
from functools import partial
from typing import Any

from django.utils.safestring import SafeString

from campaign.play.live.parts import Part
from campaign.play.live.sights import Reading, Sight
from campaign.play.log import ON_A_SCREEN
from combat.drawing import table_offers
from combat.drawing.controls import draw_controls
from combat.drawing.log import announcement, last_roll, log_on_screen
from combat.drawing.offers import Drawer, in_play
from combat.drawing.parts import Easel
from combat.drawing.recent import recent_effects
from rules import GM, ONLOOKER, Scene
from rules.offers import Offer
from rules.picture import Picture, SeenCreature

Context = dict[str, Any]

# No stream holds a stat block's parts, and the tracker asks for it again after every change.
_stat_blocks: deque[Part] = deque(maxlen=100)


def draw_board(sight: Sight, stat_block: str = "") -> Part:
    """The GM gets the tracker, a player their phone screen, and the shared display has no member."""
    scene, viewer, easel = sight.scene, sight.viewer, _easel(sight)
    picture = sight.picture if viewer.is_gm else sight.outline
    encounter, log = picture.encounter, log_on_screen(sight)
    entries = [line.entry for line in log]
    context: Context = {
        "campaign": sight.campaign,
        "system": scene.rulebook.system,
        "revision": sight.revision,
        "picture": picture,
        "encounter": encounter,
        "is_fight": encounter is not None,
        "turn": encounter.turn.id if encounter and encounter.turn else "",
        "has_turns": bool(encounter and (not encounter.challenge or encounter.challenge.has_turns)),
        # All players get the very same list, so whatever is drawn from it is drawn once.
        "creatures": in_play(picture if viewer.is_gm else sight.reading.once(scene.outline, ONLOOKER)),
        "announcement": announcement(entries),
    }
    if sight.member is None:
        return easel.draw("combat/display_board.html", context | {"last_roll": last_roll(entries)})
    context |= {
        "log": log,
        "has_earlier": len(log) == ON_A_SCREEN,
        "latest": next((line for line in log if line.undo and line.entry.is_latest), None),
        "characters": table_offers.characters(picture),
        "roll_call": sight.reading.once(_roll_call, sight.reading, viewer.is_gm),
        "recent_effects": recent_effects(sight.reading, sight.member),
        "prompts": [
            (prompt, Drawer(picture, scene.rulebook, prompt.creature).buttons(prompt.offers, prompt.id))
            for prompt in sorted(picture.prompts, key=lambda each: not scene.rulebook.prompts[each.kind][1].pressing)
            if viewer.is_gm or prompt.creature.mine
        ],
    }
    if viewer.is_gm:
        return easel.draw(
            "combat/tracker_board.html", context | _for_the_gm(scene, picture) | {"stat_block": stat_block}
        )
    return easel.draw("combat/phone_board.html", context | _for_a_player(sight, context["roll_call"]))


def render_board(sight: Sight) -> SafeString:
    """For a page's first paint, so the tracker's comes with the stat block that it would go on to ask for."""
    encounter, creatures = sight.picture.encounter, in_play(sight.picture)
    first = (encounter and encounter.turn) or next(iter(creatures), None)
    stat_block = SafeString(render_controls(sight, first.id)) if first and sight.viewer.is_gm else ""
    return SafeString(draw_board(sight, stat_block).text())


def render_controls(sight: Sight, creature_id: str) -> str:
    context = {"campaign": sight.campaign, "controls": draw_controls(sight, creature_id), "is_gm": True}
    stat_block = _easel(sight).draw("combat/stat_block.html", context)
    _stat_blocks.append(stat_block)
    return stat_block.text()


def _easel(sight: Sight) -> Easel:
    return sight.reading.once(Easel, sight.campaign.pk)


def _roll_call(reading: Reading, for_the_gm: bool) -> tuple[Context, ...]:
    """Those in play, with only what a list of choices needs, which seldom changes."""
    creatures = in_play(
        reading.once(reading.scene.picture, GM) if for_the_gm else reading.once(reading.scene.outline, ONLOOKER)
    )
    facts = ("id", "name", "side", "state", "initiative", "is_character", "is_hazard")
    return tuple({fact: getattr(creature, fact) for fact in facts} for creature in creatures)


def _for_the_gm(scene: Scene, picture: Picture) -> Context:
    offers = [*picture.offers, *table_offers.for_the_table(picture)]
    buttons = Drawer(picture, scene.rulebook).buttons(offers, "table")
    next_steps = ("start_session", "start_encounter", "roll_initiative", "rest")
    return {
        "is_gm": True,
        "table_buttons": sorted(buttons, key=lambda each: each.offer.label),
        "next_steps": [each for each in buttons if each.is_plain and each.offer.command["type"] in next_steps],
        "at_hand": [each for each in buttons if _is_wanted_now(each.offer, picture)],
        "overdue": {prompt.creature.id for prompt in picture.prompts if prompt.overdue},
    }


def _is_wanted_now(offer: Offer, picture: Picture) -> bool:
    """Whether one of the table's buttons comes out of its menu."""
    match offer.command:
        case {"type": "bring_wave" | "tally_challenge"}:
            return True
        case {"type": "end_encounter"}:
            foes = [each for each in in_play(picture) if each.side == "foe" and not each.is_hazard]
            return bool(foes) and all(each.state != "up" for each in foes)
        case {"type": "roll_for_foes", "enabled": True}:
            return any(prompt.overdue and prompt.creature.side == "foe" for prompt in picture.prompts)
    return False


def _for_a_player(sight: Sight, roll_call: tuple[Context, ...]) -> Context:
    picture, easel = sight.outline, _easel(sight)
    own = [each for each in picture.creatures.values() if each.mine and not each.retired]
    acting = picture.encounter.turn if picture.encounter else None
    own.sort(key=lambda creature: (not acting or creature.id != acting.id, not creature.is_character))

    def controls(creature: SeenCreature) -> SafeString:
        """Most commands leave most characters' buttons as they were, but only asking every rule can tell."""
        stored = sight.reading.table.document.get("creatures", {}).get(creature.id)
        clue = easel.fingerprint([creature.id, repr(stored), acting and acting.mine, roll_call])
        return easel.place(sight.guesses.part(clue, partial(_draw_controls, sight, creature.id)))

    end_turn = []
    if acting and acting.mine:
        offers = sight.scene.ways_to_end_turn(sight.viewer, acting.id)
        end_turn = Drawer(picture, sight.scene.rulebook, acting).buttons(offers, "end turn")
    return {"own": own[0] if own else None, "played": [controls(creature) for creature in own], "end_turn": end_turn}


def _draw_controls(sight: Sight, creature_id: str) -> Part:
    context = {"campaign": sight.campaign, "controls": draw_controls(sight, creature_id)}
    return _easel(sight).draw_part("combat/parts/controls.html", context)
