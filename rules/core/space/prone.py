"""Falling prone and standing up, which the three games price differently but do alike."""

from collections.abc import Iterator

from rules.core.damage.vitals import COUNTS, Count
from rules.core.effects import active_effects
from rules.core.effects.conditions import effects_with, has
from rules.core.turns.acts import Act
from rules.effect import SimpleEffect
from rules.game import Game
from rules.rule import Rule
from rules.state import Creature
from rules.triggers import Dropped, EffectAdded

rule = Rule()


def _collapse(game: Game, creature: Creature) -> None:
    """Prone is an effect of its own, since the creature is still prone when it wakes."""
    has_room = len(creature.effects) < active_effects.MAX_EFFECTS
    if creature.alive and has_room and not effects_with(game, creature, "prone"):
        fallen = SimpleEffect(condition="prone", until="encounter_end" if game.table.encounter else None)
        active_effects.give(game, creature, fallen, quietly=True)


@rule.on(Dropped)
def fall_prone(game: Game, creature: Creature, dropped: Dropped) -> None:
    _collapse(game, creature)


@rule.on(EffectAdded)
def faint(game: Game, creature: Creature, added: EffectAdded) -> None:
    if "unconscious" in added.effect.conditions:
        _collapse(game, creature)


@rule.on(EffectAdded)
def nobody_is_prone_twice(game: Game, creature: Creature, added: EffectAdded) -> None:
    if "prone" in added.effect.conditions and not added.effect.until and not added.effect.duration:
        for earlier in effects_with(game, creature, "prone"):
            if earlier is not added.effect:
                active_effects.drop_condition(game, creature, earlier, "prone", quietly=True)


@rule.supplies(COUNTS)
def a_fall_leaves_it_prone(game: Game, creature: Creature) -> Iterator[Count]:
    yield Count("Prone", lambda game, who: int(bool(effects_with(game, who, "prone"))), _set_prone)


def _set_prone(game: Game, creature: Creature, prone: int) -> None:
    if prone:
        _collapse(game, creature)
    else:
        active_effects.end_condition(game, creature, "prone", quietly=True)


def drop_prone(game: Game, creature: Creature, command: Act) -> None:
    active_effects.give(game, creature, SimpleEffect(condition="prone"))


def stand(game: Game, creature: Creature, command: Act) -> None:
    active_effects.end_condition(game, creature, "prone", quietly=True)
    game.tell("acted", f"{creature} stands up.", creature, action="stand")


def if_prone(game: Game, creature: Creature) -> str | None:
    return f"{creature} is prone." if has(game, creature, "prone") else None


def unless_prone(game: Game, creature: Creature) -> str | None:
    return None if has(game, creature, "prone") else f"{creature} is not prone."
