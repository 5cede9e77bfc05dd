"""The kind of action that an activity costs."""

from dataclasses import replace

from rules.game import Game
from rules.numbers import Quantity
from rules.policy import Choice, Policy
from rules.system import System
from rules.triggers import Activity


def _choices(system: System) -> dict[str, Choice[str | None]]:
    labels = {kind.id: kind.label.lower() for kind in system.actions.values() if not kind.is_distance}
    return {kind: Choice(f"costs: {label}", kind) for kind, label in (labels | {"free": "free action"}).items()}


ACTION_COST: Policy[str | None] = Policy("action_cost", "An activity", lambda system: None, _choices)


def cost_of(activity: Activity) -> Quantity:
    named = {f"power:{activity.name.casefold()}"} if "power" in activity.tags else set()
    return Quantity("cost", activity.creature, activity.cost, tags=activity.tags | named)


def as_ruled(game: Game, activity: Activity) -> Activity:
    """With the cost that the rules in force give it. What is free, or paid in distance, stays so."""
    usual = game.system.actions.get(activity.cost)
    cost = game.policy(ACTION_COST, cost_of(activity)) if usual and not usual.is_distance else None
    return replace(activity, cost=cost, count=1) if cost and cost != activity.cost else activity
