"""Spells and features that restore hit points, in one tap and one log line."""

from collections.abc import Iterator
from typing import Literal

from rules.command import ActorAtTargets, Result
from rules.core.cards import powers, spells
from rules.core.damage.hit_point_commands import AmountCommand, heal_targets
from rules.fields import Name
from rules.game import Game
from rules.offers import Input, Offer
from rules.rule import Rule
from rules.sheet import Power
from rules.state import Creature

rule = Rule()


class HealWith(ActorAtTargets, AmountCommand, spells.SlotChoice):
    """Spends the actor's power, with its action and slot, and heals."""

    type: Literal["heal_with"] = "heal_with"
    power: Name


@rule.handles(HealWith)
def heal_with(game: Game, command: HealWith) -> Result:
    actor = game.creature(command.actor)
    power = powers.find_power(actor, command.power)
    powers.spend_power(game, actor, power)
    game.tell("power_used", f"{actor} uses {power.name}.", actor, power=power.name)
    return heal_targets(game, command)


def offers(game: Game, creature: Creature, power: Power, refusal: str | None) -> Iterator[Offer]:
    if power.healing:
        inputs = [
            Input("targets", "Whom", "creatures", aimed_at="allies"),
            Input("roll", "Dice or total", "dice", default=power.healing),
            *spells.slot_input(game, creature, power),
        ]
        command = {"type": "heal_with", "actor": creature.id, "power": power.name}
        yield Offer("Heal", command, inputs, note=f"heals {power.healing}", refusal=refusal)
