"""Who is at the table: arriving, leaving, hiding and changing sides."""

from typing import Annotated, Literal

from pydantic import Field

from rules.command import Command, Result
from rules.core import numbering
from rules.core.effects import durations
from rules.core.turns import initiative, turn_order
from rules.errors import Malformed, Refusal
from rules.fields import AnyCase, Id, Whole, Word
from rules.game import Game
from rules.rule import Rule
from rules.secrecy import veil
from rules.sheet import Sheet
from rules.state import Creature, Override, Side
from rules.triggers import Left

MAX_CREATURES = 200

rule = Rule()


class AddCreature(Command):
    """Brings a creature into the encounter. Its sheet is copied, so later edits elsewhere never change the fight."""

    type: Literal["add_creature"] = "add_creature"
    sheet: Sheet
    count: Annotated[int, Field(ge=1, le=50), Whole] = Field(1, description="Several are numbered.")
    hidden: bool = False
    side: Annotated[Literal["foe", "ally", "neutral"], AnyCase] = "foe"
    controller: Id | None = Field(None, description="The character whose player runs it.")
    lasting: bool = Field(False, description="It stays when the encounter ends.")
    shares_turn: bool = Field(False, description="It acts on its controller's turn.")
    rules: Annotated[dict[Word, Override], Field(max_length=100)] = Field({}, description="Its own rule settings.")


class CreatureCommand(Command):
    creature: Id


class RemoveCreature(CreatureCommand):
    """Takes a creature out of the encounter. On its own turn, the next turn begins."""

    type: Literal["remove_creature"] = "remove_creature"


class Reveal(CreatureCommand):
    """Lets the players see a hidden creature."""

    type: Literal["reveal"] = "reveal"


class Hide(CreatureCommand):
    """Takes a creature off the players' screens."""

    type: Literal["hide"] = "hide"


class SetSide(CreatureCommand):
    """Changes which side a creature is on, and who runs it."""

    type: Literal["set_side"] = "set_side"
    side: Annotated[Side, AnyCase] | None = Field(None, description="Default: unchanged.")
    controller: Id | None = Field(None, description="Default: the GM, or a character's own player.")
    lasting: bool | None = Field(None, description="Default: unchanged.")
    shares_turn: bool | None = Field(None, description="Default: unchanged.")


@rule.handles(AddCreature)
def add_creature(game: Game, command: AddCreature) -> Result:
    if not game.table.encounter and not command.lasting:
        raise Refusal("Start an encounter first.")
    if len(game.creatures) + command.count > MAX_CREATURES:
        raise Refusal(f"A table holds at most {MAX_CREATURES} creatures.")
    controller = _controller(game, command.controller, hidden=command.hidden)
    settings = {name: own for name, own in command.rules.items() if _checked(game, name, own)}
    sheet_key, added = copy_sheet(game, command.sheet), []
    for _ in range(command.count):
        creature = Creature(
            id=game.dice.new_id(),
            sheet_key=sheet_key,
            sheet=command.sheet,
            arrival=next_arrival(game),
            side=command.side,
            controller=controller,
            hidden=command.hidden,
            lasting=command.lasting,
            shares_turn=command.shares_turn,
            rules=settings,
        )
        numbering.label_arrival(game, creature, one_of_several=command.count > 1)
        game.creatures[creature.id] = creature
        if game.table.encounter:
            game.encounter.order.append(creature.id)
        game.tell("joined", f"{creature} joins.", creature, name=command.sheet.name, side=creature.side)
        added.append(creature.id)
    return {"id": added[0], "ids": added}


def next_arrival(game: Game) -> int:
    """No two at the table may share one, since it is all that orders them once the table is stored."""
    return max((each.arrival for each in game.creatures.values()), default=0) + 1


def copy_sheet(game: Game, sheet: Sheet) -> str:
    key = game.dice.new_id()
    game.copied_sheets[key] = sheet
    return key


def _checked(game: Game, rule_id: str, own: Override) -> bool:
    """Settings for a rule that this campaign lacks are dropped, since a bestiary serves several campaigns."""
    # An entry's options can be older than a home-made rule's last edit. The campaign's then stand.
    if (optional := game.rulebook.optional_rule(rule_id)) and not optional.is_own:
        optional.read_options(own.options)
    return optional is not None


def _controller(game: Game, character_id: str | None, *, hidden: bool) -> str | None:
    if character_id and not game.creature(character_id).is_character:
        raise Malformed("A controller must be one of the characters.")
    if character_id and hidden:
        raise Refusal("A player cannot run a creature that is hidden from them.")
    return character_id


@rule.handles(RemoveCreature)
def remove_creature(game: Game, command: RemoveCreature) -> None:
    creature = game.creature(command.creature)
    if creature.is_character and creature not in game.combatants:
        raise Refusal(f"{creature} is not in an encounter.")
    game.tell("left", f"{creature} leaves.", creature)
    leave_the_order(game, creature)
    if not creature.is_character:
        del game.creatures[creature.id]


def leave_the_order(game: Game, creature: Creature) -> None:
    game.trigger(Left(creature))
    if game.acting is creature:
        initiative.roll_missing(game)
    order = game.combatants
    if creature not in order:
        durations.hand_over(game, creature, None)
        return
    position, was_acting = order.index(creature), game.acting is creature
    others = order[position + 1 :] + order[:position]
    durations.hand_over(game, creature, others[0] if others else None)
    game.encounter.order.remove(creature.id)
    creature.initiative, creature.delaying = None, False
    if was_acting:
        turn_order.pass_from(game, position)


@rule.handles(Reveal)
def reveal(game: Game, command: Reveal) -> None:
    creature = game.creature(command.creature)
    if not creature.hidden:
        raise Refusal(f"{creature} is not hidden.")
    was_called = creature.name
    numbering.bring_into_view(game, creature)
    formerly = veil(f" (was {was_called})") if creature.name != was_called else ""
    game.tell("revealed", f"{creature}{formerly} appears.", creature, name=creature.sheet.name, side=creature.side)


@rule.handles(Hide)
def hide(game: Game, command: Hide) -> None:
    creature = game.creature(command.creature)
    if creature.is_character or creature.controller:
        raise Refusal(f"{creature} belongs to a player, and cannot be hidden from them.")
    game.tell("hidden", f"{creature} is gone from sight.", gm_only=creature.hidden)
    creature.hidden = True


@rule.handles(SetSide)
def set_side(game: Game, command: SetSide) -> None:
    creature = game.creature(command.creature)
    side = command.side or creature.side
    if side == "party" and not creature.is_character:
        raise Refusal("Only characters are the party. Make it an ally instead.")
    creature.side, creature.controller = side, _controller(game, command.controller, hidden=creature.hidden)
    if not creature.is_character:
        creature.lasting = creature.lasting if command.lasting is None else command.lasting
        creature.shares_turn = creature.shares_turn if command.shares_turn is None else command.shares_turn
    stance = {"party": "with the party", "ally": "an ally", "neutral": "neutral", "foe": "a foe"}[side]
    run_by = f", run by {game.creatures[creature.controller]}’s player" if creature.controller else ""
    game.tell("side_changed", f"{creature} is {stance}{run_by}.", creature, side=side)
