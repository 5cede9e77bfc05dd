"""The action budget: what is left, what an activity costs, and why it may not be allowed."""

from dataclasses import dataclass

from rules.core.policies import costs
from rules.core.words import plural
from rules.errors import Malformed
from rules.game import Game
from rules.memory import Tally
from rules.numbers import Quantity, Term
from rules.rule import Supply
from rules.state import Creature
from rules.system import ActionKind
from rules.triggers import Activity
from rules.view.cache import memoized

UNCOUNTED = {"free": "Free", "none": "No action"}

PREPAID = Tally("prepaid", "turn")
"""Activities that cost nothing more, because they were readied."""


@dataclass(frozen=True)
class TradeDown:
    payer: str
    cost: str


TRADE_DOWNS: Supply[TradeDown] = Supply("trade-downs")


def turn_actions(game: Game) -> list[ActionKind]:
    return [kind for kind in game.system.actions.values() if kind.usable == "own_turn" and not kind.is_distance]


@memoized
def is_counting(game: Game, creature: Creature) -> bool:
    """Actions are counted from the first turn of an encounter, for those who are in it."""
    encounter = game.table.encounter
    return encounter is not None and encounter.round > 0 and creature.id in encounter.order


def budget(game: Game, creature: Creature, kind: str) -> int:
    base = Term(game.system.actions[kind].label, game.system.actions[kind].budget, "base")
    return max(0, game.number(Quantity("actions", creature, kind), base).total)


def left(game: Game, creature: Creature, kind: str) -> int:
    waiting = game.system.actions[kind].usable == "own_turn" and not game.is_turn_of(creature)
    if not creature.alive or (waiting and is_counting(game, creature)):
        return 0
    unspent = max(0, budget(game, creature, kind) - creature.actions_spent.get(kind, 0))
    return unspent + creature.actions_gained.get(kind, 0)


def gain(creature: Creature, kind: str, count: int = 1) -> None:
    """Extra actions, lost when the creature's actions next come back."""
    creature.actions_gained[kind] = creature.actions_gained.get(kind, 0) + count


def lose(game: Game, creature: Creature, kind: str, count: int) -> None:
    """The budget goes first, then what was gained."""
    unspent = max(0, budget(game, creature, kind) - creature.actions_spent.get(kind, 0))
    if from_budget := min(count, unspent):
        creature.actions_spent[kind] = creature.actions_spent.get(kind, 0) + from_budget
    if gained := max(0, creature.actions_gained.pop(kind, 0) - (count - from_budget)):
        creature.actions_gained[kind] = gained


def regain(creature: Creature, *kinds: str) -> None:
    """With no `kinds`, every kind of action is regained."""
    for record in (creature.actions_spent, creature.actions_gained):
        for kind in kinds or list(record):
            record.pop(kind, None)


def cost_label(game: Game, cost: str, count: int = 1) -> str:
    kind = game.system.actions.get(cost)
    if kind and kind.is_distance:
        return f"{game.rulebook.distance(count)} of {kind.label.lower()}"
    label = kind.label if kind else UNCOUNTED.get(cost, cost.capitalize())
    return label if count == 1 else plural(count, label.lower().removesuffix("s"))


def price_label(game: Game, activity: Activity) -> str:
    """What it costs this creature, under the rules in force."""
    ruled = costs.as_ruled(game, activity)
    return cost_label(game, ruled.cost, ruled.count)


def hindrance(game: Game, activity: Activity) -> str | None:
    """Why the creature cannot do this now."""
    return _hindrance(game, costs.as_ruled(game, activity))


def _hindrance(game: Game, activity: Activity) -> str | None:
    creature = activity.creature
    if not creature.alive:
        return f"{creature} is dead."
    if activity.cost not in game.system.actions and activity.cost not in UNCOUNTED:
        return f"{game.system.title} has no “{activity.cost}” action."
    return game.objection(activity) or _shortfall(game, activity)


def spend(game: Game, activity: Activity) -> None:
    creature, usual, activity = activity.creature, activity, costs.as_ruled(game, activity)
    game.forbid(_hindrance(game, activity))
    if activity is not usual:
        game.credit(game.ruling(costs.ACTION_COST, costs.cost_of(usual))[0], "action cost")
    if PREPAID.of(creature) and activity.cost not in UNCOUNTED:
        PREPAID.add(creature, -1)
    elif owed := _price(game, activity):
        for kind in _payers(game, activity):
            paid = min(owed, left(game, creature, kind))
            lose(game, creature, kind, paid)
            owed -= paid
    game.trigger(activity)


def known_cost(game: Game, cost: str | None) -> str:
    """A cost that a command names, or the game's main action."""
    choices = [*game.system.actions, *UNCOUNTED]
    if cost and cost not in choices:
        raise Malformed(f"{game.system.title} has no “{cost}” action. Choose from {', '.join(choices)}.")
    return cost or game.system.main_action


def _price(game: Game, activity: Activity) -> int:
    if activity.cost not in game.system.actions or not is_counting(game, activity.creature):
        return 0
    return game.number(costs.cost_of(activity), Term(activity.name, activity.count, "base")).total


def _payers(game: Game, activity: Activity) -> list[str]:
    traded = [trade.payer for trade in game.gather(TRADE_DOWNS, activity.creature) if trade.cost == activity.cost]
    return [activity.cost, *game.system.actions[activity.cost].paid_by, *traded]


def _shortfall(game: Game, activity: Activity) -> str | None:
    creature, price = activity.creature, _price(game, activity)
    if not price or PREPAID.of(creature):
        return None
    kind = game.system.actions[activity.cost]
    if kind.usable == "own_turn" and not game.is_turn_of(creature):
        return f"It is not {creature}’s turn."
    if kind.usable == "others_turns" and game.is_turn_of(creature):
        return f"{creature} has no {_noun(kind)} on their own turn."
    available = sum(left(game, creature, payer) for payer in _payers(game, activity))
    if available >= price:
        return None
    if not available:
        return f"{creature} has no {'movement' if kind.is_distance else _noun(kind)} left."
    return f"{creature} has only {amount_in_words(game, kind.id, available)} left."


def _noun(kind: ActionKind) -> str:
    name = kind.label.lower().removesuffix("s")
    return name if name.endswith("action") else f"{name} action"


def amount_in_words(game: Game, cost: str, count: int) -> str:
    """As in “1 standard action”, “2 bonus actions” or “10 ft of movement”."""
    kind = game.system.actions.get(cost)
    if not kind:
        return "a free action" if cost == "free" else "no action"
    return cost_label(game, cost, count) if kind.is_distance else plural(count, _noun(kind))
