"""The saving throw that is repeated at the end of each turn, until it ends an effect."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from pydantic import Field

from rules.command import Result
from rules.core import prompts
from rules.core.degrees import succeeded
from rules.core.effects import active_effects
from rules.core.saves import resisting
from rules.core.saves.own_saves import known_save, save_offer
from rules.core.saves.threats import Threat, roll_against, save_behind, save_tag
from rules.dice import Formula
from rules.effect import Effect
from rules.errors import Malformed
from rules.fields import Count, Word
from rules.game import Game
from rules.numbers import Quantity, Term
from rules.offers import Input, Offer
from rules.rule import PromptKind
from rules.state import Creature, Prompt


class RepeatedSave(resisting.ResistChoice):
    ability: Word | None = Field(None, description="Where the effect does not say. It is remembered.")
    dc: Count | None = None


@dataclass(frozen=True)
class RepeatedSaves:
    """The usual ability and DC are for an effect that did not come from a failed save."""

    prompt_id: str
    usual_ability: str
    usual_dc: int | None = None

    @property
    def kind(self) -> PromptKind[RepeatedSave]:
        return PromptKind(self.prompt_id, RepeatedSave, self._roll, self._offers, prompts.effect_lasts)

    @contextmanager
    def asked_before(self, game: Game, creature: Creature, afflictions: Iterable[Effect]) -> Iterator[None]:
        """The saves come before what the block ends. They are rolled later, so each keeps the terms that lapse."""
        waiting = {prompt.data["effect"] for prompt in prompts.open_prompts(game, self.kind, creature)}
        asked = []
        for effect in afflictions:
            if effect.until == "save_ends" and creature.alive and effect.id not in waiting:
                prompt = prompts.ask(game, self.kind, creature, f"Save against {effect.name}.", effect=effect.id)
                save = Quantity("save", creature, (save_behind(effect) or (self.usual_ability,))[0])
                asked.append((prompt, save, list(game.terms(save))))
        yield
        for prompt, save, before in asked:
            after = list(game.terms(save))
            if lapsed := [_stored(term) for term in before if term not in after]:
                prompt.data["lapsed"] = lapsed

    def _threat(self, game: Game, effect: Effect, answer: RepeatedSave) -> Threat:
        ability, dc = save_behind(effect) or (self.usual_ability, self.usual_dc)
        ability, dc = known_save(game, answer.ability or ability), dc if answer.dc is None else answer.dc
        if dc is None:
            raise Malformed("Give the DC to save against.")
        if (answer.ability or answer.dc is not None) and save_behind(effect) != (ability, dc):
            effect.tags.insert(0, save_tag(ability, dc))
        return Threat(
            ability=ability, dc=dc, source=effect.source, tags=[*_traits(game, effect), *game.command.situation]
        )

    def _roll(self, game: Game, prompt: Prompt, answer: RepeatedSave) -> Result:
        creature, effect = game.creatures[prompt.creature], prompts.effect_of(game, prompt)
        if not effect:
            return None
        roll, degree = roll_against(game, self._threat(game, effect, answer), creature, *_lapsed(prompt))
        if answer.resists and not succeeded(degree):
            degree = resisting.improve(game, creature, degree)
        following = effect.aftereffect if succeeded(degree) else effect.first_failed_save
        if succeeded(degree) or following:
            active_effects.end(game, creature, effect)
        if following:
            source = game.creatures.get(effect.source or "", creature)
            active_effects.give(game, creature, following, source, tags=tuple(effect.tags))
        return {"total": roll and roll.total, "degree": degree}

    def _offers(self, game: Game, prompt: Prompt) -> Iterator[Offer]:
        creature, effect = game.creatures[prompt.creature], prompts.effect_of(game, prompt)
        if effect and (known := save_behind(effect)):
            threat = Threat(ability=known[0], dc=known[1], source=effect.source, tags=_traits(game, effect))
            offer = save_offer(game, threat, creature, prompts.answer_command(prompt), *_lapsed(prompt))
        else:
            inputs = [
                Input("ability", "Save", "choice", dict(game.system.saves), default=self.usual_ability),
                Input("dc", "DC", "number", default=self.usual_dc),
            ]
            offer = Offer("Roll the save", prompts.answer_command(prompt), inputs, rolls=True)
        offer.inputs.extend(resisting.if_it_fails(game, creature))
        yield offer


def _traits(game: Game, effect: Effect) -> list[str]:
    """What the first save was against, without the circumstances of that roll."""
    kept = [tag for tag in effect.tags if tag not in game.system.situations]
    return [*kept, *(f"against {condition}" for condition in sorted(effect.conditions))]


def _stored(term: Term) -> dict[str, Any]:
    dice = str(term.dice) if term.dice else None
    return {"label": term.label, "amount": int(term.amount), "stage": term.stage, "type": term.type, "dice": dice}


def _lapsed(prompt: Prompt) -> list[Term]:
    stored = prompt.data.get("lapsed", [])
    return [Term(**each | {"dice": each["dice"] and Formula.parse(each["dice"])}) for each in stored]
