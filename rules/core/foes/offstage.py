"""Foes that flee, surrender or are knocked out, and can come back with their wounds."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.command import Result
from rules.core.creatures import MAX_CREATURES, CreatureCommand, leave_the_order, next_arrival
from rules.core.damage import health
from rules.errors import Refusal, Unknown
from rules.fields import AnyCase, Model
from rules.game import Game
from rules.memory import Slot
from rules.offers import Input, Offer, Panel
from rules.rule import PANELS, Rule
from rules.state import Creature

MAX_OFFSTAGE = 50
WAYS_OUT = {"fled": "flees", "surrendered": "surrenders", "knocked_out": "is knocked out"}
IN_THE_RECAP = {"fled": "fled", "surrendered": "surrendered", "knocked_out": "was knocked out"}

rule = Rule()


class Departed(Model):
    name: str
    how: str
    creature: dict[str, Any]


class Offstage(Model):
    departed: list[Departed] = []


OFFSTAGE = Slot("offstage", Offstage)


class Withdraw(CreatureCommand):
    """Takes a creature out of the fight alive. The latest 50 are kept, to be brought back."""

    type: Literal["withdraw"] = "withdraw"
    how: Annotated[Literal["fled", "surrendered", "knocked_out"], AnyCase] = "fled"
    defeated: bool = Field(False, description="It counts for XP, and for whatever follows from a defeat.")


class BringBack(CreatureCommand):
    """Returns a creature that withdrew, with its wounds and spent powers."""

    type: Literal["bring_back"] = "bring_back"
    hidden: bool = False


@rule.handles(Withdraw)
def withdraw(game: Game, command: Withdraw) -> None:
    creature = game.creature(command.creature)
    if creature.is_character or not creature.alive:
        raise Refusal(f"{creature} is {'a character' if creature.alive else 'dead'}. Remove them instead.")
    recap = f"{creature} {IN_THE_RECAP[command.how]}."
    game.tell("withdrew", f"{creature} {WAYS_OUT[command.how]}.", creature, how=command.how, recap=recap)
    if command.defeated:
        health.defeat(game, creature)
    leave_the_order(game, creature)
    creature.effects = [each for each in creature.effects if not each.duration and each.until in (None, "long_rest")]
    creature.actions_spent, creature.actions_gained = {}, {}
    creature.tallies = {span: tally for span, tally in creature.tallies.items() if span in ("rest", "day")}
    stored = creature.model_dump(mode="json", exclude_defaults=True)
    departed = [*OFFSTAGE.read(game.table).departed, Departed(name=creature.name, how=command.how, creature=stored)]
    OFFSTAGE.write(game.table, Offstage(departed=departed[-MAX_OFFSTAGE:]))
    del game.creatures[creature.id]


@rule.handles(BringBack)
def bring_back(game: Game, command: BringBack) -> Result:
    departed, encounter = OFFSTAGE.read(game.table).departed, game.encounter
    if not (returning := next((each for each in departed if each.creature["id"] == command.creature), None)):
        raise Unknown("That creature is not waiting to come back.")
    if len(game.creatures) >= MAX_CREATURES:
        raise Refusal(f"A table holds at most {MAX_CREATURES} creatures.")
    OFFSTAGE.write(game.table, Offstage(departed=[each for each in departed if each is not returning]))
    creature = Creature.model_validate(returning.creature)
    creature.sheet = game.rulebook.copied_sheets[creature.sheet_key or ""]
    creature.hidden = (command.hidden or creature.hidden) and not creature.controller
    creature.arrival = next_arrival(game)
    game.creatures[creature.id] = creature
    encounter.order.append(creature.id)
    health.stand_again(game, creature)
    health.set_hp(game, creature, health.hp(game, creature))
    game.tell("joined", f"{creature} is back.", creature, name=creature.sheet.name, side=creature.side)
    return {"id": creature.id}


@rule.supplies(PANELS)
def way_out(game: Game, creature: Creature) -> Iterator[Panel]:
    if game.sender.is_gm and creature.alive and not creature.is_character and not creature.is_hazard:
        ways = {how: words.capitalize() for how, words in WAYS_OUT.items()}
        inputs = [
            Input("how", "It", "choice", ways, default="fled"),
            Input("defeated", "That is a defeat", "check", required=False),
        ]
        offer = Offer("Flee or surrender", {"type": "withdraw", "creature": creature.id}, inputs)
        yield Panel("behind-the-screen", "Behind the screen", [offer], folded=True)


@rule.gm_offers
def way_back(game: Game) -> Iterator[Offer]:
    if game.table.encounter and (departed := OFFSTAGE.read(game.table).departed):
        choices = {each.creature["id"]: f"{each.name} ({each.how.replace('_', ' ')})" for each in reversed(departed)}
        inputs = [Input("creature", "Who", "choice", choices), Input("hidden", "Hidden", "check", required=False)]
        yield Offer("Bring a foe back", {"type": "bring_back"}, inputs, note="With its wounds.")
