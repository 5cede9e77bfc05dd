"""Action points and milestones."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.core.turns import actions
from rules.core.turns.acts import NAMED_ACTIONS, Act, NamedAction
from rules.errors import Malformed
from rules.game import Game
from rules.mechanics.kinds.standing import modifiable
from rules.memory import Tally
from rules.numbers import Quantity, Term
from rules.resource import Resource
from rules.rule import Rule
from rules.state import Creature
from rules.systems.dnd4e.action_limits import TURN_ACTIONS, in_surprise_round
from rules.triggers import EncounterEnded, ForOne, Rested

POINTS_BY_RANK = {"elite": 1, "solo": 2}
SPENT_SINCE_REST = Tally("action_point", "rest")
SPENT_THIS_ROUND = Tally("action_point", "round")
ENCOUNTERS = Tally("encounters", "day")

BETWEEN_RESTS = modifiable("action_points_between_rests", "the action points that may be spent between rests", "dnd4e")
IN_A_ROUND = modifiable("action_points_in_a_round", "the action points that may be spent in a round", "dnd4e")

rule = Rule()


@dataclass(frozen=True)
class ReachedMilestone(ForOne):
    pass


def _when_rested(game: Game, creature: Creature) -> int:
    if creature.is_character:
        return 1
    own = creature.sheet.action_points
    return POINTS_BY_RANK.get(creature.sheet.rank, 0) if own is None else own


ACTION_POINTS = rule.keeps(Resource("action_points", "Action points", _when_rested, quiet_at_zero=True, short="AP"))


def _allowed(game: Game, creature: Creature, limit: str) -> int:
    return game.number(Quantity(limit, creature), Term("Usual", 1, "base")).total


def no_action_point(game: Game, creature: Creature) -> str | None:
    if not ACTION_POINTS.of(game, creature):
        return f"{creature} has no action point."
    if in_surprise_round(game):
        return "Action points cannot be spent in a surprise round."
    if creature.is_character and SPENT_SINCE_REST.of(creature) >= _allowed(game, creature, BETWEEN_RESTS):
        return f"{creature} has already spent an action point since the last rest."
    if game.table.encounter and SPENT_THIS_ROUND.of(creature) >= _allowed(game, creature, IN_A_ROUND):
        return f"{creature} has already spent an action point this round."
    return None


def spend_action_point(game: Game, creature: Creature, reason: str) -> None:
    game.forbid(no_action_point(game, creature))
    ACTION_POINTS.change(game, creature, -1, reason)
    if creature.is_character:
        SPENT_SINCE_REST.add(creature)
    if game.table.encounter:
        SPENT_THIS_ROUND.add(creature)


def _why_not(game: Game, creature: Creature) -> str | None:
    return no_action_point(game, creature) or (None if game.is_turn_of(creature) else f"It is not {creature}’s turn.")


def _extra_action(game: Game, creature: Creature, command: Act) -> None:
    if (kind := command.choice or "standard") not in TURN_ACTIONS:
        raise Malformed("An action point buys a standard, move or minor action.")
    spend_action_point(game, creature, "Extra action")
    actions.gain(creature, kind)
    game.tell("action_point", f"{creature} spends an action point for another {kind} action.", creature)


@rule.supplies(NAMED_ACTIONS)
def action_point(game: Game, creature: Creature) -> Iterator[NamedAction]:
    panel = "actions" if ACTION_POINTS.of(game, creature) else "more-actions"
    text = "One more action this turn."
    yield NamedAction("action-point", "Action point", "free", text, _extra_action, _why_not, panel=panel)


@rule.on(EncounterEnded)
def reach_a_milestone(game: Game, creature: Creature, ended: EncounterEnded) -> None:
    if creature.is_character and creature.alive and ENCOUNTERS.add(creature) % 2 == 0:
        ACTION_POINTS.change(game, creature, 1, "Milestone")
        game.tell("milestone", f"{creature} reaches a milestone and gains an action point.", creature)
        game.trigger(ReachedMilestone(creature))


@rule.on(Rested)
def reset(game: Game, creature: Creature, rest: Rested) -> None:
    if rest.long:
        ACTION_POINTS.refill(game, creature, game.system.rest_name(rest.long))
