"""Marks and grabs, which last only while their source can keep them up."""

from rules.core.effects import active_effects
from rules.core.effects.conditions import effects_with, has
from rules.core.space.movement import Moved, broken_holds
from rules.game import Game
from rules.rule import Rule
from rules.state import Creature
from rules.systems.dnd4e.conditions import CANNOT_ACT
from rules.triggers import CommandEnded, EffectAdded

BROKEN_BY = {"marked": ("unconscious",), "grabbed": CANNOT_ACT}

rule = Rule()


@rule.on(EffectAdded)
def newest_mark_wins(game: Game, creature: Creature, added: EffectAdded) -> None:
    if "marked" in added.effect.conditions:
        for mark in effects_with(game, creature, "marked"):
            if mark is not added.effect:
                active_effects.drop_condition(game, creature, mark, "marked", quietly=True)


@rule.watches(CommandEnded)
def let_go(game: Game, trigger: CommandEnded) -> None:
    for bearer in game.creatures.values():
        for condition, breakers in BROKEN_BY.items():
            for effect in effects_with(game, bearer, condition):
                source = game.creatures.get(effect.source or "")
                if effect.source and (not source or not source.alive or has(game, source, *breakers)):
                    active_effects.drop_condition(game, bearer, effect, condition)


@rule.on(Moved)
def out_of_range(game: Game, mover: Creature, move: Moved) -> None:
    for victim, grab in broken_holds(game, move, "grabbed"):
        active_effects.drop_condition(game, victim, grab, "grabbed")
