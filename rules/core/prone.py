"""Falling prone and standing up, which the three games price differently but do alike."""

from rules.core import effects
from rules.core.acts import Act
from rules.core.conditions import effects_with, has
from rules.effect import Stage, Until
from rules.game import Game
from rules.rule import Rule
from rules.state import Creature
from rules.triggers import Dropped, EffectAdded

rule = Rule()


def collapse(game: Game, creature: Creature, until: Until | None = None) -> None:
    """As an effect of its own, since the creature is still prone when it wakes."""
    has_room = len(creature.effects) < effects.MAX_EFFECTS
    if creature.alive and has_room and not effects_with(game, creature, "prone"):
        effects.give(game, creature, Stage(condition="prone", until=until), quietly=True)


@rule.on(Dropped)
def fall_prone(game: Game, creature: Creature, dropped: Dropped) -> None:
    collapse(game, creature)


@rule.on(EffectAdded)
def faint(game: Game, creature: Creature, added: EffectAdded) -> None:
    if "unconscious" in added.effect.conditions:
        collapse(game, creature)


def drop_prone(game: Game, creature: Creature, command: Act) -> None:
    effects.give(game, creature, Stage(condition="prone"))


def stand(game: Game, creature: Creature, command: Act) -> None:
    effects.end_condition(game, creature, "prone", quietly=True)
    game.tell("acted", f"{creature} stands up.", creature, action="stand")


def if_prone(game: Game, creature: Creature) -> str | None:
    return f"{creature} is prone." if has(game, creature, "prone") else None


def unless_prone(game: Game, creature: Creature) -> str | None:
    return None if has(game, creature, "prone") else f"{creature} is not prone."
