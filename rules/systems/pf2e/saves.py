"""Basic saves, and the saves that end an affliction."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from fractions import Fraction

from rules.core.degrees import DEGREES, Grading, four_degrees
from rules.core.policies import judging
from rules.core.saves import own_saves
from rules.core.saves.repeated_saves import RepeatedSaves
from rules.game import Game
from rules.numbers import Quantity
from rules.rule import Rule
from rules.state import Creature

BASIC_SAVE = Grading(four_degrees, DEGREES, Fraction(2), failure_is_a_critical_hit=True, own_results_replace=False)
AFFLICTIONS = RepeatedSaves("affliction-save", "fortitude")

rule = Rule()
rule.asks(AFFLICTIONS.kind)


@rule.sets(judging.SAVES)
def four_degrees_for_everyone(game: Game, save: Quantity) -> Grading:
    return BASIC_SAVE


@rule.supplies(own_saves.SAVE_SITUATIONS)
def situations_of_a_save(game: Game, creature: Creature) -> Iterator[str]:
    yield from ("cover", "greater-cover", "area", "magical")


def repeats_asked_before(game: Game, creature: Creature) -> AbstractContextManager[None]:
    """Persistent damage has its flat check instead."""
    return AFFLICTIONS.asked_before(game, creature, (effect for effect in game.effects(creature) if not effect.ongoing))
