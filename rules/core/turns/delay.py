"""Delaying a turn, and coming back into the order."""

from collections.abc import Iterator
from typing import Literal

from rules.command import ActorCommand
from rules.core.turns import actions, initiative, turn_order
from rules.core.turns.acts import action_panel
from rules.errors import Refusal
from rules.game import Game
from rules.memory import Tally
from rules.offers import Offer, Panel
from rules.rule import PANELS, Rule
from rules.state import Creature
from rules.triggers import Activity

ACTED = Tally("acted", "turn")

rule = Rule()


class Delay(ActorCommand):
    """Puts off the whole turn, before taking any action."""

    type: Literal["delay"] = "delay"


class Resume(ActorCommand):
    """Ends the turn in progress and gives the actor its delayed turn, in a new lasting place."""

    type: Literal["resume"] = "resume"


@rule.on(Activity)
def note_that_it_acted(game: Game, creature: Creature, activity: Activity) -> None:
    if activity.cost not in actions.UNCOUNTED and game.is_turn_of(creature):
        ACTED.add(creature)


def _cannot_delay(game: Game, creature: Creature) -> str | None:
    if ACTED.of(creature):
        return f"{creature} has already acted this turn."
    return actions.hindrance(game, Activity(creature, "Delay", "free", tags=frozenset({"delay"})))


@rule.handles(Delay)
def delay(game: Game, command: Delay) -> None:
    actor = game.creature(command.actor)
    if not game.system.has_delay:
        raise Refusal(f"{game.system.title} has no delaying. Ready an action instead.")
    if game.acting is not actor:
        raise Refusal(f"It is not {actor}’s turn.")
    game.forbid(_cannot_delay(game, actor))
    actor.delaying = True
    game.tell("delayed", f"{actor} delays.", actor)
    game.system.delay_turn(game, actor)
    turn_order.pass_the_turn(game, actor)


@rule.handles(Resume)
def resume(game: Game, command: Resume) -> None:
    actor = game.creature(command.actor)
    if not actor.delaying or not turn_order.takes_turns(actor):
        raise Refusal(f"{actor} is not delaying.")
    if ending := game.acting:
        turn_order.end_turn(game, ending)
        initiative.move_beside(game, actor, ending, after=True)
    actor.delaying = False
    turn_order.take_the_floor(game, actor)
    game.tell("turn", f"{actor} stops delaying and takes their turn.", actor)


@rule.supplies(PANELS)
def delay_offers(game: Game, creature: Creature) -> Iterator[Panel]:
    if creature.delaying and creature.alive:
        offer = Offer("Take my turn now", {"type": "resume", "actor": creature.id}, note="Ends the turn in progress.")
        yield Panel("delaying", "Delaying", [offer], urgent=True)
    elif game.system.has_delay and game.is_acting(creature):
        command = {"type": "delay", "actor": creature.id}
        offer = Offer("Delay", command, note="Take this turn later.", refusal=_cannot_delay(game, creature))
        yield action_panel(offer, folded=False)
