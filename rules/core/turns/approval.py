"""Players' commands that wait for the GM's tap: by the campaign's setting, or because the player asks."""

from collections.abc import Iterator
from typing import Any, Literal

from pydantic import Field

from rules.command import Command, Result
from rules.core import prompts
from rules.core.effects import active_effects
from rules.core.effects.effect_words import numbers_in_words
from rules.core.turns import acts
from rules.engine.dispatch import parse, run
from rules.errors import NotYours, Refusal
from rules.game import Game
from rules.offers import Offer
from rules.rule import PromptKind, Rule
from rules.state import Creature, Prompt

rule = Rule()


class AskGm(Command):
    """Asks the GM to allow a command that the rules refused."""

    type: Literal["ask_gm"] = "ask_gm"
    command: dict[str, Any] = Field(description="The refused command.")

    def authorize(self, game: Game) -> None:
        if self.command.get("type") == self.type:
            raise NotYours("A request cannot hold another request.")
        parse(game.rulebook, self.command).authorize(game)


def needs_approval(game: Game, command: Command) -> bool:
    if not game.rulebook.approve_players or game.sender.is_gm:
        return False
    return any(not game.sender.controls(creature) for creature in command.affected(game))


def ask_for_approval(game: Game, command: Command, *, overrule: bool = False) -> Result:
    if not command.can_wait:
        raise Refusal("That cannot wait for an answer. Ask the GM to enter it now.")
    asker = _asker(game, command)
    text = f"{asker} asks{' to bend the rules' * overrule}: {_summary(game, asker, command)}"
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


def _summary(game: Game, asker: Creature, command: Command) -> str:
    targets = ", ".join(str(creature) for creature in command.affected(game))
    return f"{_deed(game, asker, command)}{f' on {targets}' if targets else ''}."


def _deed(game: Game, asker: Creature, command: Command) -> str:
    if isinstance(command, acts.Act):
        return acts.deed_in_words(game, asker, command)
    if isinstance(command, active_effects.RemoveEffect):
        return f"end {active_effects.find_effect(game, command.effect)[1].name}"
    if isinstance(command, active_effects.AddEffect):
        conditions = [f"{command.condition} {command.value}" if command.value > 1 else command.condition, *command.also]
        return ", ".join(filter(None, [command.name, *conditions, *numbers_in_words(game, command)]))
    fields = command.model_dump(exclude_defaults=True)
    said = ("card", "power", "spell", "name", "condition", "amount", "roll", "damage")
    details = [str(fields[name]) for name in said if isinstance(fields.get(name), str | int)]
    details += fields.get("damage_types", [])
    what = command.type.replace("_", " ").replace("temp hp", "temporary hit points")
    return f"{what} ({', '.join(details)})" if details else what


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
