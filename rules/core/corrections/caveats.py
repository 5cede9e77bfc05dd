"""What a fix cannot take back, in sentences for the GM. Ask before the table is changed."""

from collections.abc import Iterator

from rules.core.corrections.history import History, Mark
from rules.core.corrections.lines import facts
from rules.core.corrections.settling import Difference
from rules.core.corrections.steps import is_death_save
from rules.core.damage import regeneration
from rules.engine.past import Record
from rules.events import Event
from rules.game import Game

LASTING = ("effect_ended", "reordered", "damaged", "healed")
"""The events of an aftermath that stand, though the rest of it goes."""


def caveats(game: Game, history: History, difference: Difference, entry: str) -> Iterator[str]:
    for mark in difference.lost:
        yield from _of_the_aftermath(game, history, mark)
    yield from _of_the_line(game, history, difference, history.records[entry])
    yield from _of_later_play(game, history, difference)


def _stays(event: Event) -> str:
    return f"This stays: “{event.text.rstrip('.')}”."


def _of_the_aftermath(game: Game, history: History, mark: Mark) -> Iterator[str]:
    aftermath = history.aftermath(mark)
    events = history.records[aftermath.entry].events
    yield from (_stays(events[place]) for place in aftermath.events if events[place].type in LASTING)
    if aftermath.entry == mark.entry and "aftermath" not in events[mark.place].secrets:
        # Version 1 kept too little to tell which of these the blow set off.
        later = (each for each in events[mark.place + 1 :] if each.rule or each.type in ("effect_ended", "reordered"))
        yield from (_stays(event) for event in later if facts(event).get("effect") not in aftermath.effects)
    waiting = {prompt.id for prompt in game.table.prompts}
    for prompt, text in aftermath.prompts.items():
        if prompt not in waiting:
            yield f"Whatever came of “{text.rstrip('.')}” stays."
    resources = {resource.id: resource for _, resource in game.rulebook.resources}
    for holder, resource_id, change in aftermath.points:
        creature, resource = game.creatures.get(holder), resources.get(resource_id)
        if creature and resource and resource.of(game, creature) - change < resource.minimum:
            yield f"{creature} has already spent the {resource.label.lower()} that it gave."


def _of_the_line(game: Game, history: History, difference: Difference, record: Record) -> Iterator[str]:
    creature, old, new = difference.creature, difference.old.marks, difference.new.marks
    for mark in (each for each in old if each.entry == record.id and each.cause == "hurt"):
        if mark not in new:
            gone = {effect for each in difference.lost for effect in history.aftermath(each).effects}
            held = {effect.id for effect in creature.effects} - gone
            yield from (_stays(e) for e in record.events if e.type == "effect_added" and facts(e)["effect"] in held)
        elif new[mark].dealt != old[mark].dealt:
            for text in history.aftermath(mark).prompts.values():
                yield f"“{text.rstrip('.')}” was asked for the old amount."
            if any(event.type == "reacted" and event.data["how"] in ("halve", "reduce") for event in record.events):
                yield "The reaction is not applied again, so give the amount that is left after it."


def _of_later_play(game: Game, history: History, difference: Difference) -> Iterator[str]:
    creature, old, new = difference.creature, difference.old, difference.new
    for record in (moment.record for moment in history.moments):
        was, would_be = old.states[record.id], new.states[record.id]
        about_it = [event for event in record.events if facts(event).get("creature") == creature.id]
        had_a_turn = any(event.type == "turn" for event in about_it)
        if was == "up" != would_be and record.command.get("actor") == creature.id:
            yield f"What {creature} did stands, though they would have been down."
        if was == "up" != would_be and new.vitals.state != "up" and any(e.type == "rested" for e in record.events):
            yield f"{creature} would have been down before the rest, which does not bring them round."
        if was != "up" == would_be and had_a_turn:
            yield f"{creature} does not get back the turns spent down."
        if was != "dying" == would_be and had_a_turn:
            yield f"{creature} has made no {game.system.death_save_name.lower()} for turns now spent dying."
        if was == "dying" != would_be and any(is_death_save(game, event) for event in about_it):
            yield f"{creature}’s {game.system.death_save_name.lower()} no longer counts. What it spent stays spent."
        if was != "dead" == would_be and any(event.type == "healed" for event in about_it):
            yield f"{creature} would have died before being healed. What the healing spent stays spent."
        if had_a_turn and (regeneration.amount(game, creature) or creature.sheet.fast_healing):
            yield f"What {creature} regenerated on later turns stands as it was played."
        if record.id in new.doubtful and record.id not in old.doubtful:
            yield f"Check {creature} against this, which is not worked out again: “{record.events[0].text}”"
    if difference.last_gained("dropped") and (new.vitals.state == "up" or old.vitals.state != "up"):
        yield f"{creature} would have dropped on the way. Effects that a fall ends or gives are left as they are."
