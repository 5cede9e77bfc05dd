"""Three actions and a reaction, and the conditions that change or bar them."""

from collections.abc import Iterator

from rules.core.effects import active_effects
from rules.core.effects.conditions import conditions, effects_with, has, tagged
from rules.core.turns import actions, turn_order
from rules.core.words import plural
from rules.game import Game
from rules.memory import Tally
from rules.numbers import Quantity, Term
from rules.rule import Rule
from rules.state import Creature
from rules.systems.pf2e.values import value_of
from rules.triggers import Activity, CommandEnded

# Fixed as the turn starts, since these conditions do nothing to a turn that has begun.
QUICKENED = Tally("quickened", "own_turn")
LOST = Tally("actions_lost", "own_turn")
RESTRICTED = Tally("restricted_action", "own_turn")
"""The quickened action, while it is unspent."""

rule = Rule()


def regain_actions(game: Game, creature: Creature) -> None:
    if has(game, creature, "quickened"):
        QUICKENED.add(creature)
    regained, to_stun = actions.budget(game, creature, "action"), 0
    for effect in effects_with(game, creature, "stunned"):
        value = effect.conditions["stunned"]
        to_stun = max(to_stun, regained if effect.duration else min(value, regained))
        if not effect.duration:
            active_effects.set_value(game, creature, effect, "stunned", value - regained)
    if lost := min(regained, max(to_stun, value_of(game, creature, "slowed"))):
        LOST.add(creature, lost)
        game.tell("actions_lost", f"{creature} loses {plural(lost, 'action')} this turn.", creature, count=lost)
    elif QUICKENED.of(creature):
        # Its owner picks which action to lose, and would always pick this one.
        RESTRICTED.add(creature)


def unrestricted_actions(game: Game, creature: Creature) -> int:
    return max(0, actions.left(game, creature, "action") - RESTRICTED.of(creature))


@rule.modifies("actions")
def as_regained(game: Game, quantity: Quantity) -> Iterator[Term]:
    if quantity.key == "action":
        if QUICKENED.of(quantity.subject):
            yield Term("Quickened", 1)
        if lost := LOST.of(quantity.subject):
            yield Term("Slowed or stunned", -lost)


@rule.on(Activity)
def spend_the_restricted_action(game: Game, creature: Creature, activity: Activity) -> None:
    if RESTRICTED.of(creature) and activity.cost == "action":
        strike = "attack" in activity.tags and not activity.tags & {"spell", "maneuver"}
        if (activity.count == 1 and (strike or activity.tags & {"stride", "walk"})) or not actions.left(
            game, creature, "action"
        ):
            RESTRICTED.add(creature, -1)


@rule.checks(Activity)
def able_to(game: Game, activity: Activity) -> str | None:
    creature, tags, reacting = activity.creature, activity.tags, activity.cost == "reaction"
    if activity.cost == "none":
        return None
    if creature.delaying:
        return f"{creature} is delaying, and cannot act or react until they return."
    held, waits = conditions(game, creature), bool(tags & {"delay", "ready"})
    for name, barred, what in (
        ("unconscious", True, "act"),
        ("petrified", True, "act"),
        ("stunned", True, "act"),
        ("paralyzed", "mental" not in tags, "do more than think"),
        ("confused", reacting or waits, "react, Delay or Ready"),
        ("fleeing", waits, "Delay or Ready"),
        ("restrained", bool(tags & {"attack", "manipulate"}) and not tags & {"escape", "force-open"}, "do that"),
        ("immobilized", "move" in tags, "move"),
        ("prone", "move" in tags and not tags & {"crawl", "stand"}, "move except to Crawl or Stand"),
        ("sickened", "ingest" in tags, "eat or drink"),
    ):
        if barred and name in held:
            return f"{creature} is {name} and cannot {what}."
    return None


@rule.watches(CommandEnded)
def readying_ends_the_turn(game: Game, trigger: CommandEnded) -> None:
    if game.command.type == "ready" and (acting := game.acting) and tagged(game, acting, "readied"):
        game.command = game.command.model_copy(update={"type": "next_turn"})
        turn_order.end_turn(game, acting)
        turn_order.pass_the_turn(game, acting)
        game.trigger(CommandEnded())
