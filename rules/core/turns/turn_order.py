"""Whose turn it is, and the passing of turns and rounds."""

from typing import Literal

from pydantic import Field

from rules.command import Command
from rules.core.effects import durations
from rules.core.policies.turns import order_in_force
from rules.core.turns import actions, initiative, naming_next
from rules.errors import NotYours, Refusal, Stale
from rules.fields import Id
from rules.game import Game
from rules.memory import Tally, forget
from rules.rule import Rule
from rules.state import Creature
from rules.triggers import CommandEnded, RoundEnded, RoundStarted, TurnEnded, TurnStarted

OWN_TURNS = Tally("turns", "encounter")
"""How many turns a creature has begun in this encounter."""

rule = Rule()


class NextTurn(Command):
    """Ends the turn in progress. The first one rolls any missing initiative and begins round 1."""

    type: Literal["next_turn"] = "next_turn"
    ending: Id | None = Field(None, description="Stale unless it is this creature's turn.")
    next: Id | None = Field(None, description="Who goes next, where a house rule lets the one who acts say.")

    @property
    def subject(self) -> str | None:
        return self.ending

    def authorize(self, game: Game) -> None:
        if self.ending and not game.sender.is_gm:
            game.controlled(self.ending)
        if self.ending and (not game.acting or game.acting.id != self.ending):
            raise Stale("That turn is already over.")
        if not game.sender.is_gm and not (game.acting and game.sender.controls(game.acting)):
            raise NotYours("It is not your turn to end.")


def takes_turns(creature: Creature) -> bool:
    return creature.alive


def _has_own_turn(game: Game, creature: Creature) -> bool:
    return takes_turns(creature) and not game.leader_of(creature)


def _with_followers(game: Game, creature: Creature) -> list[Creature]:
    return [creature, *(each for each in game.combatants if each.alive and game.leader_of(each) is creature)]


def still_to_come(game: Game) -> list[Creature]:
    """Everyone else who takes turns, starting with the next."""
    order = game.combatants
    position = order.index(game.acting) + 1 if game.acting else 0
    return [
        each for each in order[position:] + order[:position] if each is not game.acting and _has_own_turn(game, each)
    ]


@rule.handles(NextTurn)
def next_turn(game: Game, command: NextTurn) -> None:
    if not game.encounter.order or not any(map(takes_turns, game.combatants)):
        raise Refusal("Nobody in the encounter can take a turn.")
    if ending := game.acting:
        end_turn(game, ending)
    if ending and command.next:
        initiative.roll_missing(game)
        pass_from(game, naming_next.put_next(game, ending, game.creature(command.next)))
    else:
        pass_the_turn(game, ending)


def pass_the_turn(game: Game, after: Creature | None) -> None:
    """Begins the first turn after that creature's place, or the first of a new round."""
    initiative.roll_missing(game)
    order = game.encounter.order
    pass_from(game, order.index(after.id) + 1 if after else len(order))


def pass_from(game: Game, position: int) -> None:
    encounter = game.encounter
    encounter.turn = None
    while any(map(takes_turns, game.combatants)):
        if position >= len(encounter.order):
            position = 0
            _begin_round(game)
        creature = game.creatures[encounter.order[position]]
        if creature.alive and game.leader_of(creature):
            position += 1
            continue
        if creature.delaying and takes_turns(creature):
            _lose_delayed_turn(game, creature)
        if takes_turns(creature):
            start_turn(game, creature)
            # One that the start of its own turn kills does not keep the table waiting.
            if takes_turns(creature):
                return
        else:
            durations.tick(game, creature, "start")
        durations.tick(game, creature, "end")
        encounter.turn, position = None, encounter.order.index(creature.id) + 1


def take_the_floor(game: Game, creature: Creature) -> None:
    game.encounter.turn = creature.id
    game.table.turns_begun += 1
    every_turn = [kind.id for kind in game.system.actions.values() if kind.every_turn]
    forget(game.table, "turn")
    for each in game.creatures.values():
        forget(each, "turn")
        if every_turn:
            actions.regain(each, *every_turn)


def start_turn(game: Game, creature: Creature) -> None:
    take_the_floor(game, creature)
    game.tell("turn", f"{creature}’s turn.", creature)
    for each in _with_followers(game, creature):
        forget(each, "own_turn")
        OWN_TURNS.add(each)
        actions.regain(each)
        game.system.start_turn(game, each)
        game.trigger(TurnStarted(each))


def end_turn(game: Game, creature: Creature) -> None:
    for each in _with_followers(game, creature):
        game.system.end_turn(game, each)
        game.trigger(TurnEnded(each))


@rule.watches(CommandEnded)
def companions_stay_close(game: Game, trigger: CommandEnded) -> None:
    for creature in reversed(game.combatants):
        if (leader := game.leader_of(creature)) and game.acting is not creature:
            initiative.move_beside(game, creature, leader, after=True)


def _lose_delayed_turn(game: Game, creature: Creature) -> None:
    creature.delaying = False
    game.tell("turn_lost", f"{creature} delayed for a whole round, and loses that turn.", creature)
    end_turn(game, creature)


def _begin_round(game: Game) -> None:
    encounter = game.encounter
    if encounter.round:
        game.trigger(RoundEnded(tuple(game.combatants)))
        if order_in_force(game) == "each_round":
            initiative.roll_again(game)
    encounter.round += 1
    for keeper in (game.table, *game.creatures.values()):
        forget(keeper, "round")
    game.tell("round", f"Round {encounter.round}.", round=encounter.round)
    game.trigger(RoundStarted(tuple(game.combatants)))
