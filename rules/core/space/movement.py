"""Moving: how far, and whose reach it leaves."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules.command import ActorCommand, Ids
from rules.core.effects.conditions import effects_with
from rules.core.space import reach
from rules.core.turns import actions
from rules.core.turns.acts import action_panel
from rules.core.words import names
from rules.effect import Effect
from rules.fields import AnyCase, Count, Word
from rules.game import Game
from rules.numbers import Quantity, Term
from rules.offers import Input, Offer, Panel
from rules.rule import PANELS, Rule
from rules.state import Creature
from rules.triggers import Activity, ForOne

SQUARE = 5
LONGEST_OFFERED = 240

rule = Rule()


class Move(ActorCommand):
    """Moves a creature. Walking spends movement in a game that counts it, and may provoke reactions."""

    type: Literal["move"] = "move"
    distance: Count = Field(SQUARE, description="In feet.")
    leaves_reach_of: Ids = []
    how: Annotated[Literal["walk", "forced", "teleport"], AnyCase] = "walk"
    cost: Word | None = Field(None, description="An action that pays for the whole move instead.")


@dataclass(frozen=True)
class Moved(ForOne):
    distance: int
    how: str
    left: tuple[Creature, ...]
    """The creatures whose reach the mover has left."""


def speed(game: Game, creature: Creature, mode: str = "walk") -> int:
    printed = creature.sheet.speeds.get(mode, 0)
    return printed and max(0, game.number(Quantity("speed", creature, mode), Term("Speed", printed, "base")).total)


def _counted_kind(game: Game) -> str | None:
    return next((kind.id for kind in game.system.actions.values() if kind.is_distance), None)


def _walking(game: Game, creature: Creature, distance: int, cost: str | None = None) -> Activity:
    counted, tags = _counted_kind(game), frozenset({"move", "walk"})
    if counted and cost in (None, counted):
        return Activity(creature, "Move", counted, distance, tags)
    return Activity(creature, "Move", actions.known_cost(game, cost or "free"), tags=tags)


@rule.handles(Move)
def move(game: Game, command: Move) -> None:
    actor = game.creature(command.actor)
    left = [each for each in map(game.creature, dict.fromkeys(command.leaves_reach_of)) if each is not actor]
    if command.how == "walk":
        actions.spend(game, _walking(game, actor, command.distance, command.cost))
    elif command.cost:
        actions.spend(game, Activity(actor, "Move", actions.known_cost(game, command.cost)))
    verb = {"walk": "moves", "forced": "is moved", "teleport": "teleports"}[command.how]
    seen = [each for each in left if not each.hidden]
    text = f"{actor} {verb} {game.rulebook.distance(command.distance)}{f', away from {names(seen)}' if seen else ''}."
    game.tell("moved", text, actor, distance=command.distance, how=command.how)
    for other in left:
        reach.part(game, actor, other)
    game.trigger(Moved(actor, command.distance, command.how, tuple(left)))


def broken_holds(game: Game, move: Moved, condition: str) -> Iterator[tuple[Creature, Effect]]:
    """The effects with that condition that the mover, or one whom it has left, had from the other."""
    for other in move.left:
        for victim, holder in ((move.creature, other), (other, move.creature)):
            yield from ((victim, each) for each in effects_with(game, victim, condition) if each.source == holder.id)


def _distance(game: Game, farthest: int, default: int) -> Input:
    steps = range(SQUARE, min(max(farthest, SQUARE), LONGEST_OFFERED) + 1, SQUARE)
    choices = {str(feet): game.rulebook.distance(feet) for feet in steps}
    return Input("distance", "Distance", "choice", choices, default=str(default if default in steps else SQUARE))


def whom_you_leave(game: Game, creature: Creature) -> list[Input]:
    near = [*reach.reaching(game, creature), *reach.within_reach(game, creature)]
    choices = {each.id: each.name for each in near if each.alive and game.sender.sees(each)}
    return [Input("leaves_reach_of", "Leaving the reach of", "creatures", choices, required=False)] if choices else []


@rule.supplies(PANELS)
def move_offers(game: Game, creature: Creature) -> Iterator[Panel]:
    if not actions.is_counting(game, creature) or not creature.alive:
        return
    command, leaving = {"type": "move", "actor": creature.id}, whom_you_leave(game, creature)
    if counted := _counted_kind(game):
        left, step = actions.left(game, creature, counted), _walking(game, creature, SQUARE)
        per_square = game.number(Quantity("cost", creature, counted, tags=step.tags), Term("Move", SQUARE, "base"))
        farthest = left // max(per_square.total, 1) * SQUARE
        note, refusal = f"{game.rulebook.distance(left)} left", actions.hindrance(game, step)
        inputs = [_distance(game, farthest, farthest), *leaving]
        yield action_panel(Offer("Move", command, inputs, note, refusal), folded=False)
    how = Input("how", "How", "choice", {"forced": "Pushed or pulled", "teleport": "Teleported"}, default="forced")
    inputs = [how, _distance(game, 120, 10), *leaving]
    yield action_panel(Offer("Forced move or teleport", command, inputs, note="It provokes nothing."))
