"""When effects run out."""

from collections.abc import Callable, Iterator
from typing import Literal

from rules.command import ActorCommand
from rules.core.effects import active_effects
from rules.core.turns import actions
from rules.core.words import length_of_time, plural
from rules.effect import Duration, Edge, Effect
from rules.errors import Refusal
from rules.fields import Id, Word
from rules.game import Game
from rules.offers import Input, Offer, Panel
from rules.rule import PANELS, Rule
from rules.state import Creature
from rules.triggers import Activity, EncounterEnded, Rested

ROUNDS_IN_A_MINUTE = 10
MINUTES_IN_AN_ENCOUNTER = 5
"""What lasts for an encounter has this long when there is none."""
IMMUNITY = "immunity"
"""The tag of an effect that an enemy leaves behind, but that protects its bearer."""

rule = Rule()


class Sustain(ActorCommand):
    """Keeps an effect, on everyone who has it from the actor, until the end of the actor's next turn."""

    type: Literal["sustain"] = "sustain"
    effect: Id
    cost: Word = "free"


def anchored_on(game: Game, creature: Creature) -> list[tuple[Creature, Effect, Duration]]:
    return [
        (bearer, effect, effect.duration)
        for bearer in game.creatures.values()
        for effect in bearer.effects
        if effect.duration and effect.duration.creature == creature.id
    ]


def tick(game: Game, creature: Creature, edge: Edge, only: Callable[[Creature, Effect], bool] | None = None) -> None:
    """Counts down the durations that wait for this edge of the creature's turn."""
    for bearer, effect, duration in anchored_on(game, creature):
        if duration.edge == edge and (not only or only(bearer, effect)):
            duration.count -= 1
            if duration.count <= 0:
                active_effects.end(game, bearer, effect)


def run_down(game: Game, minutes: int) -> None:
    """Counts durations down while time passes with no turns taken."""
    for bearer in list(game.creatures.values()):
        for effect in list(bearer.effects):
            if effect.duration:
                effect.duration.count -= minutes * ROUNDS_IN_A_MINUTE
                over = effect.duration.count <= 0
            else:
                over = effect.until == "encounter_end" and minutes >= MINUTES_IN_AN_ENCOUNTER and not game.combatants
            if over:
                active_effects.end(game, bearer, effect)


def end_what_helps(game: Game, creature: Creature) -> None:
    """Delaying must not stretch a benefit: whatever helps the creature's side and was due to end this turn ends now."""

    def helps(bearer: Creature, effect: Effect) -> bool:
        due = effect.duration is not None and effect.duration.count == 1
        return due and (effect.until == "sustained" or bearer.is_ally_of(creature) != is_harmful(game, bearer, effect))

    tick(game, creature, "end", helps)


def hand_over(game: Game, leaver: Creature, successor: Creature | None) -> None:
    """What was timed by a creature that leaves ends where its turn would have come: as the next one's starts."""
    if game.acting is leaver:
        tick(game, leaver, "end")
    for bearer, effect, duration in anchored_on(game, leaver):
        if not successor or effect.until == "sustained":
            active_effects.end(game, bearer, effect)
        else:
            count = duration.count + (game.acting is leaver)
            effect.duration = Duration(creature=successor.id, edge="start", count=count, inherited=True)


def is_harmful(game: Game, bearer: Creature, effect: Effect) -> bool:
    if effect.conditions:
        return not all(game.system.conditions[name].helpful for name in effect.conditions)
    if effect.ongoing or effect.vulnerabilities or effect.until == "save_ends":
        return True
    if effect.modifiers:
        return any(m.amount < 0 or m.edge == "disadvantage" or (m.dice or "")[:1] == "-" for m in effect.modifiers)
    source = game.creatures.get(effect.source or "")
    return source is not None and source.is_enemy_of(bearer) and IMMUNITY not in effect.tags


def rounds_left(game: Game, effect: Effect) -> int | None:
    """The turn in progress is not counted."""
    if not (duration := effect.duration):
        return None
    anchor = game.creatures.get(duration.creature)
    return duration.count - (duration.edge == "end" and anchor is not None and game.is_turn_of(anchor))


def wording(game: Game, effect: Effect) -> str:
    duration = effect.duration
    if not duration or effect.until in ("sustained", "save_ends"):
        return _UNTIMED.get(effect.until or "", "")
    anchor, turns = game.creatures.get(duration.creature), rounds_left(game, effect) or 0
    if turns == 0:
        return "end of this turn"
    if turns >= 2 * ROUNDS_IN_A_MINUTE:
        return length_of_time(round(turns / ROUNDS_IN_A_MINUTE))
    if turns > 1 or duration.inherited or not anchor:
        return plural(turns, "round")
    return f"{duration.edge} of {anchor}’s next turn"


_UNTIMED = {
    "save_ends": "save ends",
    "sustained": "while sustained",
    "encounter_end": "end of the encounter",
    "short_rest": "next rest",
    "long_rest": "next long rest",
}


@rule.watches(EncounterEnded)
def end_with_the_encounter(game: Game, trigger: EncounterEnded) -> None:
    staying = {each.id for each in game.creatures.values() if each.outlasts_the_fight}
    for bearer in game.creatures.values():
        for effect in list(bearer.effects):
            brief = effect.duration is not None and effect.duration.count <= ROUNDS_IN_A_MINUTE
            if brief or effect.until in ("encounter_end", "save_ends"):
                active_effects.end(game, bearer, effect, quietly=True)
            elif effect.duration and effect.duration.creature not in staying:
                effect.duration = Duration(
                    creature=bearer.id, edge="start", count=effect.duration.count, inherited=True
                )


@rule.on(Rested)
def end_with_a_rest(game: Game, bearer: Creature, rest: Rested) -> None:
    for effect in list(bearer.effects):
        if effect.until in ("short_rest", "long_rest"):
            over = rest.long or effect.until == "short_rest"
        elif effect.until or effect.duration:
            over = not effect.duration
        else:
            fleeting = all(game.system.conditions[name].fleeting for name in effect.conditions)
            over = bool(effect.conditions) and fleeting and bearer.state == "up"
        if over:
            active_effects.end(game, bearer, effect)


def _sustained_by(game: Game, creature: Creature) -> list[tuple[Creature, Effect, Duration]]:
    return [each for each in anchored_on(game, creature) if each[1].until == "sustained"]


@rule.handles(Sustain)
def sustain(game: Game, command: Sustain) -> None:
    actor = game.creature(command.actor)
    _, chosen = active_effects.find_effect(game, command.effect)
    durations = [duration for _, effect, duration in _sustained_by(game, actor) if effect.name == chosen.name]
    if not durations:
        raise Refusal(f"{actor} is not sustaining {chosen.name}.")
    game.forbid(None if game.is_turn_of(actor) else f"{actor} can sustain an effect only on their own turn.")
    game.forbid(f"{chosen.name} already lasts into {actor}’s next turn." if durations[0].count > 1 else None)
    actions.spend(game, Activity(actor, f"Sustain {chosen.name}", command.cost, tags=frozenset({"sustain"})))
    for duration in durations:
        duration.count = 2
    game.tell("sustained", f"{actor} sustains {chosen.name}.", actor)


@rule.supplies(PANELS)
def sustain_panel(game: Game, creature: Creature) -> Iterator[Panel]:
    if not game.is_turn_of(creature):
        return
    due = {
        effect.name: effect
        for bearer, effect, duration in _sustained_by(game, creature)
        if duration.count == 1 and game.sender.sees(bearer)
    }
    costs = {kind.id: kind.label for kind in actions.turn_actions(game)} | {"free": "Free"}
    cost = Input("cost", "Action", "choice", costs, default=list(costs)[-2])
    offers = [
        Offer(f"Sustain {name}", {"type": "sustain", "actor": creature.id, "effect": effect.id}, [cost])
        for name, effect in due.items()
    ]
    yield Panel("sustain", "Ends this turn unless sustained", offers)
