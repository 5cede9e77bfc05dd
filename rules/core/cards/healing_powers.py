"""Spends a power and heals, by an amount that the sender gives. It is for the API: screens send `play_card`."""

from typing import Literal

from rules.command import ActorAtTargets, Result
from rules.core.cards import powers, spells
from rules.core.damage.hit_point_commands import AmountCommand, heal_targets
from rules.fields import Name
from rules.game import Game
from rules.rule import Rule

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
    powers.tell_used(game, actor, power)
    return heal_targets(game, command)
