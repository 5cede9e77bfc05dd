"""Players' commands that wait for the GM's tap: by the campaign's setting, or because the player asks."""

from collections.abc import Iterator
from random import Random
from typing import Any, Literal

from pydantic import Field

from rules.command import Command, Result
from rules.core import prompts
from rules.core.effects.effect_words import numbers_in_words
from rules.dice import Dice
from rules.engine.dispatch import parse, run
from rules.errors import NotYours, Refusal
from rules.fields import Model
from rules.game import Game
from rules.offers import Offer
from rules.rule import PromptKind, Rule
from rules.state import Creature, Prompt

_CALLED_OUT = {"total": "a total of {}", "outcome": "{}", "degree": "{}", "damage_total": "{} damage"}

rule = Rule()


class AskGm(Command):
    """Asks the GM to allow a command that the rules refused."""

    type: Literal["ask_gm"] = "ask_gm"
    command: dict[str, Any] = Field(description="The refused command.")

    def authorize(self, game: Game) -> None:
        if self.command.get("type") == self.type:
            raise NotYours("A request cannot hold another request.")
        parse(game.rulebook, self.command).authorize(game)

    def in_words(self, game: Game) -> str:
        return parse(game.rulebook, self.command).summary(game)


def needs_approval(game: Game, command: Command) -> bool:
    if not game.rulebook.approve_players or game.sender.is_gm:
        return False
    return any(not game.sender.controls(creature) for creature in command.affected(game))


def ask_for_approval(game: Game, command: Command, *, overrule: bool = False) -> Result:
    if not command.can_wait:
        raise Refusal("That cannot wait for an answer. Ask the GM to enter it now.")
    asker, limits = _asker(game, command), _rehearse(game, command, overrule=overrule)
    sentences = [f"{asker} asks{' to bend the rules' if overrule else ''}: {command.summary(game)}."]
    if entered := list(_entered_by_hand(game, command)):
        sentences.append(f"Entered by hand: {', '.join(entered)}.")
    text = " ".join([*sentences, *limits])
    body = command.model_dump(mode="json", exclude_defaults=True, exclude={"key", "during", "overrule", "private"})
    about = [each.id for each in command.affected(game)]
    body["type"] = command.type
    prompt = prompts.ask(game, APPROVAL, asker, text, command=body, overrule=overrule, about=about)
    game.tell("approval_asked", text, asker)
    return {"prompt": prompt.id}


@rule.handles(AskGm)
def ask_gm(game: Game, command: AskGm) -> Result:
    return ask_for_approval(game, parse(game.rulebook, command.command), overrule=True)


def _asker(game: Game, command: Command) -> Creature:
    own = [creature for creature in game.creatures.values() if game.sender.controls(creature)]
    if not own:
        raise NotYours("You need a character to do that.")
    return next((creature for creature in own if creature.id == command.subject), own[0])


def _entered_by_hand(game: Game, part: Model) -> Iterator[str]:
    """The results that the player typed in place of the tracker's own, for everyone or for one target."""
    fields = dict(part)
    called = [words.format(fields[name]) for name, words in _CALLED_OUT.items() if fields.get(name) is not None]
    called += [*fields.get("called", ()), *map(_CALLED_OUT["total"].format, fields.get("totals", ()))]
    yield from (each.replace("_", " ") for each in called)
    for effect in (*(fields.get("effects") or ()), *fields.get("miss_effects", ())):
        yield from filter(None, [effect.name, effect.condition, *effect.also, *numbers_in_words(game, effect)])
    for own in fields.get("each", {}).values():
        yield from _entered_by_hand(game, own)


def _rehearse(game: Game, command: Command, *, overrule: bool) -> list[str]:
    """Plays it on a copy of the table, which raises what the rules would refuse. Gives the limits that it breaks."""
    copy = Game(game.table.document(), game.rulebook, game.sender, Dice(Random(0)), game.past)
    run(copy, command.model_copy(update={"overrule": overrule}))
    return copy.overruled


def _approve(game: Game, prompt: Prompt, answer: prompts.NoChoice) -> Result:
    overrule = prompt.data["overrule"] or game.command.overrule
    return run(game, parse(game.rulebook, prompt.data["command"] | {"overrule": overrule}))


def _offers(game: Game, prompt: Prompt) -> Iterator[Offer]:
    yield Offer("Allow", prompts.answer_command(prompt))


def _stands(game: Game, prompt: Prompt) -> bool:
    return all(each in game.creatures for each in prompt.data.get("about", []))


def _declined(game: Game, prompt: Prompt) -> None:
    asker = game.creatures[prompt.creature]
    game.tell("approval_declined", f"The GM declines {asker}’s request.", asker)


APPROVAL = rule.asks(
    PromptKind(
        "approval",
        prompts.NoChoice,
        _approve,
        _offers,
        _stands,
        dismissed=_declined,
        dismiss_label="Decline",
        for_gm=True,
        pressing=True,
    )
)
