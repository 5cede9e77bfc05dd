"""Fixing an old line of damage, healing or effects by the difference, so that later play stands."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from rules.command import Command
from rules.core.corrections.amended_points import Applied, Kind, fix_damage, fix_healing
from rules.core.damage.dealing import Landed
from rules.core.effects import active_effects
from rules.core.effects.effect_words import renaming
from rules.effect import Effect
from rules.engine.past import Record
from rules.errors import Malformed, Refusal, Unknown
from rules.events import Event, SeenEvent
from rules.fields import Amount, Id
from rules.game import Game
from rules.rule import Rule
from rules.secrecy import veil
from rules.state import Creature

KINDS: tuple[Kind, ...] = ("damaged", "healed", "effect_added")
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


def _quoted(record: Record, chosen: list[Applied]) -> str:
    """The first thing that the line said of those creatures, for whoever could read it then."""
    lines = [event for event in record.events if event.type == chosen[0].kind]
    about = {applied.creature for applied in chosen}
    line = next((each for each in lines if (each.data | each.secrets)["creature"] in about), lines[0])
    quoted = f": “{line.text.rstrip('.')}”"
    return veil(quoted) if line.gm_only else quoted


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
    text = f"An earlier line is {'cancelled' if command.cancel else 'corrected'}{_quoted(record, chosen)}."
    headline = game.tell("amended", text, gm_only=unseen)
    for applied in chosen:
        (_fix_effect if applied.kind == "effect_added" else _fix_amount)(game, applied, command)
    headline.secrets |= {"entry": record.id, "standing": [each.model_dump(exclude_defaults=True) for each in standing]}


def _fix_amount(game: Game, applied: Applied, command: Amend) -> None:
    fix = fix_damage if applied.kind == "damaged" else fix_healing
    right = 0 if command.cancel else applied.asked if command.amount is None else int(command.amount * applied.share)
    if command.creature and command.amount is not None and not command.cancel:
        right = command.amount
    if command.target and command.target != applied.creature:
        fix(game, game.creatures[applied.creature], applied, 0)
        moved = {"creature": game.creature(command.target).id, "cancelled": True, "amount": 0}
        for name, value in (Landed().model_dump() | moved).items():
            setattr(applied, name, value)
    fix(game, game.creatures[applied.creature], applied, right)
    applied.asked, applied.cancelled = right or applied.asked, not right


def _fix_effect(game: Game, applied: Applied, command: Amend) -> None:
    bearer, effect = active_effects.find_effect(game, applied.effect)
    if command.cancel:
        active_effects.end(game, bearer, effect)
        return
    if command.amount is not None:
        _set_amount(game, bearer, effect, command.amount)
    if command.target and (target := game.creature(command.target)) is not bearer and effect in bearer.effects:
        active_effects.move(game, bearer, target, effect)
        applied.creature = target.id


def _set_amount(game: Game, bearer: Creature, effect: Effect, amount: int) -> None:
    valued = [name for name in sorted(effect.conditions) if game.system.conditions[name].valued]
    if not (valued or effect.ongoing or effect.modifiers):
        raise Refusal(f"{effect.name} has no number to correct.")
    if amount > MAX_EFFECT_NUMBER and not effect.ongoing:
        raise Malformed(f"An effect’s number is at most {MAX_EFFECT_NUMBER}.")
    if valued and not effect.ongoing:
        active_effects.set_value(game, bearer, effect, valued[0], amount)
        return
    with renaming(game, effect):
        if effect.ongoing:
            effect.ongoing.amount = amount
        else:
            for modifier in effect.modifiers:
                modifier.amount = -amount if modifier.amount < 0 else amount
    game.tell("corrected", f"{bearer}: {effect.name} is now {amount}.", bearer)
