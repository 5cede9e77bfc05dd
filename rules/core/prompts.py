"""Rolls and choices that wait for someone. They never hold up the table."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Literal

from pydantic import ConfigDict

from rules.command import Command, Result
from rules.effect import Effect
from rules.engine.dispatch import require, run_extensions
from rules.errors import NotYours, Refusal, Unknown, validate
from rules.fields import Id, Model
from rules.game import Game
from rules.offers import Offer
from rules.rule import PromptKind, Rule
from rules.state import Creature, Prompt
from rules.triggers import CommandEnded

MAX_PROMPTS = 500
PUBLIC_DATA = ("name", "effect", "dc", "reward")
"""The keys of a prompt's data that those who see the prompt may read."""

rule = Rule()


class PromptCommand(Command):
    prompt: Id

    def authorize(self, game: Game) -> None:
        prompt = self.find(game)
        if not may_answer(game, prompt):
            raise NotYours("That prompt is someone else’s to answer.")

    def find(self, game: Game) -> Prompt:
        prompt = next((prompt for prompt in game.table.prompts if prompt.id == self.prompt), None)
        if not prompt or not game.sender.sees(game.creatures[prompt.creature]):
            raise Unknown("That prompt is no longer open.")
        return prompt


class Answer(PromptCommand):
    """Answers a prompt. Its other fields depend on the prompt's kind."""

    model_config = ConfigDict(extra="allow")

    type: Literal["answer"] = "answer"


class Dismiss(PromptCommand):
    """Closes a prompt without answering it."""

    type: Literal["dismiss"] = "dismiss"


class NoChoice(Model):
    """The answer to a prompt that is only a roll."""


def ask(game: Game, kind: PromptKind[Any], creature: Creature, text: str, **data: Any) -> Prompt:
    if len(game.table.prompts) >= MAX_PROMPTS:
        raise Refusal(f"{MAX_PROMPTS} prompts are waiting. Answer or dismiss some first.")
    prompt = Prompt(
        id=game.dice.new_id(),
        kind=kind.id,
        creature=creature.id,
        text=text,
        asked_on_turn=game.table.turns_begun,
        data=data,
    )
    game.table.prompts.append(prompt)
    return prompt


def open_prompts(game: Game, kind: PromptKind[Any], creature: Creature) -> list[Prompt]:
    return [prompt for prompt in game.table.prompts if prompt.kind == kind.id and prompt.creature == creature.id]


def ask_once(game: Game, kind: PromptKind[Any], creature: Creature, text: str, **data: Any) -> None:
    """For what comes round each turn: while the last one waits, it is overdue and no other is asked."""
    if not any(prompt.data == data for prompt in open_prompts(game, kind, creature)):
        ask(game, kind, creature, text, **data)


def effect_of(game: Game, prompt: Prompt) -> Effect | None:
    """The effect that a prompt is about, while it and its bearer last."""
    bearer = game.creatures[prompt.creature]
    return next((each for each in game.effects(bearer) if each.id == prompt.data["effect"] and bearer.alive), None)


def effect_lasts(game: Game, prompt: Prompt) -> bool:
    return effect_of(game, prompt) is not None


def still_dying(game: Game, prompt: Prompt) -> bool:
    return game.creatures[prompt.creature].state == "dying"


def answer_command(prompt: Prompt, **fields: Any) -> dict[str, Any]:
    return {"type": "answer", "prompt": prompt.id, **fields}


def is_same_turn(game: Game, prompt: Prompt) -> bool:
    """For `PromptKind.stands`: a reaction lapses when the turn ends."""
    return game.table.encounter is not None and prompt.asked_on_turn == game.table.turns_begun


def may_answer(game: Game, prompt: Prompt) -> bool:
    for_gm = prompt.kind not in game.rulebook.prompts or game.rulebook.prompts[prompt.kind][1].for_gm
    return game.sender.is_gm or (not for_gm and game.sender.controls(game.creatures[prompt.creature]))


def seen_by_sender(game: Game) -> Iterator[Prompt]:
    """Everyone sees what the party is asked. Only the GM sees what foes are."""
    for prompt in game.table.prompts:
        creature = game.creatures[prompt.creature]
        if _is_awake(game, prompt) and game.sender.knows_numbers_of(creature) and _stands(game, prompt):
            _, kind = game.rulebook.prompts[prompt.kind]
            if not kind.for_gm or game.sender.controls(creature):
                yield prompt


def offers(game: Game, prompt: Prompt) -> list[Offer]:
    if not may_answer(game, prompt):
        return []
    creature, (_, kind) = game.creatures[prompt.creature], game.rulebook.prompts[prompt.kind]
    added = game.added_inputs(prompt.kind, creature)
    own = [replace(offer, inputs=[*offer.inputs, *added]) for offer in kind.offers(game, prompt)]
    return [*own, Offer(kind.dismiss_label, {"type": "dismiss", "prompt": prompt.id})]


def _is_awake(game: Game, prompt: Prompt) -> bool:
    owner, _ = game.rulebook.prompts.get(prompt.kind, (None, None))
    return owner is not None and owner.applies(game, game.creatures[prompt.creature])


def resolve(game: Game, prompt: Prompt, fields: dict[str, Any]) -> Result:
    creature, (owner, kind) = game.creatures[prompt.creature], game.rulebook.prompts[prompt.kind]
    require(game, owner, creature)
    body = validate(game.rulebook.extended(kind.answer, kind.id), fields)
    game.table.prompts.remove(prompt)
    run_extensions(game, kind.id, body, creature)
    with game.running(owner):
        return kind.resolve(game, prompt, body)


@rule.handles(Answer)
def answer(game: Game, command: Answer) -> Result:
    prompt = command.find(game)
    if prompt.kind not in game.rulebook.prompts:
        raise Refusal("The rule that asked this is gone.")
    return resolve(game, prompt, command.model_extra or {})


@rule.handles(Dismiss)
def dismiss(game: Game, command: Dismiss) -> Result:
    prompt = command.find(game)
    game.table.prompts.remove(prompt)
    creature, (_, kind) = game.creatures[prompt.creature], game.rulebook.prompts.get(prompt.kind, (None, None))
    if kind and kind.dismissed:
        return kind.dismissed(game, prompt)
    game.tell("dismissed", f"Dismissed for {creature}: {prompt.text}", creature, gm_only=not creature.is_open)
    return None


def _stands(game: Game, prompt: Prompt) -> bool:
    """A changed rule or sheet can take its ground away between commands too."""
    _, kind = game.rulebook.prompts.get(prompt.kind, (None, None))
    return prompt.creature in game.creatures and (not kind or not kind.stands or kind.stands(game, prompt))


@rule.watches(CommandEnded)
def drop_what_no_longer_stands(game: Game, trigger: CommandEnded) -> None:
    game.table.prompts = [prompt for prompt in game.table.prompts if _stands(game, prompt)]
