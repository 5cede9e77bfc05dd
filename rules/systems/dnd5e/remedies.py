"""The Shield spell, as a reaction to a hit."""

from collections.abc import Iterator

from rules.core.cards import powers, spells
from rules.core.corrections.last_blow import REMEDIES, Remedy
from rules.core.turns import actions
from rules.game import Game
from rules.rule import Rule
from rules.state import Creature

rule = Rule()


def _without_a_reaction(game: Game, creature: Creature) -> str | None:
    spent = creature.state == "up" and not actions.left(game, creature, "reaction")
    return f"{creature} has no reaction left." if spent else None


def _cannot_shield(game: Game, creature: Creature) -> str | None:
    shield = powers.find_power(creature, "Shield")
    counted = not shield.limited and game.gather(spells.SLOTS, creature)
    no_slot = f"{creature} has no spell slot left." if counted and not spells.slots_left(game, creature, 1) else None
    return _without_a_reaction(game, creature) or powers.exhausted(creature, shield) or no_slot


def _cast_shield(game: Game, creature: Creature) -> None:
    powers.spend_power(game, creature, powers.find_power(creature, "Shield"), "reaction")


@rule.supplies(REMEDIES)
def shield_spell(game: Game, creature: Creature) -> Iterator[Remedy]:
    sheet = creature.sheet
    if (shield := sheet.power("Shield")) and (shield.slot or shield.cost == "reaction"):
        yield Remedy(
            "shield",
            "Shield",
            "defense",
            amount=5,
            until="target_turn_start",
            note="Reaction. +5 AC, against this attack too, until your next turn.",
            pay=_cast_shield,
            why_not=_cannot_shield,
        )
