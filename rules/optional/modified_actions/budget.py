"""The changed turn."""

from collections.abc import Iterator

from rules.core.turns import actions
from rules.core.turns.actions import TRADE_DOWNS, TradeDown
from rules.game import Game
from rules.memory import Tally
from rules.numbers import Quantity, Term
from rules.optional.modified_actions.declaration import rule
from rules.state import Creature
from rules.systems.dnd5e.budget import is_plain_attack
from rules.triggers import Activity


@rule.modifies("actions")
def two_bonus_actions_and_no_movement(game: Game, budget: Quantity) -> Iterator[Term]:
    if budget.key == "bonus":
        yield Term(rule.title, 1)
    if budget.key == "movement":
        yield Term(rule.title, 0, "override")


@rule.supplies(TRADE_DOWNS)
def an_action_pays_for_a_bonus_action(game: Game, creature: Creature) -> Iterator[TradeDown]:
    yield TradeDown("action", "bonus")


def _uses(activity: Activity) -> Tally | None:
    """A weapon is no ability, so Extra Attack and Multiattack can use one twice."""
    tags = activity.tags
    weapon = is_plain_attack(activity.creature, tags)
    return Tally(f"used:{activity.name.casefold()}", "turn") if tags & {"power", "spell"} and not weapon else None


@rule.checks(Activity)
def once_per_turn(game: Game, activity: Activity) -> str | None:
    uses = _uses(activity)
    return f"{activity.name} works only once per turn." if uses and uses.of(activity.creature) else None


@rule.on(Activity)
def count_uses(game: Game, creature: Creature, activity: Activity) -> None:
    if (uses := _uses(activity)) and actions.is_counting(game, creature):
        uses.add(creature)
