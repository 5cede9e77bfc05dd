"""Fixing an old line of damage, healing or effects. Hit points become what they would have been."""

from fractions import Fraction
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from rules.command import Command, Result
from rules.core.corrections.caveats import caveats
from rules.core.corrections.history import History, read_history
from rules.core.corrections.lines import Line, as_fixed, as_played, facts, headline, share_out
from rules.core.corrections.replaying import Replay
from rules.core.corrections.settling import Difference, settle
from rules.core.damage.dealing import share_of
from rules.core.effects import active_effects
from rules.core.effects.effect_words import renaming
from rules.effect import Effect
from rules.engine.past import Record
from rules.errors import Malformed, Objection, Refusal, Unknown
from rules.events import Event
from rules.fields import Amount, Id
from rules.game import Game
from rules.rule import Rule
from rules.secrecy import gm_reading, veil
from rules.state import Creature

MAX_EFFECT_NUMBER = 1000

rule = Rule()


class Amend(Command):
    """Corrects an earlier entry's damage, healing or effect. The result's `caveats` say what it cannot take back."""

    repeatable = False

    type: Literal["amend"] = "amend"
    entry: Annotated[Id, BeforeValidator(str)]
    amount: Amount | None = Field(None, description="As it should have been, before resistance.")
    target: Id | None = Field(None, description="Who should have had it.")
    cancel: bool = False
    creature: Id | None = Field(None, description="Corrects only this one of several targets.")
    warn: bool = Field(False, description="Refuses with the caveats, if there are any, until it is overruled.")

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if self.amount is None and not self.target and not self.cancel:
            raise ValueError("Give the right amount or the right target, or cancel it")
        return self


@rule.handles(Amend)
def amend(game: Game, command: Amend) -> Result:
    if not game.past or not (record := game.past.record(command.entry)):
        raise Unknown("That line is not in the log, or no longer counts.")
    earlier = game.past.amendment(record.id)
    lines = as_fixed(fix) if earlier and (fix := headline(earlier)) else as_played(record)
    chosen = _chosen(game, record, lines, command)
    concerned = list(dict.fromkeys([*(line.creature for line in chosen), *filter(None, [command.target])]))
    unseen = all(game.creatures[line.creature].hidden for line in chosen)
    text = f"An earlier line is {'cancelled' if command.cancel else 'corrected'}{_quoted(record, chosen)}."
    told, stays = game.tell("amended", text, gm_only=unseen), []
    if chosen[0].kind == "effect_added":
        for line in chosen:
            _fix_effect(game, line, command)
    else:
        _fix_amounts(game, chosen, command)
        history = read_history(game.past, game.table.document(), record.id, concerned)
        stays = _play_again(game, history, record.id, lines, concerned, told)
    if stays and command.warn and not command.overrule:
        outcome = " ".join(event.text for event in game.events if event.type in ("corrected", "dying", "dead"))
        raise Objection(f"With this fix: {outcome} It cannot take everything back. {' '.join(stays)}")
    if stays:
        game.tell("not_corrected", " ".join(stays), gm_only=True)
    told.secrets |= {"entry": record.id, "standing": [line.model_dump(exclude_defaults=True) for line in lines]}
    return {"caveats": [gm_reading(each) for each in stays]}


def _chosen(game: Game, record: Record, lines: list[Line], command: Amend) -> list[Line]:
    """The screens name a creature as the line does, even after a fix has moved it to another."""
    first = as_played(record)
    chosen = [line for line, was in zip(lines, first, strict=False) if command.creature in (None, was.creature)]
    if not (chosen := chosen or [line for line in lines if first and line.creature == command.creature]):
        raise Refusal("Only damage, healing and effects can be fixed. Undo that instead.")
    if command.target and len({line.creature for line in chosen}) > 1:
        raise Malformed("That line has several targets. Say which one was wrong.")
    if not (chosen := [line for line in chosen if line.creature in game.creatures]):
        raise Refusal("The creature on that line has left the table.")
    return chosen


def _quoted(record: Record, chosen: list[Line]) -> str:
    """The first thing that the line said of those creatures, for whoever could read it then."""
    events = [event for event in record.events if event.type == chosen[0].kind]
    about = {line.creature for line in chosen}
    event = next((each for each in events if facts(each)["creature"] in about), events[0])
    quoted = f": “{event.text.rstrip('.')}”"
    return veil(quoted) if event.gm_only else quoted


def _fix_amounts(game: Game, chosen: list[Line], command: Amend) -> None:
    """An amount for one creature is what it takes. One for several is the roll, of which each keeps its share."""
    creatures = {line.creature for line in chosen}
    for creature in creatures:
        own = [line for line in chosen if line.creature == creature]
        if command.cancel:
            share_out(own, 0)
        elif command.amount is None:
            share_out(own, sum(line.amount for line in own) or sum(line.asked for line in own))
        elif len(creatures) == 1:
            share_out(own, command.amount)
        else:
            share_out(own, share_of(game, command.amount, Fraction(own[0].share)))
    for line in chosen if command.target else ():
        line.creature = game.creature(command.target or "").id


def _play_again(
    game: Game, history: History, entry: str, lines: list[Line], concerned: list[str], told: Event
) -> list[str]:
    """Gives the caveats. `told` keeps what a later fix, and a rule's statistics, must know of this one."""
    differences = []
    for creature in map(game.creature, concerned):
        replay = Replay(game, history, creature)
        old, new = replay.course(history.fixes), replay.course(history.fixes | {entry: lines})
        differences.append(Difference(creature, old, new))
    stays = list(dict.fromkeys(text for each in differences for text in caveats(game, history, each, entry)))
    lost = [history.aftermath(mark) for each in differences for mark in each.lost]
    caused = [pair for each in differences for pair in settle(game, history, each, entry).items()]
    told.secrets["caused"] = {str(mark): each.as_stored() for mark, each in caused}
    if withdrawn := [[each.entry, place] for each in lost for place in each.events]:
        told.secrets["withdrawn"] = withdrawn
    return stays


def _fix_effect(game: Game, line: Line, command: Amend) -> None:
    bearer, effect = active_effects.find_effect(game, line.effect)
    if command.cancel:
        active_effects.end(game, bearer, effect)
        return
    if command.amount is not None:
        _set_amount(game, bearer, effect, command.amount)
    if command.target and (target := game.creature(command.target)) is not bearer and effect in bearer.effects:
        active_effects.move(game, bearer, target, effect)
        line.creature = target.id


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
