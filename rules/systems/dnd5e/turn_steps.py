"""The start and the end of a turn, and the saves that end effects."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from rules.command import Result
from rules.core import durations, effects, health, powers, prompts
from rules.core.damage import Harm, deal
from rules.core.degrees import succeeded
from rules.core.effects import AddEffect
from rules.core.legendary_resistance import spend_a_use, uses_left
from rules.core.own_saves import known_save, save_offer
from rules.core.rolls import dice_term
from rules.core.threats import Threat, roll_against, save_behind, save_tag
from rules.dice import Formula
from rules.effect import Edge, Effect
from rules.fields import Count, Model, Word
from rules.game import Game
from rules.offers import Input, Offer
from rules.rule import Extension, PromptKind, Rule
from rules.state import Creature, Prompt
from rules.systems.dnd5e import dying
from rules.systems.dnd5e.vocabulary import ABILITIES
from rules.triggers import EffectAdded

USUAL_SAVE = ("con", 10)
AT_THE_END = "ongoing-at-end"

rule = Rule()


class OwnTiming(Model):
    ongoing_at: Literal["start", "end"] = Field("start", description="The edge of the bearer's turn that hurts.")
    save_ability: Word | None = Field(None, description="With `save_dc`: the save that ends it.")
    save_dc: Count | None = None


class RepeatedSave(Model):
    ability: Word | None = Field(None, description="Where the effect does not say. It is remembered.")
    dc: Count | None = None
    legendary_resistance: bool = Field(False, description="Spend a use if the save fails.")


rule.extends(Extension(AddEffect, OwnTiming))


@rule.on(EffectAdded)
def note_its_timing(game: Game, bearer: Creature, added: EffectAdded) -> None:
    if isinstance(timing := game.command, OwnTiming):
        added.effect.tags += [AT_THE_END] * (timing.ongoing_at == "end")
        if timing.save_dc is not None:
            added.effect.tags.append(save_tag(known_save(game, timing.save_ability or USUAL_SAVE[0]), timing.save_dc))


def start(game: Game, creature: Creature) -> None:
    durations.tick(game, creature, "start")
    powers.roll_recharges(game, creature)
    regeneration = max(holder.regeneration for holder in (creature.sheet, *game.effects(creature)))
    if regeneration and creature.state == "up" and creature.damage:
        health.heal(game, creature, regeneration, "Regeneration")
    _take_ongoing_damage(game, creature, "start")
    dying.ask_for_a_death_save(game, creature)


def end(game: Game, creature: Creature) -> None:
    _take_ongoing_damage(game, creature, "end")
    for effect in game.effects(creature):
        if effect.until == "save_ends" and creature.alive:
            prompts.ask(game, SAVE, creature, f"Save against {effect.name}.", effect=effect.id)
    durations.tick(game, creature, "end")


def _take_ongoing_damage(game: Game, creature: Creature, edge: Edge) -> None:
    due = [(e, e.ongoing) for e in game.effects(creature) if e.ongoing and (AT_THE_END in e.tags) == (edge == "end")]
    weakest_first = sorted(due, key=lambda each: Formula.parse(each[1].amount).average)
    for effect, ongoing in {effect.name.casefold(): (effect, ongoing) for effect, ongoing in weakest_first}.values():
        if creature.alive:
            amount = game.sum([dice_term(game, Formula.parse(ongoing.amount))])
            harm = Harm(max(0, amount.total), frozenset(ongoing.damage_types))
            deal(game, creature, [harm], reason=effect.name, numbers=[amount.explained("Damage")])


def _effect_of(game: Game, prompt: Prompt) -> Effect | None:
    creature = game.creatures[prompt.creature]
    return next((e for e in game.effects(creature) if e.id == prompt.data["effect"] and creature.alive), None)


def _repeat(game: Game, prompt: Prompt, answer: RepeatedSave) -> Result:
    creature, effect = game.creatures[prompt.creature], _effect_of(game, prompt)
    if not effect:
        return None
    ability, dc = save_behind(effect) or USUAL_SAVE
    if answer.ability or answer.dc is not None:
        ability, dc = known_save(game, answer.ability or ability), dc if answer.dc is None else answer.dc
        effect.tags.insert(0, save_tag(ability, dc))
    threat = Threat(ability=ability, dc=dc, source=effect.source, tags=game.command.situation)
    roll, degree = roll_against(game, threat, creature)
    if answer.legendary_resistance and not succeeded(degree):
        degree = spend_a_use(game, creature, "success" if degree == "failure" else "failure")
    following = effect.aftereffect if succeeded(degree) else effect.first_failed_save
    if succeeded(degree) or following:
        effects.end(game, creature, effect)
    if following:
        source = game.creatures.get(effect.source or "", creature)
        effects.give(game, creature, following, source, tags=tuple(effect.tags))
    return {"total": roll and roll.total, "degree": degree}


def _offers(game: Game, prompt: Prompt) -> Iterator[Offer]:
    creature, effect = game.creatures[prompt.creature], _effect_of(game, prompt)
    if effect and (known := save_behind(effect)):
        threat = Threat(ability=known[0], dc=known[1], source=effect.source)
        offer = save_offer(game, threat, creature, prompts.answer_command(prompt))
    else:
        inputs = [
            Input("ability", "Save", "choice", ABILITIES, default=USUAL_SAVE[0]),
            Input("dc", "DC", "number", default=USUAL_SAVE[1]),
        ]
        offer = Offer("Roll the save", prompts.answer_command(prompt), inputs, rolls=True)
    if uses_left(game, creature):
        label = "Legendary Resistance if it fails"
        offer.inputs.append(Input("legendary_resistance", label, "check", default=False, required=False))
    yield offer


SAVE = rule.asks(PromptKind("save", RepeatedSave, _repeat, _offers, lambda game, p: _effect_of(game, p) is not None))
