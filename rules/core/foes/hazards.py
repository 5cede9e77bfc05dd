"""Hazards and reminders: a place in the order, with no hit points."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from rules.command import Command, Result, TargetedCommand
from rules.core.creatures import AddCreature, add_creature
from rules.core.turns import initiative
from rules.fields import Bonus, Name, Phrase
from rules.game import Game
from rules.offers import Input, Offer
from rules.rule import Rule
from rules.sheet import Sheet
from rules.state import Creature
from rules.triggers import TurnStarted

rule = Rule()


class AddHazard(Command):
    """Gives a trap, a hazard or a reminder a place in the order. It can attack and own zones."""

    type: Literal["add_hazard"] = "add_hazard"
    name: Name
    initiative: Bonus = 0
    note: Phrase = Field("", description="The GM reads it whenever its turn comes.")
    hidden: bool = False


@rule.handles(AddHazard)
def add_hazard(game: Game, command: AddHazard) -> Result:
    sheet = Sheet(name=command.name, max_hp=1, notes=command.note, xp=0)
    added = add_creature(game, AddCreature(sheet=sheet, side="neutral", hidden=command.hidden)) or {}
    hazard = game.creatures[added["id"]]
    hazard.is_hazard = True
    initiative.place(game, hazard, command.initiative)
    return {"id": hazard.id}


@rule.checks(TargetedCommand)
def nothing_to_hurt(game: Game, command: TargetedCommand) -> str | None:
    hazard = next((each for each in command.affected(game) if each.is_hazard), None)
    return f"{hazard} has no hit points." if hazard and command.type != "add_effect" else None


@rule.on(TurnStarted)
def remind(game: Game, creature: Creature, started: TurnStarted) -> None:
    if creature.is_hazard and creature.sheet.notes:
        game.tell("reminder", f"{creature}: {creature.sheet.notes}", creature, gm_only=True, announce=True)


@rule.gm_offers
def hazard_offer(game: Game) -> Iterator[Offer]:
    if game.table.encounter:
        inputs = [
            Input("name", "Name", "text"),
            Input("initiative", "Initiative", "number", default=20, minimum=-100),
            Input("note", "What happens", "text", required=False),
            Input("hidden", "Hidden from the players", "check", required=False),
        ]
        yield Offer("Add a hazard or reminder", {"type": "add_hazard"}, inputs)
