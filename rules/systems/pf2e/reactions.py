"""Reactive Strike and Shield Block, for those whose sheet has them."""

from collections.abc import Iterator

from rules.core.corrections.last_blow import REMEDIES, Remedy
from rules.core.effects.conditions import tagged
from rules.core.space import opportunities
from rules.game import Game
from rules.rule import Rule
from rules.state import Creature
from rules.systems.pf2e.vocabulary import DAMAGE_TYPES, PHYSICAL
from rules.triggers import Activity

REACTIVE_STRIKE = opportunities.Reaction(
    "reactive-strike", "Reactive Strike", frozenset({"moves", "shoots", "gestures", "manipulates"})
)

rule = Rule()


def has_ability(creature: Creature, *names: str) -> bool:
    """Files list an ability as a feature, a trait or a power, and may add a remark to its name."""
    sheet = creature.sheet
    listed = (*sheet.features, *(trait.name for trait in sheet.traits), *(power.name for power in sheet.powers))
    return any(name.casefold().startswith(names) for name in listed)


@rule.supplies(opportunities.REACTIONS)
def reactive_strike(game: Game, creature: Creature) -> Iterator[opportunities.Reaction]:
    if has_ability(creature, "reactive strike", "attack of opportunity"):
        yield REACTIVE_STRIKE


@rule.on(Activity)
def move_actions_provoke(game: Game, creature: Creature, activity: Activity) -> None:
    if activity.tags & {"stride", "crawl", "stand", "drop-prone"}:
        opportunities.provoke(game, creature, "moves")


def _shield_is_down(game: Game, creature: Creature) -> str | None:
    return None if tagged(game, creature, "shield raised") else f"{creature} has not raised a shield."


def _is_a_physical_attack(tags: frozenset[str]) -> bool:
    """Damage that is called out with no type is taken to be one."""
    return "save" not in tags and (bool(tags.intersection(PHYSICAL)) or not tags.intersection(DAMAGE_TYPES))


@rule.supplies(REMEDIES)
def shield_block(game: Game, creature: Creature) -> Iterator[Remedy]:
    if hardness := creature.sheet.shield_hardness:
        note = f"A reaction. Your shield takes {hardness} off the damage."
        yield Remedy(
            "shield-block",
            "Shield Block",
            "reduce",
            amount=hardness,
            cost="reaction",
            note=note,
            why_not=_shield_is_down,
            suits=_is_a_physical_attack,
        )
