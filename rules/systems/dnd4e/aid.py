"""Aiding an ally's attack, defense or check."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from rules.command import ActorCommand, Result
from rules.core.effects import active_effects
from rules.core.rolls import roll_check
from rules.core.turns import actions
from rules.core.turns.acts import action_panel
from rules.effect import Modifier, SimpleEffect
from rules.errors import Malformed, Refusal
from rules.fields import Id, Word
from rules.game import Game
from rules.offers import Input, Offer, Panel
from rules.rule import PANELS, Rule
from rules.state import Creature
from rules.triggers import Activity

rule = Rule()


class Aid(ActorCommand):
    """A standard action: +2 to the target's next attack, to its defenses against one, or to a check."""

    type: Literal["aid"] = "aid"
    target: Id
    to: Word = Field("attack", description="`attack`, `defenses` or a skill. Aiding a skill takes a check.")

    def affected(self, game: Game) -> list[Creature]:
        return [game.creature(self.target)]


def _aiding(creature: Creature) -> Activity:
    return Activity(creature, "Aid", "standard", tags=frozenset({"aid"}))


@rule.handles(Aid)
def aid(game: Game, command: Aid) -> Result:
    helper, target, amount = game.creature(command.actor), game.creature(command.target), 2
    if command.to not in ("attack", "defenses", *game.system.skills):
        raise Malformed("Aid an attack, defenses or a skill.")
    if helper is target:
        raise Refusal(f"{helper} can aid only someone else.")
    actions.spend(game, _aiding(helper))
    numbers = []
    if command.to in game.system.skills:
        _, roll = roll_check(game, helper, command.to)
        amount = 2 if roll.total >= 10 + int(helper.sheet.level) // 2 else -1
        numbers.append(roll.explained(command.to.capitalize()))
    bonus = Modifier(to=command.to, amount=amount)
    spec = SimpleEffect(
        name="Aid" if helper.hidden else f"Aid from {helper.name}"[:120],
        modifiers=[bonus],
        once=True,
        until="source_turn_end",
    )
    active_effects.give(game, target, spec, helper, quietly=True)
    game.tell("aided", f"{helper} aids {target}: {amount:+} to {command.to}.", target, numbers=numbers, actor=helper)
    return {"bonus": amount}


@rule.supplies(PANELS)
def aid_offer(game: Game, creature: Creature) -> Iterator[Panel]:
    choices = {each: each.capitalize() for each in ("attack", "defenses", *game.system.skills)}
    inputs = [
        Input("target", "Ally", "creature", aimed_at="other allies"),
        Input("to", "With", "choice", choices, default="attack"),
        *game.added_inputs(Aid, creature),
    ]
    note, refusal = "Standard. +2 to one roll, or against one attack.", actions.hindrance(game, _aiding(creature))
    yield action_panel(Offer("Aid another", {"type": "aid", "actor": creature.id}, inputs, note, refusal))
