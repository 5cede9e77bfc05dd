"""Exhaustion: 2014's ladder, and 2024's penalty for each level."""

from collections.abc import Iterator

from rules.core.damage import health
from rules.core.effects import active_effects
from rules.core.effects.conditions import conditions, effects_with
from rules.fields import Model
from rules.game import Game
from rules.memory import Slot
from rules.numbers import HALF, Quantity, Term
from rules.rule import Rule
from rules.state import Creature
from rules.systems.dnd5e.vocabulary import is_2024
from rules.triggers import CommandEnded, EffectAdded

DEADLY = 6

rule = Rule()


class Halved(Model):
    by: int = 0


HALVED = Slot("halved_maximum", Halved)


def level(game: Game, creature: Creature) -> int:
    return conditions(game, creature).get("exhaustion", 0)


@rule.on(EffectAdded)
def levels_add_up(game: Game, creature: Creature, added: EffectAdded) -> None:
    if "exhaustion" not in added.effect.conditions:
        return
    held = effects_with(game, creature, "exhaustion")
    total = min(DEADLY, sum(effect.conditions["exhaustion"] for effect in held))
    for earlier in (effect for effect in held if effect is not added.effect):
        active_effects.drop_condition(game, creature, earlier, "exhaustion", quietly=True)
    if total != added.effect.conditions["exhaustion"]:
        active_effects.set_value(game, creature, added.effect, "exhaustion", total)
    if total == DEADLY:
        health.fall(game, creature, "dead")


def recover(game: Game, creature: Creature) -> None:
    for effect in effects_with(game, creature, "exhaustion"):
        active_effects.set_value(game, creature, effect, "exhaustion", effect.conditions["exhaustion"] - 1)
    _follow_the_maximum(game, creature)


@rule.modifies("attack", "save", "check", "initiative")
def d20_tests(game: Game, roll: Quantity) -> Iterator[Term]:
    levels = level(game, roll.subject)
    if levels and is_2024(game):
        yield Term(f"Exhaustion {levels}", -2 * levels)
    elif levels >= (3 if roll.name in ("attack", "save") else 1):
        yield Term(f"Exhaustion {levels}", stage="disadvantage")


@rule.modifies("speed")
def slower(game: Game, quantity: Quantity) -> Iterator[Term]:
    levels = level(game, quantity.subject)
    if levels and is_2024(game):
        yield Term(f"Exhaustion {levels}", -5 * levels)
    elif levels >= 2:
        yield Term(f"Exhaustion {levels}", 0 if levels >= 5 else HALF, "scale")


def _is_frail(game: Game, creature: Creature) -> bool:
    return bool(creature.effects) and not is_2024(game) and level(game, creature) >= 4


@rule.modifies("max_hp")
def frail(game: Game, quantity: Quantity) -> Iterator[Term]:
    if _is_frail(game, quantity.subject):
        yield Term("Exhaustion", HALF, "scale")


def _follow_the_maximum(game: Game, creature: Creature) -> None:
    """The core moves hit points with their maximum. Here they stay as they are, unless they no longer fit."""
    cut = creature.sheet.max_hp - health.max_hp(game, creature) if _is_frail(game, creature) else 0
    if change := cut - creature.slots.get(HALVED.key, {}).get("by", 0):
        creature.damage = max(0, creature.damage - change)
        HALVED.write(creature, Halved(by=cut))


@rule.watches(CommandEnded)
def keep_hit_points(game: Game, trigger: CommandEnded) -> None:
    for creature in game.creatures.values():
        _follow_the_maximum(game, creature)
