"""Readying an action, and setting it off."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from rules.command import ActorCommand
from rules.core.effects import active_effects
from rules.core.effects.conditions import tagged
from rules.core.turns import actions, initiative
from rules.core.turns.acts import action_panel
from rules.effect import SimpleEffect
from rules.errors import Refusal
from rules.fields import Phrase
from rules.game import Game
from rules.offers import Input, Offer, Panel
from rules.rule import PANELS, Rule
from rules.state import Creature
from rules.triggers import Activity

rule = Rule()


class Ready(ActorCommand):
    """Holds an action until its trigger, or until the actor's next turn."""

    type: Literal["ready"] = "ready"
    plan: Phrase = Field("", description="The action and its trigger.")


class UseReadied(ActorCommand):
    """Spends the actor's reaction, and makes its next activity this turn cost nothing."""

    type: Literal["use_readied"] = "use_readied"


def _readying(game: Game, creature: Creature) -> Activity:
    return Activity(creature, "Ready", game.system.main_action, game.system.ready_cost, frozenset({"ready"}))


def _reacting(game: Game, creature: Creature) -> Activity:
    return Activity(creature, "Readied action", game.system.reaction, tags=frozenset({"readied"}))


@rule.handles(Ready)
def ready(game: Game, command: Ready) -> None:
    actor = game.creature(command.actor)
    if not actions.is_counting(game, actor):
        raise Refusal("An action can be readied only during an encounter.")
    actions.spend(game, _readying(game, actor))
    # Everyone can read an effect, so a foe's plan stays in the GM's log.
    held = SimpleEffect(name="Readied", until="target_turn_start", note=command.plan if actor.is_open else "")
    active_effects.give(game, actor, held, tags=("readied",), quietly=True)
    game.tell("readied", f"{actor} readies an action{actor.aside(f': {command.plan}' if command.plan else '')}.", actor)


@rule.handles(UseReadied)
def use_readied(game: Game, command: UseReadied) -> None:
    actor = game.creature(command.actor)
    if not (held := tagged(game, actor, "readied")):
        raise Refusal(f"{actor} has no readied action.")
    actions.spend(game, _reacting(game, actor))
    active_effects.end(game, actor, held[0], quietly=True)
    actions.PREPAID.add(actor)
    if game.system.ready_moves_initiative and game.acting:
        initiative.move_beside(game, actor, game.acting)
    game.tell("readied_used", f"{actor} takes their readied action.", actor)


@rule.supplies(PANELS)
def ready_offers(game: Game, creature: Creature) -> Iterator[Panel]:
    if held := tagged(game, creature, "readied"):
        refusal = actions.hindrance(game, _reacting(game, creature))
        command = {"type": "use_readied", "actor": creature.id}
        offer = Offer("The trigger happened", command, note=held[0].note, refusal=refusal)
        yield Panel("readied", "Readied action", [offer], urgent=True)
    elif actions.PREPAID.of(creature):
        yield Panel("readied", "Readied action", notes=["The next action is already paid for."], urgent=True)
    elif actions.is_counting(game, creature):
        readying = _readying(game, creature)
        offer = Offer(
            "Ready",
            {"type": "ready", "actor": creature.id},
            [Input("plan", "What, and when", "text", required=False)],
            note=f"{actions.price_label(game, readying)}. Hold an action for a trigger.",
            refusal=actions.hindrance(game, readying),
        )
        yield action_panel(offer)
