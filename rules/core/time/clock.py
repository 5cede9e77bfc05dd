"""The passing of game time. Rounds, rests and the GM move the one clock."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from rules.command import Command
from rules.core.effects import durations
from rules.core.time.calendar import DAY, HOUR, minutes_until_dawn, today
from rules.core.words import length_of_time, names
from rules.errors import Refusal
from rules.fields import Whole
from rules.game import Game
from rules.offers import Offer
from rules.rule import Rule
from rules.state import Creature
from rules.triggers import RoundEnded, TimePassed

SECONDS_IN_A_ROUND = 6

rule = Rule()


class PassTime(Command):
    """Time passes outside a fight, and timed effects run down."""

    type: Literal["pass_time"] = "pass_time"
    minutes: Annotated[int, Field(ge=1, le=366 * DAY), Whole] = 10
    until_dawn: bool = Field(False, description="In place of `minutes`: until it is next 06:00.")


def advance(game: Game, minutes: int) -> None:
    """Outside a fight, where no turns run the effects down."""
    game.table.game_seconds += minutes * 60
    durations.run_down(game, minutes)
    game.trigger(TimePassed(_living(game), minutes))


def _living(game: Game) -> tuple[Creature, ...]:
    return tuple(each for each in game.creatures.values() if each.alive and not each.retired)


@rule.watches(RoundEnded)
def a_round_takes_six_seconds(game: Game, ended: RoundEnded) -> None:
    before = game.table.game_minutes
    game.table.game_seconds += SECONDS_IN_A_ROUND
    if game.table.game_minutes > before:
        game.trigger(TimePassed(_living(game), 1))


def _is_a_fight_on(game: Game) -> bool:
    return game.table.encounter is not None and not game.table.encounter.is_only_a_challenge


@rule.handles(PassTime)
def pass_time(game: Game, command: PassTime) -> None:
    if _is_a_fight_on(game):
        raise Refusal("End the encounter first.")
    minutes = minutes_until_dawn(game.table) if command.until_dawn else command.minutes
    game.tell("time_passed", f"{length_of_time(minutes)} later: {today(game.table, minutes)}.", minutes=minutes)
    advance(game, minutes)
    if in_danger := [c for c in _living(game) if c.state == "dying" or any(each.ongoing for each in game.effects(c))]:
        text = f"Nothing was rolled for {names(in_danger)}: dying and ongoing damage take turns to settle."
        game.tell("not_applied", text, gm_only=True)


@rule.gm_offers
def time_offers(game: Game) -> Iterator[Offer]:
    if not _is_a_fight_on(game):
        for label, minutes in (("Ten minutes", 10), ("An hour", HOUR), ("A day", DAY)):
            yield Offer(label, {"type": "pass_time", "minutes": minutes}, note="Let time pass.")
        yield Offer("Until dawn", {"type": "pass_time", "until_dawn": True}, note="Let time pass.")
