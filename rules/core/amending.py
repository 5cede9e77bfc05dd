"""Fixing an old line of damage, healing or effects by the difference, so that later play stands."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from rules.command import Command
from rules.core import effects, health
from rules.core.damage import Harm, after_resistance, land
from rules.core.effect_words import renaming
from rules.dice import MAX_AMOUNT
from rules.effect import Effect
from rules.errors import Malformed, Refusal, Unknown
from rules.events import Event, SeenEvent
from rules.fields import Amount, Id, Model
from rules.game import Game
from rules.past import Record
from rules.rule import Rule
from rules.secrecy import Secret
from rules.state import Creature
from rules.system import Blow
from rules.triggers import Healed

Kind = Literal["damaged", "healed", "effect_added"]
KINDS: tuple[Kind, ...] = ("damaged", "healed", "effect_added")
REASON = "Correction"
MAX_EFFECT_NUMBER = 1000

rule = Rule()


class Amend(Command):
    """Corrects an earlier entry's damage, healing or effect, and keeps later play."""

    repeatable = False

    type: Literal["amend"] = "amend"
    entry: Annotated[Id, BeforeValidator(str)]
    amount: Amount | None = Field(None, description="As it should have been, before resistance.")
    target: Id | None = Field(None, description="Who should have had it.")
    cancel: bool = False
    creature: Id | None = Field(None, description="Corrects only this one of several targets.")

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if self.amount is None and not self.target and not self.cancel:
            raise ValueError("Give the right amount or the right target, or cancel it")
        return self


class Applied(Model):
    """What an entry did to one creature, as it stands after any earlier fixes."""

    kind: Kind
    creature: str
    asked: int = 0
    share: float = 1
    amount: int = 0
    absorbed: int = 0
    lost: int = 0
    dropped: bool = False
    fall_effects: list[str] = []
    damage_types: list[str] = []
    effect: str = ""


def fixable(events: Iterable[Event | SeenEvent]) -> Kind | None:
    """What a log entry's Fix would correct, if anything."""
    types = {event.type for event in events}
    return None if "amended" in types else next((kind for kind in KINDS if kind in types), None)


def _as_first_applied(record: Record) -> list[Applied]:
    kind, applied = fixable(record.events), []
    for event in (event for event in record.events if event.type == kind):
        data = event.data | event.secrets
        share = {"half": 0.5, "none": 0}.get(record.command.get("shares", {}).get(data["creature"]), 1)
        known = {name: data[name] for name in Applied.model_fields if name in data}
        applied.append(Applied(kind=event.type, asked=data.get("rolled", 0), share=share, **known))
    return applied


@rule.handles(Amend)
def amend(game: Game, command: Amend) -> None:
    if not game.past or not (record := game.past.record(command.entry)):
        raise Unknown("That line is not in the log, or no longer counts.")
    standing = _as_first_applied(record)
    if earlier := game.past.amendment(record.id):
        standing = [Applied(**each) for event in earlier.events for each in event.secrets.get("standing", [])]
    chosen = [each for each in standing if command.creature in (None, each.creature)]
    if not chosen:
        raise Refusal("Only damage, healing and effects can be fixed. Undo that instead.")
    if command.target and len(chosen) > 1:
        raise Malformed("That line has several targets. Say which one was wrong.")
    if not (chosen := [each for each in chosen if each.creature in game.creatures]):
        raise Refusal("The creature on that line has left the table.")
    unseen = all(game.creatures[each.creature].hidden for each in chosen)
    headline = game.tell(
        "amended", f"An earlier line is {'cancelled' if command.cancel else 'corrected'}.", gm_only=unseen
    )
    for applied in chosen:
        (_fix_effect if applied.kind == "effect_added" else _fix_amount)(game, applied, command)
    headline.secrets |= {"entry": record.id, "standing": [each.model_dump(exclude_defaults=True) for each in standing]}


def _fix_amount(game: Game, applied: Applied, command: Amend) -> None:
    fix = _fix_damage if applied.kind == "damaged" else _fix_healing
    right = 0 if command.cancel else applied.asked if command.amount is None else int(command.amount * applied.share)
    if command.creature and command.amount is not None and not command.cancel:
        right = command.amount
    if command.target and command.target != applied.creature:
        fix(game, game.creatures[applied.creature], applied, 0)
        applied.creature = game.creature(command.target).id
    fix(game, game.creatures[applied.creature], applied, right)
    applied.asked = right or applied.asked


def _fix_damage(game: Game, target: Creature, applied: Applied, asked: int) -> None:
    types = frozenset(applied.damage_types)
    dealt, _ = after_resistance(game, target, [Harm(asked, types)], None)
    if dealt > applied.amount:
        more = land(game, target, dealt - applied.amount, types, reason=REASON.lower())
        applied.absorbed, applied.lost = applied.absorbed + more.absorbed, applied.lost + more.lost
        applied.dropped = applied.dropped or more.dropped
        applied.fall_effects += more.fall_effects
    elif dealt < applied.amount:
        absorbed = min(dealt, applied.absorbed)
        lost = min(dealt - absorbed, applied.lost)
        target.temp_hp = min(MAX_AMOUNT, target.temp_hp + applied.absorbed - absorbed)
        _give_back(game, target, applied.lost - lost, applied)
        applied.absorbed, applied.lost = absorbed, lost
    applied.amount = dealt


def _give_back(game: Game, target: Creature, points: int, applied: Applied) -> None:
    """Unlike healing, this counts from below 0."""
    before, felled_by_it = health.hp(game, target), applied.dropped
    # Where hit points stop at 0, nothing tells how far a later blow overshot, so its victim stays down.
    if target.state != "up" and not felled_by_it and not game.system.has_negative_hp:
        points = 0
    after = min(before + points, health.max_hp(game, target))
    if after != before:
        health.set_hp(game, target, after)
        game.record(target, "hp", after - before, after, REASON)
    text = f"{target} gets back {target.aside(f'{after - before} ')}hit points."
    game.tell("corrected", text, target, change=Secret(after - before))
    if target.state != "up" and after > 0:
        for bearer in game.creatures.values():
            for effect in [each for each in bearer.effects if each.id in applied.fall_effects]:
                effects.end(game, bearer, effect, quietly=True)
        applied.dropped, applied.fall_effects = False, []
        health.stand_again(game, target)
        game.trigger(Healed(target, after, never_fell=felled_by_it))
    elif (
        not target.alive
        and felled_by_it
        and target.is_character
        and before < after > -health.bloodied_value(game, target)
    ):
        health.fall(game, target, "dying")


def _fix_healing(game: Game, target: Creature, applied: Applied, asked: int) -> None:
    had = applied.asked if applied.amount else 0
    if asked > had and target.alive:
        applied.amount += health.heal(game, target, asked - had, REASON)
    elif (excess := applied.amount - asked) > 0 and target.alive:
        before = health.hp(game, target)
        game.tell(
            "corrected", f"{target} loses {target.aside(f'{excess} ')}hit points.", target, change=Secret(-excess)
        )
        game.system.suffer(game, target, Blow(excess, before))
        game.record(target, "hp", health.hp(game, target) - before, health.hp(game, target), REASON)
        applied.amount = asked


def _fix_effect(game: Game, applied: Applied, command: Amend) -> None:
    bearer, effect = effects.find_effect(game, applied.effect)
    if command.cancel:
        effects.end(game, bearer, effect)
        return
    if command.amount is not None:
        _set_amount(game, bearer, effect, command.amount)
    if command.target and (target := game.creature(command.target)) is not bearer and effect in bearer.effects:
        effects.move(game, bearer, target, effect)
        applied.creature = target.id


def _set_amount(game: Game, bearer: Creature, effect: Effect, amount: int) -> None:
    valued = [name for name in sorted(effect.conditions) if game.system.conditions[name].valued]
    if not (valued or effect.ongoing or effect.modifiers):
        raise Refusal(f"{effect.name} has no number to correct.")
    if amount > MAX_EFFECT_NUMBER and not effect.ongoing:
        raise Malformed(f"An effect’s number is at most {MAX_EFFECT_NUMBER}.")
    if valued and not effect.ongoing:
        effects.set_value(game, bearer, effect, valued[0], amount)
        return
    with renaming(game, effect):
        if effect.ongoing:
            effect.ongoing.amount = amount
        else:
            for modifier in effect.modifiers:
                modifier.amount = -amount if modifier.amount < 0 else amount
    game.tell("corrected", f"{bearer}: {effect.name} is now {amount}.", bearer)
