"""Basic saves, and the saves that end an affliction."""

from collections.abc import Iterator
from fractions import Fraction

from rules.command import Result
from rules.core import effects, own_saves, prompts
from rules.core.degrees import DEGREES, GRADINGS, Grading, four_degrees, succeeded
from rules.core.threats import Threat, roll_against, save_behind
from rules.effect import Effect
from rules.errors import Malformed
from rules.fields import Count, Model, Word
from rules.game import Game
from rules.offers import Input, Offer
from rules.rule import PromptKind, Rule
from rules.state import Creature, Prompt
from rules.systems.pf2e.vocabulary import SAVES

BASIC_SAVE = Grading(four_degrees, DEGREES, Fraction(2), failure_is_a_critical_hit=True, own_results_replace=False)

rule = Rule()


@rule.supplies(GRADINGS)
def four_degrees_for_everyone(game: Game, creature: Creature) -> Iterator[Grading]:
    yield BASIC_SAVE


@rule.supplies(own_saves.SAVE_SITUATIONS)
def cover_helps_reflex(game: Game, creature: Creature) -> Iterator[str]:
    yield from ("cover", "greater-cover")


class RepeatedSave(Model):
    """Needed only for an effect that did not come from a failed save."""

    ability: Word = "fortitude"
    dc: Count | None = None


def ask_for_repeats(game: Game, creature: Creature) -> None:
    for effect in game.effects(creature) if creature.alive else ():
        if effect.until == "save_ends" and not effect.ongoing:
            prompts.ask(game, REPEAT, creature, f"Save against {effect.name}.", effect=effect.id)


def _effect(game: Game, prompt: Prompt) -> Effect | None:
    held = game.effects(game.creatures[prompt.creature])
    return next((effect for effect in held if effect.id == prompt.data["effect"]), None)


def _threat(effect: Effect | None) -> Threat | None:
    known = effect and save_behind(effect)
    return Threat(ability=known[0], dc=known[1], source=effect.source) if effect and known else None


def _resolve(game: Game, prompt: Prompt, answer: RepeatedSave) -> Result:
    creature, effect = game.creatures[prompt.creature], _effect(game, prompt)
    threat = _threat(effect)
    if not threat and answer.dc is not None:
        threat = Threat(ability=own_saves.known_save(game, answer.ability), dc=answer.dc)
    if not threat or not effect:
        raise Malformed("Give the DC to save against.")
    roll, degree = roll_against(game, threat, creature)
    follows = effect.aftereffect if succeeded(degree) else effect.first_failed_save
    if succeeded(degree) or follows:
        effects.end(game, creature, effect)
    if follows:
        effects.give(
            game, creature, follows, game.creatures.get(effect.source or "", creature), tags=tuple(effect.tags)
        )
    return {"total": roll and roll.total, "degree": degree}


def _offers(game: Game, prompt: Prompt) -> Iterator[Offer]:
    command = prompts.answer_command(prompt)
    if threat := _threat(_effect(game, prompt)):
        yield own_saves.save_offer(game, threat, game.creatures[prompt.creature], command)
    else:
        inputs = [Input("ability", "Save", "choice", SAVES, "fortitude"), Input("dc", "DC", "number")]
        yield Offer("Roll the save", command, inputs, rolls=True)


def _stands(game: Game, prompt: Prompt) -> bool:
    return game.creatures[prompt.creature].alive and _effect(game, prompt) is not None


REPEAT = rule.asks(PromptKind("affliction-save", RepeatedSave, _resolve, _offers, _stands))
