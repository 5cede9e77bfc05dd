"""Ongoing damage, at the start of a turn."""

from rules.core.damage.dealing import Harm, deal
from rules.core.effects import active_effects
from rules.core.rolls import dice_term
from rules.dice import Formula
from rules.effect import Effect, Ongoing
from rules.game import Game
from rules.rule import Rule
from rules.state import Creature
from rules.triggers import EffectAdded

rule = Rule()


def take_ongoing_damage(game: Game, creature: Creature) -> None:
    worst: dict[frozenset[str], Ongoing] = {}
    for ongoing in sorted((effect.ongoing for effect in game.effects(creature) if effect.ongoing), key=_size):
        worst[frozenset(ongoing.damage_types)] = ongoing
    for types, ongoing in worst.items():
        if creature.alive:
            amount = int(dice_term(game, Formula.parse(ongoing.amount)).amount)
            deal(game, creature, [Harm(amount, types)], reason="ongoing")


def _size(ongoing: Ongoing) -> int:
    return Formula.parse(ongoing.amount).average


def _plain_ongoing(effect: Effect) -> Ongoing | None:
    sequel = effect.aftereffect or effect.first_failed_save
    does_more = effect.conditions or effect.modifiers or effect.mechanics or sequel
    return effect.ongoing if effect.until == "save_ends" and not does_more else None


@rule.on(EffectAdded)
def keep_the_worse(game: Game, creature: Creature, added: EffectAdded) -> None:
    """Only the highest of a type counts, so there is one of it to save against."""
    if not (new := _plain_ongoing(added.effect)):
        return
    for effect in game.effects(creature):
        old = _plain_ongoing(effect)
        if old and effect is not added.effect and set(old.damage_types) == set(new.damage_types):
            active_effects.end(game, creature, effect if _size(old) <= _size(new) else added.effect)
            return
