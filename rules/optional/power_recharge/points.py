"""Gaining points, and the ways to spend one without a recharge roll."""

from collections.abc import Iterator
from typing import Any, Literal

from pydantic import Field

from rules.command import Command
from rules.engine.dispatch import require
from rules.fields import Id, Model, Phrase
from rules.game import Game
from rules.numbers import Term
from rules.offers import Input, Offer
from rules.optional.power_recharge.declaration import STEP, rule
from rules.resource import Resource
from rules.rule import Extension
from rules.state import Creature
from rules.systems.dnd4e.aid import Aid
from rules.triggers import EncounterEnded, Rested, SessionStarted

POINTS = rule.keeps(Resource("recharge_points", "Recharge points"))


class AwardRechargePoint(Command):
    """Gives one recharge point for a heroic deed."""

    type: Literal["award_recharge_point"] = "award_recharge_point"
    target: Id
    reason: Phrase = ""

    @property
    def subject(self) -> str:
        return self.target


class HandOver(Model):
    give_recharge_point: bool = Field(False, description="The helper also hands over one recharge point.")


class DeathsDoor(Model):
    recharge_point: bool = Field(False, description="Spend one recharge point for +5.")


def _gain(game: Game, character: Creature, reason: str) -> None:
    POINTS.change(game, character, 1, reason)
    total = POINTS.of(game, character)
    text = f"{character} gains a recharge point ({reason[:1].lower()}{reason[1:]}), and has {total}."
    game.tell("recharge_point", text, character, balance=total)


def too_few(game: Game, character: Creature, points: int = 1) -> str | None:
    held = POINTS.of(game, character)
    if held >= points:
        return None
    return f"{character} has {f'only {held}' if held else 'no'} recharge point{'' if held == 1 else 's'}."


def spend(game: Game, character: Creature, points: int, reason: str) -> None:
    game.forbid(too_few(game, character, points))
    POINTS.change(game, character, -points, reason)


@rule.on(SessionStarted)
def for_a_session(game: Game, character: Creature, started: SessionStarted) -> None:
    _gain(game, character, "New session")


@rule.on(EncounterEnded)
def for_an_encounter(game: Game, character: Creature, ended: EncounterEnded) -> None:
    if character.alive:
        _gain(game, character, "End of an encounter")


@rule.on(Rested)
def reset_by_an_extended_rest(game: Game, character: Creature, rest: Rested) -> None:
    if rest.long:
        POINTS.set(game, character, 1, "Extended rest: set to 1", always_record=True)
        game.tell("recharge_points_reset", f"{character}’s recharge points are set to 1.", character, balance=1)


@rule.handles(AwardRechargePoint)
def for_a_deed(game: Game, command: AwardRechargePoint) -> None:
    _gain(game, game.creature(command.target), f"Heroic deed: {command.reason}" if command.reason else "Heroic deed")


@rule.gm_offers
def deed_offer(game: Game) -> Iterator[Offer]:
    if holders := {each.id: each.name for each in rule.holders(game)}:
        inputs = [
            Input("target", "Who", "creature", holders),
            Input("reason", "The deed", "text", required=False),
        ]
        yield Offer(
            "Award a recharge point", {"type": "award_recharge_point"}, inputs, note="For a heroic deed.", deed=True
        )


def _hand_over(game: Game, helper: Creature, aid: Any) -> None:
    require(game, rule, ally := game.creature(aid.target))
    spend(game, helper, 1, f"Handed to {ally}")
    _gain(game, ally, f"From {helper}")


def _knock_at_deaths_door(game: Game, character: Creature, answer: DeathsDoor) -> None:
    spend(game, character, 1, "Death’s Door")
    game.roll_terms.append(Term("Death’s Door", STEP))
    game.tell("deaths_door", f"{character} spends a recharge point at death’s door.", character)


def _tick_box(game: Game, character: Creature, name: str, label: str, bonus: int = 0) -> list[Input]:
    return [Input(name, label, "check", required=False, adds_to_roll=bonus)] if POINTS.of(game, character) else []


rule.extends(
    Extension(Aid, HandOver, _hand_over, lambda g, c: _tick_box(g, c, "give_recharge_point", "Hand over a point"))
)
rule.extends(
    Extension(
        "death-save",
        DeathsDoor,
        _knock_at_deaths_door,
        lambda g, c: _tick_box(g, c, "recharge_point", f"Death’s Door: a recharge point for +{STEP}", STEP),
    )
)
