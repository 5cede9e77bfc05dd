"""Everything that a command is judged by: the game, the sheets, and which optional rules apply to whom."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from typing import Any, Literal, TypeVar

from pydantic import create_model

from rules.command import Command
from rules.fields import Model
from rules.optional_rule import OptionalRule, RuleSetting
from rules.policy import Policy
from rules.resource import Resource
from rules.rule import Extension, Hook, PromptKind, Rule
from rules.sheet import Sheet
from rules.system import System

M = TypeVar("M", bound=Model)


@dataclass(frozen=True)
class Rulebook:
    system: System
    optional_rules: Sequence[OptionalRule[Any]] = ()
    """All that this campaign could adopt. `settings` says which it has."""
    settings: Mapping[str, RuleSetting] = field(default_factory=dict)
    characters: Mapping[str, Sheet] = field(default_factory=dict)
    copied_sheets: Mapping[str, Sheet] = field(default_factory=dict)
    edition: str = ""
    units: Literal["feet", "metres"] = "feet"
    approve_players: bool = False
    open_rolls: bool = False
    automatic_riders: bool = True

    @cached_property
    def rules(self) -> list[Rule]:
        return [*self.system.rules, *sorted(self.optional_rules, key=lambda rule: rule.id)]

    @cached_property
    def in_force(self) -> list[Rule]:
        return [rule for rule in self.rules if rule.id is None or self.settings.get(rule.id, _NOBODY).adopted]

    @cached_property
    def hooks(self) -> Mapping[tuple[str, object], list[tuple[Rule, Hook]]]:
        return _hooks_of(*self.in_force)

    @cached_property
    def commands(self) -> Mapping[str, tuple[Rule, type[Command], Hook]]:
        return {name: (rule, *handling) for rule in self.rules for name, handling in rule.commands.items()}

    @cached_property
    def prompts(self) -> Mapping[str, tuple[Rule, PromptKind[Any]]]:
        return {kind.id: (rule, kind) for rule in self.rules for kind in rule.prompts.values()}

    @cached_property
    def resources(self) -> Sequence[tuple[Rule, Resource]]:
        return [(rule, resource) for rule in self.in_force for resource in rule.resources]

    @cached_property
    def with_situations(self) -> list[Rule]:
        return [rule for rule in self.in_force if rule.situations]

    @cached_property
    def clashes(self) -> Mapping[Policy[Any], list[Rule]]:
        """The policies that several optional rules set, with those rules. The last of them wins."""
        setters = {
            policy: list(dict.fromkeys(rule for rule, _ in hooks if rule.id))
            for (_, policy), hooks in self.hooks.items()
            if isinstance(policy, Policy)
        }
        return {policy: rules for policy, rules in setters.items() if len(rules) > 1}

    @cached_property
    def _shaped(self) -> dict[tuple[str, str], Sheet]:
        return {}

    def in_shape(self, character_id: str, name: str) -> Sheet:
        """The same sheet each time, since its mechanics are found once. If it has lost that shape, their own."""
        if (key := (character_id, name)) not in self._shaped:
            own = self.characters[character_id]
            self._shaped[key] = self.system.in_shape(own, shape, self.edition) if (shape := own.shape(name)) else own
        return self._shaped[key]

    def optional_rule(self, rule_id: str) -> OptionalRule[Any] | None:
        return next((rule for rule in self.optional_rules if rule.id == rule_id), None)

    @cached_property
    def _extensions(self) -> Mapping[type[Command] | str, list[tuple[Rule, Extension[Any]]]]:
        found = defaultdict(list)
        for rule in self.rules:
            for extension in rule.extensions:
                found[extension.of].append((rule, extension))
        return dict(found)

    def extensions(self, of: type[Command] | str) -> Sequence[tuple[Rule, Extension[Any]]]:
        return self._extensions.get(of, ())

    def extended(self, model: type[M], of: type[Command] | str) -> type[M]:
        """The model with the fields that rules add to it."""
        parts: list[Any] = [model, *(extension.fields for _, extension in self.extensions(of))]
        # A home-made rule's models are made anew at each edit, and must not pile up in the cache.
        return _merge(*parts) if len(parts) > 1 else model

    def distance(self, feet: int) -> str:
        return f"{feet * 2 / 5:g} m" if self.units == "metres" else f"{feet} ft"


_NOBODY = RuleSetting()


@lru_cache(maxsize=64)
def _hooks_of(*rules: Rule) -> Mapping[tuple[str, object], list[tuple[Rule, Hook]]]:
    """Campaigns with the same rules share these."""
    hooks: dict[tuple[str, object], list[tuple[Rule, Hook]]] = defaultdict(list)
    for rule in rules:
        for key, registered in rule.hooks.items():
            hooks[key] += [(rule, hook) for hook in registered]
    return dict(hooks)


@cache
def _merge(model: type[M], *fields: type[Model]) -> Any:
    return create_model(model.__name__, __base__=(model, *fields), __doc__=model.__doc__)
