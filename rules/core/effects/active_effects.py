"""Giving and ending effects."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from rules.command import Command, Result, TargetedCommand
from rules.core.effects.effect_words import numbers_in_words, own_name, renaming
from rules.effect import Consequences, Duration, Edge, Effect, EffectSpec, SimpleEffect
from rules.errors import Malformed, Refusal, Unknown
from rules.fields import Id, Phrase
from rules.game import Game
from rules.numbers import Number
from rules.rule import Rule
from rules.state import Creature
from rules.triggers import EffectAdded, EffectEnded

MAX_EFFECTS = 60

rule = Rule()


class AddEffect(TargetedCommand, EffectSpec):
    """Gives a condition, a modifier, ongoing damage or a named reminder."""

    type: Literal["add_effect"] = "add_effect"
    source: Id | None = None

    def in_words(self, game: Game) -> str:
        conditions = [f"{self.condition} {self.value}" if self.value > 1 else self.condition, *self.also]
        return ", ".join(filter(None, [self.name, *conditions, *numbers_in_words(game, self)]))


class RemoveEffect(Command):
    """Ends an effect now."""

    type: Literal["remove_effect"] = "remove_effect"
    effect: Id
    reason: Phrase = ""

    def authorize(self, game: Game) -> None:
        self.affected(game)

    def affected(self, game: Game) -> list[Creature]:
        return [find_effect(game, self.effect)[0]]

    def in_words(self, game: Game) -> str:
        return f"end {find_effect(game, self.effect)[1].name}"


@rule.handles(AddEffect)
def add_effect(game: Game, command: AddEffect) -> Result:
    source = game.creature(command.source) if command.source else None
    results: dict[str, dict[str, Any]] = {}
    for target in command.affected(game):
        if command.target:
            game.forbid(immunity(game, target, command))
        elif reason := immunity(game, target, command):
            game.tell("immune", reason, target)
            results[target.id] = {"id": None}
            continue
        results[target.id] = {"id": give(game, target, command, source).id}
    return command.gather(results)


@rule.handles(RemoveEffect)
def remove_effect(game: Game, command: RemoveEffect) -> None:
    bearer, effect = find_effect(game, command.effect)
    if command.reason:
        game.tell("effect_ended", f"{effect.name} ends on {bearer} ({command.reason}).", bearer)
    end(game, bearer, effect, quietly=bool(command.reason))


def find_effect(game: Game, effect_id: str) -> tuple[Creature, Effect]:
    for creature in filter(game.sender.sees, game.creatures.values()):
        for effect in game.effects(creature):
            if effect.id == effect_id:
                return creature, effect
    raise Unknown("That effect has already ended.")


def immunity(game: Game, target: Creature, spec: SimpleEffect) -> str | None:
    condition = game.system.condition(spec.condition or "")
    if condition and any(game.system.condition(name) is condition for name in target.sheet.immunities):
        return f"{target} cannot be {condition.id}."
    return game.system.shrugs_off(target, spec)


def give(
    game: Game,
    target: Creature,
    spec: SimpleEffect,
    source: Creature | None = None,
    *,
    rule: Rule | None = None,
    tags: tuple[str, ...] = (),
    values: Mapping[str, int] | None = None,
    quietly: bool = False,
) -> Effect:
    """An optional rule passes itself as `rule`, so that the effect sleeps while the rule is off."""
    if len(target.effects) >= MAX_EFFECTS:
        raise Refusal(f"{target} already has {MAX_EFFECTS} effects, which is the most that a creature can have.")
    check(game, spec)
    effect = Effect(
        id=game.dice.new_id(),
        name="",
        conditions=_conditions(game, spec),
        source=source and source.id,
        until=spec.until,
        duration=_duration(game, spec, target, source),
        rule=rule and rule.id,
        tags=list(tags),
        values=dict(values or {}),
        **{name: getattr(spec, name) for name in Consequences.model_fields},
    )
    if isinstance(spec, EffectSpec):
        effect.aftereffect, effect.first_failed_save = spec.aftereffect, spec.first_failed_save
    effect.name = spec.name or own_name(game, effect)
    target.effects.append(effect)
    if not quietly:
        text = f"{target}: {effect.name}{f', from {source}' if source and source is not target else ''}."
        game.tell("effect_added", text, target, effect=effect.id, name=effect.name, source=source)
    game.trigger(EffectAdded(target, effect))
    return effect


def check(game: Game, spec: SimpleEffect) -> None:
    """Raises unless the game knows everything that the effect, and any that follows from it, names."""
    sequels = (spec.aftereffect, spec.first_failed_save) if isinstance(spec, EffectSpec) else ()
    for simple_effect in filter(None, (spec, *sequels)):
        _conditions(game, simple_effect)
        _check_modifiers(game, simple_effect)


def check_all(game: Game, *lists: Sequence[SimpleEffect] | None) -> None:
    for spec in (spec for specs in lists for spec in specs or ()):
        check(game, spec)


def move(game: Game, bearer: Creature, target: Creature, effect: Effect) -> None:
    end(game, bearer, effect)
    if effect.duration and effect.until in ("target_turn_start", "target_turn_end"):
        effect.duration.creature = target.id
    target.effects.append(effect)
    game.tell("effect_moved", f"{target}: {effect.name}.", target, effect=effect.id)
    game.trigger(EffectAdded(target, effect))


def end(game: Game, bearer: Creature, effect: Effect, *, quietly: bool = False) -> None:
    if not any(each is effect for each in bearer.effects):
        return
    awake = effect in game.effects(bearer)
    bearer.effects = [each for each in bearer.effects if each is not effect]
    if awake and not quietly:
        game.tell("effect_ended", f"{effect.name} ends on {bearer}.", bearer, effect=effect.id, name=effect.name)
    game.trigger(EffectEnded(bearer, effect))


def end_condition(game: Game, bearer: Creature, condition: str, *, quietly: bool = False) -> None:
    """An effect that does more than this condition keeps the rest."""
    for effect in [each for each in bearer.effects if condition in each.conditions]:
        drop_condition(game, bearer, effect, condition, quietly=quietly)


def drop_condition(game: Game, bearer: Creature, effect: Effect, condition: str, *, quietly: bool = False) -> None:
    if len(effect.conditions) == 1 and not numbers_in_words(game, effect) and not effect.mechanics:
        end(game, bearer, effect, quietly=quietly)
        return
    with renaming(game, effect):
        del effect.conditions[condition]
    if not quietly:
        game.tell("condition_ended", f"{bearer} is no longer {condition}.", bearer, condition=condition)


def set_value(game: Game, bearer: Creature, effect: Effect, condition: str, value: int) -> None:
    """Changes a valued condition, such as frightened 2. At 0 it ends."""
    if value <= 0:
        drop_condition(game, bearer, effect, condition)
        return
    with renaming(game, effect):
        effect.conditions[condition] = value
    game.tell("condition_changed", f"{bearer} is now {condition} {value}.", bearer, condition=condition, value=value)


def use_up(game: Game, bearer: Creature, number: Number) -> None:
    """Ends the one-use effects that a roll has drawn on."""
    used = {term.effect for term in number.counted + number.set_aside}
    for effect in [each for each in bearer.effects if each.once and each.id in used]:
        end(game, bearer, effect, quietly=True)


def _conditions(game: Game, spec: SimpleEffect) -> dict[str, int]:
    found = {}
    for name in filter(None, (spec.condition, *spec.also)):
        if not (condition := game.system.condition(name)):
            raise Malformed(f"{game.system.title} has no condition called “{name}”. Give the effect a name instead.")
        found[condition.id] = spec.value if condition.valued else 1
    return found


def _check_modifiers(game: Game, spec: SimpleEffect) -> None:
    system = game.system
    known = {"attack", "damage", "saves", "checks", "initiative", "speed", "defenses", "dc"}
    for modifier in spec.modifiers:
        if modifier.to not in {*known, *system.defenses, *system.saves, *system.skills}:
            choices = ", ".join(sorted({*known, *system.defenses}))
            raise Malformed(f"Nothing called “{modifier.to}” can be modified. Choose from {choices}.")


def _duration(game: Game, spec: SimpleEffect, target: Creature, source: Creature | None) -> Duration | None:
    edge: Edge
    match spec.until:
        case "this_turn_end":
            return Duration(creature=(game.acting or target).id, edge="end")
        case "target_turn_start" | "target_turn_end":
            anchor, edge = target, "start" if spec.until == "target_turn_start" else "end"
        case "source_turn_start" | "source_turn_end" | "sustained":
            if not source:
                raise Malformed("That duration follows the effect's source, so say who the source is.")
            anchor, edge = source, "start" if spec.until == "source_turn_start" else "end"
        case _ if spec.rounds:
            anchor, edge = source or game.acting or target, "start"
        case _:
            return None
    # "Next turn" never means the turn in progress, whose end is still to come.
    count = (spec.rounds or 1) + (edge == "end" and game.is_turn_of(anchor))
    return Duration(creature=anchor.id, edge=edge, count=count)


def inflict(
    game: Game, target: Creature, spec: EffectSpec, source: Creature | None, tags: tuple[str, ...] = ()
) -> None:
    """Gives an effect that is forced on its target, unless that is immune or dead."""
    if reason := immunity(game, target, spec):
        game.tell("immune", reason, target)
    elif target.alive:
        give(game, target, spec, source, tags=tags)
