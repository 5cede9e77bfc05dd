"""How the order of turns is decided."""

from typing import Literal

from rules.game import Game
from rules.numbers import Quantity
from rules.policy import Choice, Policy

Order = Literal["initiative", "each_round", "sides", "named"]

_CHOICES: dict[str, Choice[Order]] = {
    "initiative": Choice("follows initiative", "initiative"),
    "each_round": Choice("is rolled again each round", "each_round"),
    "sides": Choice("goes by one plain d20 for each side, whose members act in any order", "sides"),
    "named": Choice("starts with the highest initiative, and each then names who is next", "named"),
}

TURN_ORDER: Policy[Order] = Policy(
    "turn_order", "The order of turns", lambda system: "initiative", lambda system: _CHOICES, for_the_table=True
)


def order_in_force(game: Game) -> Order:
    if not game.rulebook.hooks.get(("sets", TURN_ORDER)):
        return "initiative"
    orders = (game.policy(TURN_ORDER, Quantity("initiative", each)) for each in game.combatants)
    return next((order for order in orders if order != "initiative"), "initiative")
