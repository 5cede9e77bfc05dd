"""Changing what a creature has a number of: a counter or any of the game's resources, and actions."""

from typing import ClassVar

from rules.core.space import movement
from rules.core.turns import actions
from rules.game import Game
from rules.mechanics import carried
from rules.mechanics.action_names import ACTIONS, action_kind
from rules.mechanics.language import ActionName, OutcomeBlock, ResourceName
from rules.mechanics.occasion import Occasion
from rules.mechanics.outcomes.hit_points import Amounted
from rules.memory import Tally
from rules.resource import Resource
from rules.state import Creature
from rules.triggers import TurnEnded, TurnStarted

TURN_OVER = Tally("turn_over", "turn")


def change_resource(game: Game, occasion: Occasion, resource: Resource, creature: Creature, value: int) -> None:
    before = resource.of(game, creature)
    resource.set(game, creature, value, occasion.reason)
    if change := (after := resource.of(game, creature)) - before:
        game.tell(
            "counter_changed",
            f"{'' if resource.shared else f'{creature}’s '}{resource.label}: {change:+}, now {after}.",
            None if resource.shared else creature,
            gm_only=resource.is_secret(game, creature) or not (resource.shared or creature.is_open),
            resource=resource.id,
            change=change,
            balance=after,
            reason=occasion.reason,
        )


class Gain(Amounted):
    """One who has no such resource is passed over. What the party shares changes once."""

    kind = "gain"
    sentence = "{whom} gains {amount} {resource}"
    reaches_the_dead = True
    sign: ClassVar[int] = 1

    resource: ResourceName

    def recipients(self, game: Game, occasion: Occasion) -> list[Creature]:
        found, rule = super().recipients(game, occasion), occasion.rule
        if not rule or self.resource not in rule.counters:
            return [each for each in found if occasion.resource(game, self.resource, each)]
        if not rule.counters[self.resource].shared:
            return [each for each in found if rule.applies(game, each)]
        anyone = game.creatures.values() if found or not self.only_if else ()
        return [each for each in (*found, *anyone) if rule.applies(game, each)][:1]

    def apply_amount(self, game: Game, occasion: Occasion, recipient: Creature, amount: int) -> None:
        if (resource := occasion.resource(game, self.resource, recipient)) and not resource.derived:
            value = resource.of(game, recipient) + self.sign * max(0, amount) if self.sign else amount
            change_resource(game, occasion, resource, recipient, value)


class Lose(Gain):
    kind, sentence, sign = "lose", "{whom} loses {amount} {resource}", -1


class Set(Gain):
    kind, sentence, sign = "set", "{whom} sets {resource} to {amount}", 0


class Refill(OutcomeBlock):
    """To its maximum or, if it has none, to what it starts at."""

    kind = "refill"
    sentence = "{whom} regains all their {resource}"

    resource: ResourceName

    def apply(self, game: Game, occasion: Occasion, recipient: Creature) -> None:
        resource = occasion.resource(game, self.resource, recipient)
        if resource and not resource.derived and any(each.id == resource.id for each in game.resources(recipient)):
            most = resource.most(game, recipient)
            change_resource(
                game, occasion, resource, recipient, resource.full(game, recipient) if most is None else most
            )


class GrantAction(OutcomeBlock):
    """An action that only its own turn can use waits for that turn."""

    kind = "action"
    sentence = "{whom} is granted {action}"
    choices = {"action": ACTIONS}

    action: ActionName = "main"

    def apply(self, game: Game, occasion: Occasion, recipient: Creature) -> None:
        action = game.system.actions.get(action_kind(game, self.action))
        if not action or recipient not in game.combatants:
            return
        waits = action.usable == "own_turn" and (not game.is_turn_of(recipient) or TURN_OVER.of(recipient))
        count = movement.speed(game, recipient) if action.is_distance else 1
        if waits:
            Tally(f"{occasion.key}:owed:{action.id}", "encounter").add(recipient, count)
        else:
            actions.gain(recipient, action.id, count)
        what = f"one more {action.label.lower()}"
        what = f"{game.rulebook.distance(count)} of movement" if action.is_distance else what
        game.tell("action_granted", f"{recipient} gets {what}{' on their next turn' if waits else ''}.", recipient)


@carried.rule.on(TurnStarted)
def pay_what_is_owed(game: Game, creature: Creature, started: TurnStarted) -> None:
    tallies = creature.tallies.get("encounter", {})
    for key in [key for key in tallies if ":owed:" in key]:
        if count := tallies.pop(key):
            actions.gain(creature, key.rpartition(":")[2], count)


@carried.rule.on(TurnEnded)
def note_the_turn_is_over(game: Game, creature: Creature, ended: TurnEnded) -> None:
    TURN_OVER.add(creature)
