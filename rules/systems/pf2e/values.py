"""Raising and lowering valued conditions. Of several effects with one condition, the highest value counts."""

from rules.core.effects import active_effects
from rules.core.effects.conditions import conditions, effects_with
from rules.effect import SimpleEffect
from rules.game import Game
from rules.rule import Rule
from rules.state import Creature
from rules.systems.pf2e.penalties import drain_per_point
from rules.triggers import EffectEnded, EncounterEnded

rule = Rule()


def value_of(game: Game, creature: Creature, condition: str) -> int:
    return conditions(game, creature).get(condition, 0)


def lower(game: Game, creature: Creature, condition: str, by: int = 1) -> None:
    for effect in effects_with(game, creature, condition):
        active_effects.set_value(game, creature, effect, condition, effect.conditions[condition] - by)


def raise_by_one(game: Game, creature: Creature, condition: str) -> None:
    if held := effects_with(game, creature, condition):
        highest = max(held, key=lambda effect: effect.conditions[condition])
        active_effects.set_value(game, creature, highest, condition, highest.conditions[condition] + 1)
    else:
        active_effects.give(game, creature, SimpleEffect(condition=condition))


@rule.on(EffectEnded)
def drained_hit_points_stay_lost(game: Game, creature: Creature, ended: EffectEnded) -> None:
    if eased := max(0, ended.effect.conditions.get("drained", 0) - value_of(game, creature, "drained")):
        creature.damage += min(eased * drain_per_point(creature), creature.sheet.max_hp - 1)


@rule.on(EncounterEnded)
def what_fades_by_turns_is_over(game: Game, creature: Creature, trigger: EncounterEnded) -> None:
    for condition in ("frightened", "stunned"):
        for effect in effects_with(game, creature, condition):
            if not effect.until and not effect.duration:
                active_effects.drop_condition(game, creature, effect, condition, quietly=True)
