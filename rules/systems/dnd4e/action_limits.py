"""What stops a creature from acting or moving."""

from collections.abc import Iterator

from rules.core.effects.conditions import has
from rules.core.space.movement import Move
from rules.core.turns import actions
from rules.game import Game
from rules.memory import Tally
from rules.numbers import Quantity, Term
from rules.rule import Rule
from rules.state import Creature
from rules.systems.dnd4e.conditions import CANNOT_ACT, CANNOT_MOVE, HAS_ONE_ACTION
from rules.triggers import Activity

TURN_ACTIONS = ("standard", "move", "minor")
SLOWED_SPEED = 10
CHARGED = Tally("charged", "turn")

rule = Rule()


def in_surprise_round(game: Game) -> bool:
    return game.table.encounter is not None and game.table.encounter.surprise_round


@rule.modifies("actions")
def fewer_actions(game: Game, budget: Quantity) -> Iterator[Term]:
    creature, hampered = budget.subject, has(game, budget.subject, *HAS_ONE_ACTION)
    if unable := has(game, creature, *CANNOT_ACT):
        yield Term(unable.capitalize(), 0, "limit")
    elif budget.key not in TURN_ACTIONS:
        yield from [Term(hampered.capitalize(), 0, "limit")] if hampered else []
    elif hampered or in_surprise_round(game):
        # The one action shows as a standard, since that can be traded down.
        has_moved = any(creature.actions_spent.get(kind) for kind in ("move", "minor"))
        yield Term(
            (hampered or "surprise round").capitalize(), int(budget.key == "standard" and not has_moved), "limit"
        )


@rule.checks(Activity)
def unable_to_act(game: Game, activity: Activity) -> str | None:
    creature = activity.creature
    if activity.cost == "none":
        return None
    if unable := has(game, creature, *CANNOT_ACT):
        return f"{creature} is {unable.replace('-', ' ')} and cannot act."
    if hampered := has(game, creature, *HAS_ONE_ACTION):
        if activity.cost in ("immediate", "opportunity"):
            return f"{creature} is {hampered} and takes no {activity.cost} actions."
        if "delay" in activity.tags:
            return f"{creature} is {hampered} and cannot delay."
        if hampered == "dominated" and activity.tags & {"encounter", "daily", "recharge", "action-point"}:
            return f"{creature} is dominated and can use only at-will powers."
    if CHARGED.of(creature) and activity.cost not in actions.UNCOUNTED and not creature.actions_gained:
        return f"{creature} has charged, and has only free actions left."
    return None


@rule.checks(Activity)
def unable_to_move(game: Game, activity: Activity) -> str | None:
    creature = activity.creature
    if not activity.tags & {"movement", "walk", "charge"}:
        return None
    if held := has(game, creature, *CANNOT_MOVE):
        return f"{creature} is {held} and cannot move."
    if "crawl" not in activity.tags and has(game, creature, "prone"):
        return f"{creature} is prone, and must stand or crawl."
    return None


@rule.checks(Move)
def rooted(game: Game, move: Move) -> str | None:
    creature = game.creature(move.actor)
    held = move.how == "forced" and has(game, creature, "restrained")
    return f"{creature} is restrained, and cannot be moved except by teleport." if held else None


@rule.on(Activity)
def note_a_charge(game: Game, creature: Creature, activity: Activity) -> None:
    if "charge" in activity.tags and game.is_turn_of(creature):
        CHARGED.add(creature)


@rule.modifies("speed")
def slower(game: Game, speed: Quantity) -> Iterator[Term]:
    if held := has(game, speed.subject, *CANNOT_MOVE):
        yield Term(held.capitalize(), 0, "limit")
    elif has(game, speed.subject, "slowed"):
        yield Term("Slowed", SLOWED_SPEED, "limit")
