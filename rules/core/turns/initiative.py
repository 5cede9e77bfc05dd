"""Initiative, and each creature's place in the order."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from rules.command import Command, Ids, Result
from rules.core.policies.turns import order_in_force
from rules.core.rolls import call_out, roll_d20
from rules.core.turns.acts import action_panel
from rules.errors import NotYours, Refusal
from rules.fields import Bonus, Id
from rules.game import Game
from rules.numbers import Quantity, Term
from rules.offers import Offer, Panel
from rules.rule import PANELS, Rule
from rules.state import Creature

rule = Rule()


class SetInitiative(Command):
    """Gives a creature its place. It never changes whose turn it is."""

    type: Literal["set_initiative"] = "set_initiative"
    creature: Id
    value: Bonus

    def authorize(self, game: Game) -> None:
        game.controlled(self.creature)


class RollInitiative(Command):
    """Rolls initiative. Monsters of one kind share a roll."""

    type: Literal["roll_initiative"] = "roll_initiative"
    creatures: Ids = Field([], description="Default, for the GM: all without one who are not characters.")

    def authorize(self, game: Game) -> None:
        if not self.creatures and not game.sender.is_gm:
            raise NotYours("Only the GM can roll for the foes.")
        for creature in self.creatures:
            game.controlled(creature)


class Reorder(Command):
    """Moves a creature in the order, as when settling a tie. It takes its new neighbour's initiative."""

    type: Literal["reorder"] = "reorder"
    creature: Id
    before: Id | None = Field(None, description="Default: it goes last.")


def place(game: Game, creature: Creature, initiative: int) -> None:
    def rank(each: Creature) -> tuple[float, int]:
        return (float("-inf") if each.initiative is None else each.initiative), game.system.tiebreak(each)

    creature.initiative = initiative
    others = [each for each in game.combatants if each is not creature]
    position = next((index for index, other in enumerate(others) if rank(other) < rank(creature)), len(others))
    first_tied = next((index for index, other in enumerate(others[:position]) if rank(other) == rank(creature)), None)
    if first_tied is not None and game.system.random_ties and not _same_kind(creature, others[position - 1]):
        tied = range(first_tied + 1, position)
        gaps = [first_tied, *(index for index in tied if not _same_kind(others[index - 1], others[index])), position]
        position = game.dice.random.choice(gaps)
    others.insert(position, creature)
    game.encounter.order = [each.id for each in others]


def move_beside(game: Game, creature: Creature, neighbour: Creature, *, after: bool = False) -> None:
    if creature is not neighbour:
        order = [each for each in game.encounter.order if each != creature.id]
        order.insert(order.index(neighbour.id) + after, creature.id)
        game.encounter.order, creature.initiative = order, neighbour.initiative


def _printed(game: Game, creature: Creature) -> Term:
    return Term("Initiative", game.system.initiative_bonus(creature.sheet))


def roll_for(game: Game, creature: Creature) -> int:
    by_sides = order_in_force(game) == "sides"
    shares = _same_side if by_sides else _same_kind
    kin = (c for c in game.combatants if c is not creature and c.initiative is not None and shares(c, creature))
    if creature.initiative is None and (twin := next(kin, None)):
        value = twin.initiative or 0
        game.tell("initiative", f"{creature} shares initiative {value}.", creature, value=value)
    elif by_sides:
        value = _roll_for_side(game, creature)
        game.tell("initiative", f"{creature} rolls {value} for their side.", creature, value=value)
    else:
        roll = roll_d20(game, Quantity("initiative", creature), _printed(game, creature))
        value, numbers = roll.total, [roll.explained("Initiative")]
        game.tell("initiative", f"{creature} rolls initiative {value}.", creature, numbers=numbers, value=value)
    place(game, creature, value)
    return value


def roll_missing(game: Game) -> None:
    """Before a turn is passed on, so that nobody acts from a place that they have yet to roll."""
    for creature in game.combatants:
        if creature.initiative is None and not game.leader_of(creature):
            roll_for(game, creature)


def roll_again(game: Game) -> None:
    """Hazards keep their count."""
    for creature in game.combatants:
        if creature.alive and not creature.is_hazard:
            creature.initiative = None
    game.encounter.order.sort(key=lambda each: game.creatures[each].initiative is None)
    roll_missing(game)


def _roll_for_side(game: Game, creature: Creature) -> int:
    """A tie with the other side is rolled again."""
    others = (each for each in game.combatants if each.with_party != creature.with_party and not each.is_hazard)
    taken = next((each.initiative for each in others if each.initiative is not None), None)
    called = game.command.natural or game.command.total
    call_out(game, None, None)
    value = game.dice.die(20) if called is None else called
    while value == taken:
        value = game.dice.die(20)
    return value


def _same_side(one: Creature, other: Creature) -> bool:
    return one.with_party == other.with_party and not one.is_hazard and not other.is_hazard


def _same_kind(one: Creature, other: Creature) -> bool:
    monsters = not one.is_character and not other.is_character and one.side == other.side
    return monsters and (one.sheet.name, one.sheet.initiative) == (other.sheet.name, other.sheet.initiative)


def _able_to_join(game: Game, creature_id: str) -> Creature:
    creature = game.creature(creature_id)
    if creature.id not in game.encounter.order:
        game.forbid(f"{creature} is retired." if creature.retired else None)
    return creature


@rule.handles(SetInitiative)
def set_initiative(game: Game, command: SetInitiative) -> None:
    creature = _able_to_join(game, command.creature)
    place(game, creature, command.value)
    game.tell("initiative", f"{creature} has initiative {command.value}.", creature, value=command.value)


@rule.handles(RollInitiative)
def roll_initiative(game: Game, command: RollInitiative) -> Result:
    waiting = [c for c in game.combatants if c.initiative is None and not c.is_character and not game.leader_of(c)]
    rolling = [_able_to_join(game, each) for each in command.creatures] or waiting
    if not rolling:
        raise Refusal("No foe is waiting for an initiative.")
    for creature in rolling:
        game.forbid(None if creature.initiative is None else f"{creature} has already rolled initiative.")
    return {"results": {creature.id: {"total": roll_for(game, creature)} for creature in rolling}}


@rule.handles(Reorder)
def reorder(game: Game, command: Reorder) -> None:
    creature = game.creature(command.creature)
    neighbour = game.creature(command.before or (game.encounter.order or [creature.id])[-1])
    if any(each.id not in game.encounter.order for each in (creature, neighbour)):
        raise Refusal("Both must be in the encounter.")
    move_beside(game, creature, neighbour, after=not command.before)
    where = "before" if command.before else "after"
    game.tell("reordered", f"{creature} now goes {where} {neighbour}.", creature, gm_only=neighbour.hidden)


@rule.supplies(PANELS)
def initiative_panel(game: Game, creature: Creature) -> Iterator[Panel]:
    if not game.table.encounter or game.encounter.is_only_a_challenge or not creature.alive or game.leader_of(creature):
        return
    command = {"type": "roll_initiative", "creatures": [creature.id]}
    if creature.id not in game.encounter.order:
        refusal = f"{creature} is retired." if creature.retired else None
        yield action_panel(Offer("Join the fight", command, refusal=refusal, rolls=True), folded=False)
    elif creature.initiative is None:
        bonus = game.number(Quantity("initiative", creature), _printed(game, creature))
        note = "One plain d20 for the whole side" if order_in_force(game) == "sides" else f"{bonus.total:+}"
        offer = Offer("Roll initiative", command, note=note, rolls=True)
        yield Panel("initiative", "Initiative", [offer], urgent=True)
