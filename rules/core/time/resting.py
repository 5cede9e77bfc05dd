"""Rests: who takes them, how long they take, and whether one comes too soon."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from rules.command import Command, Ids
from rules.core.party.sessions import chosen_characters
from rules.core.policies import rests
from rules.core.time import clock
from rules.core.words import length_of_time, names
from rules.errors import Refusal
from rules.fields import AnyCase, Model
from rules.game import Game
from rules.memory import Slot, Span, forget
from rules.numbers import Quantity
from rules.offers import Offer
from rules.rule import Rule
from rules.state import Creature
from rules.triggers import Rested

rule = Rule()


class Rest(Command):
    """A short or long rest, which takes its time. `long` is 4e's extended rest and Pathfinder's night."""

    type: Literal["rest"] = "rest"
    kind: Annotated[Literal["short", "long"], AnyCase]
    characters: Ids | None = Field(None, description="Default: the whole party.")


class LastLongRest(Model):
    ended: int | None = Field(None, description="In game minutes.")


LAST_LONG_REST = Slot("last_long_rest", LastLongRest)


def _length(game: Game, resting: list[Creature], kind: str) -> int:
    """Everyone rests together, for as long as the slowest needs."""
    return max((rests.minutes_needed(game, each, kind) for each in resting), default=game.system.rest_minutes[kind])


def _too_soon(game: Game, resting: list[Creature]) -> str:
    gap = game.system.minutes_between_long_rests
    ends = {each: ended for each in resting if (ended := LAST_LONG_REST.read(each).ended) is not None}
    waits = {each: wait for each, ended in ends.items() if (wait := ended + gap - game.table.game_minutes) > 0}
    if not waits:
        return ""
    whom = "the party" if len(waits) == len(resting) > 1 else names(waits)
    return f"By the rules it is {length_of_time(max(waits.values()))} too soon for {whom} to rest this long again."


@rule.handles(Rest)
def rest(game: Game, command: Rest) -> None:
    if game.table.encounter:
        raise Refusal("Nobody can rest during an encounter. End it first.")
    if command.kind not in game.system.rests:
        raise Refusal(f"{game.system.title} has no {command.kind} rest.")
    everyone, long = command.characters is None, command.kind == "long"
    resting = [
        c for c in (game.characters if everyone else chosen_characters(game, command.characters or [])) if c.alive
    ]
    if not resting:
        raise Refusal("There is nobody to rest.")
    ids, minutes = [each.id for each in resting], _length(game, resting, command.kind)
    about = Quantity("rest", resting[0], command.kind, tags=frozenset({command.kind}))
    game.credit(
        game.ruling(rests.LENGTH, about)[0], "rest", "minutes", minutes - game.system.rest_minutes[command.kind]
    )
    text = f"{game.system.rest_name(long)} for {'the party' if everyone else names(resting)}."
    game.tell("rested", text, kind=command.kind, characters=ids, minutes=minutes)
    if long and (warning := _too_soon(game, resting)):
        game.tell("rest_too_soon", warning)
    spans: tuple[Span, ...] = ("rest", "day") if long else ("rest",)
    companions = [c for c in game.creatures.values() if c.lasting and c.alive and (everyone or c.controller in ids)]
    gaining = [each for each in resting + companions if game.system.gains_from_rest(game, each, long)]
    clock.advance(game, minutes)
    if everyone:
        forget(game.table, *spans)
    for creature in gaining:
        forget(creature, *spans)
        if long:
            LAST_LONG_REST.write(creature, LastLongRest(ended=game.table.game_minutes))
        game.trigger(Rested(creature, long))


@rule.gm_offers
def rest_offers(game: Game) -> Iterator[Offer]:
    if game.table.encounter:
        return
    living = [each for each in game.characters if each.alive]
    for kind, label in game.system.rests.items():
        warning = _too_soon(game, living) if kind == "long" else ""
        note = f"{length_of_time(_length(game, living, kind))}. {warning}".strip()
        yield Offer(label, {"type": "rest", "kind": kind}, note=note)
