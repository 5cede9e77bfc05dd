"""The kind of action that an activity costs."""

from dataclasses import replace

from rules.game import Game
from rules.numbers import Quantity
from rules.policy import Choice, Policy
from rules.system import System
from rules.triggers import Activity

CHOSEN = "cost chosen"
"""The tag of an activity whose player picked its kind of action, which then stands."""


def _choices(system: System | None) -> dict[str, Choice[str | None]]:
    labels = {kind: kind for kind in ("action", "bonus", "reaction", "standard", "move", "minor", "immediate")}
    if system:
        labels = {kind.id: kind.label.lower() for kind in system.actions.values() if not kind.is_distance}
    return {
        kind: Choice(f"costs this action: {label}", kind) for kind, label in (labels | {"free": "free action"}).items()
    }


ACTION_COST: Policy[str | None] = Policy("action_cost", "An activity", lambda system: None, _choices)


def cost_of(activity: Activity) -> Quantity:
    name = activity.name.casefold()
    named = {name, f"power:{name}"} if "power" in activity.tags else set()
    aimed = {tag for tag in activity.tags if tag.startswith("target:")}
    alone = {"self"} if aimed <= {f"target:{activity.creature.id}"} else set()
    return Quantity("cost", activity.creature, activity.cost, tags=activity.tags | named | alone)


def as_ruled(game: Game, activity: Activity) -> Activity:
    """The activity at the cost that the rules in force give it. What is free, or paid in distance, stays so."""
    usual = game.system.actions.get(activity.cost)
    is_open = usual and not usual.is_distance and CHOSEN not in activity.tags
    cost = game.policy(ACTION_COST, cost_of(activity)) if is_open else None
    return replace(activity, cost=cost, count=1) if cost and cost != activity.cost else activity
