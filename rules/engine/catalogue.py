"""Finds the games and the optional rules. There is no list of them to keep."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType
from typing import Any

from rules.command import Command
from rules.mechanics.known_files import shelf
from rules.mechanics.loading import load_blocks
from rules.optional_rule import OptionalRule
from rules.rulebook import Rulebook
from rules.system import System
from rules.workshop.interpreter import interpret
from rules.workshop.recipes import recipes


def _modules(package: str) -> Iterator[ModuleType]:
    for module in iter_modules(import_module(package).__path__):
        yield import_module(f"{package}.{module.name}")


@cache
def systems() -> dict[str, System]:
    return {module.system.id: module.system for module in _modules("rules.systems")}


@cache
def optional_rules(system: str | None = None) -> tuple[OptionalRule[Any], ...]:
    """The built-in rules and recipes of one game, or of all."""
    if system:
        return tuple(rule for rule in optional_rules() if system in rule.games)
    written = [module.rule for module in _modules("rules.optional")]
    shipped = [interpret(name, recipe, tuple(recipe.games or systems())) for name, recipe in recipes().items()]
    return (*written, *shipped)


def rulebook_for(system: str, **contents: Any) -> Rulebook:
    """A rulebook with the game's built-in optional rules on offer. `contents` are `Rulebook`'s other fields."""
    return Rulebook(systems()[system], **{"optional_rules": optional_rules(system), **contents})


@cache
def every_command() -> dict[str, list[type[Command]]]:
    """Each command type with its models, added fields included. Games can give one type different fields."""
    models: dict[str, list[type[Command]]] = {}
    for system in systems():
        rulebook = rulebook_for(system)
        for name, (_, model, _) in rulebook.commands.items():
            if (extended := rulebook.extended(model, model)) not in models.setdefault(name, []):
                models[name].append(extended)
    return models


# A sheet can be read before any rulebook is made, and its mechanics need every block to be known.
systems()
load_blocks()
# A fault in what a game knows by name stops the start, and not a fight.
for _game in systems():
    shelf(_game)
