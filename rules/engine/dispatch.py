"""Reads a command and hands it to the rule that handles it."""

from collections.abc import Mapping
from typing import Any

from rules.command import Command, Result
from rules.errors import Malformed, Refusal, validate
from rules.fields import Model
from rules.game import Game
from rules.numbers import Term
from rules.optional_rule import OptionalRule
from rules.rule import Rule
from rules.rulebook import Rulebook
from rules.state import Creature


def parse(rulebook: Rulebook, body: Mapping[str, Any]) -> Command:
    name = body.get("type")
    if not isinstance(name, str) or name not in rulebook.commands:
        raise Malformed(f"There is no command called {ascii(name)[:40]}.")
    _, model, _ = rulebook.commands[name]
    return validate(rulebook.extended(model, model), body)


def run(game: Game, command: Command) -> Result:
    rule, model, handler = game.rulebook.commands[command.type]
    subject = game.creature(command.subject) if command.subject else None
    require(game, rule, subject)
    game.check_situations(command.situation)
    game.command = command
    game.dice.give(command.dice)
    game.roll_terms = [Term("Situation", command.modifier)] if command.modifier else []
    game.forbid(game.objection(command))
    if subject:
        run_extensions(game, model, command, subject)
    with game.running(rule):
        result: Result = handler(game, command)
    return result


def require(game: Game, rule: Rule, subject: Creature | None) -> None:
    """Refuses what belongs to an optional rule, where that rule is off."""
    if not isinstance(rule, OptionalRule):
        return
    if rule not in game.rulebook.in_force:
        raise Refusal(f"This campaign does not use {rule.title}.")
    if subject and not rule.applies(game, subject):
        raise Refusal(f"{rule.title} does not apply to {subject}.")


def run_extensions(game: Game, of: type[Command] | str, body: Model, subject: Creature) -> None:
    for rule, extension in game.rulebook.extensions(of):
        fields = extension.fields.model_fields.items()
        if any(getattr(body, name) != field.get_default(call_default_factory=True) for name, field in fields):
            require(game, rule, subject)
            if extension.before:
                with game.running(rule):
                    extension.before(game, subject, body)
