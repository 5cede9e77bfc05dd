"""The start and the end of a turn, and the saves that end effects."""

from typing import Literal

from pydantic import Field

from rules.core.cards import powers
from rules.core.damage import regeneration
from rules.core.damage.dealing import Harm, deal
from rules.core.effects import durations
from rules.core.effects.active_effects import AddEffect
from rules.core.rolls import dice_term
from rules.core.saves.own_saves import known_save
from rules.core.saves.repeated_saves import RepeatedSaves
from rules.core.saves.threats import save_tag
from rules.dice import Formula
from rules.effect import Edge
from rules.fields import Count, Model, Word
from rules.game import Game
from rules.rule import Extension, Rule
from rules.state import Creature
from rules.systems.dnd5e import dying
from rules.triggers import EffectAdded

SAVES = RepeatedSaves("save", "con", 10)
AT_THE_END = "ongoing-at-end"

rule = Rule()
rule.asks(SAVES.kind)


class OwnTiming(Model):
    ongoing_at: Literal["start", "end"] = Field("start", description="The edge of the bearer's turn that hurts.")
    save_ability: Word | None = Field(None, description="With `save_dc`: the save that ends it.")
    save_dc: Count | None = None


rule.extends(Extension(AddEffect, OwnTiming))


@rule.on(EffectAdded)
def note_its_timing(game: Game, bearer: Creature, added: EffectAdded) -> None:
    if isinstance(timing := game.command, OwnTiming):
        added.effect.tags += [AT_THE_END] if timing.ongoing_at == "end" else []
        if timing.save_dc is not None:
            added.effect.tags.append(
                save_tag(known_save(game, timing.save_ability or SAVES.usual_ability), timing.save_dc)
            )


def start(game: Game, creature: Creature) -> None:
    durations.tick(game, creature, "start")
    powers.roll_recharges(game, creature)
    regeneration.regenerate(game, creature)
    dying.rise_or_die(game, creature)
    _take_ongoing_damage(game, creature, "start")
    dying.ask_for_a_death_save(game, creature)


def end(game: Game, creature: Creature) -> None:
    _take_ongoing_damage(game, creature, "end")
    with SAVES.asked_before(game, creature, game.effects(creature)):
        durations.tick(game, creature, "end")


def _take_ongoing_damage(game: Game, creature: Creature, edge: Edge) -> None:
    due = [(e, e.ongoing) for e in game.effects(creature) if e.ongoing and (AT_THE_END in e.tags) == (edge == "end")]
    weakest_first = sorted(due, key=lambda each: Formula.parse(each[1].amount).average)
    for effect, ongoing in {effect.name.casefold(): (effect, ongoing) for effect, ongoing in weakest_first}.values():
        if creature.alive:
            amount = game.sum([dice_term(game, Formula.parse(ongoing.amount))])
            harm = Harm(max(0, amount.total), frozenset(ongoing.damage_types))
            deal(game, creature, [harm], reason=effect.name, numbers=[amount.explained("Damage")])
