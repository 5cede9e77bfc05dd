"""Naming who goes next, where the order of turns is the players' to choose."""

from collections.abc import Iterator

from rules.core.policies.turns import TURN_ORDER, order_in_force
from rules.errors import Refusal
from rules.game import Game
from rules.numbers import Quantity
from rules.offers import Input, Offer
from rules.rule import END_TURN_OFFERS, Rule
from rules.state import Creature

rule = Rule()


def _with_turns(game: Game, creatures: list[Creature]) -> list[Creature]:
    return [each for each in creatures if each.alive and not game.leader_of(each)]


def _yet_to_act(game: Game, acting: Creature) -> list[Creature]:
    order = game.combatants
    return _with_turns(game, order[order.index(acting) + 1 :])


def candidates(game: Game, acting: Creature) -> list[Creature]:
    order = order_in_force(game)
    if order not in ("named", "sides"):
        return []
    waiting = _yet_to_act(game, acting) or _with_turns(game, game.combatants)
    return [each for each in waiting if order == "named" or each.with_party == waiting[0].with_party]


def put_next(game: Game, acting: Creature, named: Creature) -> int:
    """Gives the position in the order from which the turn passes on."""
    if order_in_force(game) not in ("named", "sides"):
        raise Refusal("Turns follow initiative at this table.")
    if named not in candidates(game, acting):
        raise Refusal(f"{named} cannot go next.")
    order = game.encounter.order
    position = order.index(acting.id) + 1
    place = position if _yet_to_act(game, acting) else 0
    order.remove(named.id)
    order.insert(place, named.id)
    game.credit(game.ruling(TURN_ORDER, Quantity("initiative", acting))[0], "turn")
    game.tell("named_next", f"{acting} names {named} to go next.", acting, gm_only=named.hidden, named=named)
    return position


@rule.supplies(END_TURN_OFFERS)
def end_and_name(game: Game, creature: Creature) -> Iterator[Offer]:
    choices = {each.id: each.name for each in candidates(game, creature) if game.sender.sees(each)}
    if len(choices) > 1:
        who = Input("next", "Who goes next", "choice", choices, default=next(iter(choices)))
        yield Offer("End turn and name who is next", {"type": "next_turn", "ending": creature.id}, [who])
