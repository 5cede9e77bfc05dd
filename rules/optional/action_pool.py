"""Action Point Pool: carry an unused action into a later round."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.command import ActorCommand
from rules.core.turns import actions, turn_order
from rules.core.words import plural
from rules.errors import Refusal
from rules.fields import Model, Phrase, Whole
from rules.game import Game
from rules.memory import Tally
from rules.offers import Input, Offer, Panel
from rules.optional_rule import Figure, OptionalRule
from rules.resource import Resource
from rules.rule import END_TURN_OFFERS, PANELS, Extension
from rules.state import Creature
from rules.systems.pf2e.budget import unrestricted_actions
from rules.triggers import Activity, TurnStarted

Size = Annotated[int, Field(ge=1, le=3), Whole]


class Options(Model):
    capacity: Size = Field(1, title="Capacity", description="How many actions the pool holds.")
    draw_limit: Size = Field(1, title="Draw limit", description="How many can be drawn at once.")
    requirement: Phrase = Field("", title="Requirement", description="Your note on what qualifies a creature for this.")

    @model_validator(mode="after")
    def _draws_no_more_than_it_holds(self) -> Self:
        if self.draw_limit > self.capacity:
            raise ValueError("The draw limit cannot be above the capacity")
        return self


rule = OptionalRule(
    id="action-pool",
    title="Action Point Pool",
    is_published=True,
    subject="turns",
    games=("pf2e",),
    summary="Save an action now, and draw it in a later round.",
    description="""\
The pool opens empty on a creature’s first turn of an encounter, and is emptied when the encounter ends. Nothing else
drains it, not even falling unconscious.

- **Save** moves one of this turn’s actions into the pool: once per turn, on your own turn, never on your first turn,
  and not into a full pool.
- **Draw** is free, once per turn, on your own turn, and takes as many actions as your draw limit allows. They mix
  with the usual ones and may take the turn past three. What is left when the turn ends is lost.

The basic pool holds one action. Raise a character’s capacity and draw limit for the upgrades. With both at 3, saving
at every chance and drawing on the fifth turn gives 3, 2, 2, 2 and 6 actions to use.
""",
    credit="From the Private Golarion site.",
    options=Options,
    figures={
        "action_saved": Figure("Actions saved for later"),
        "actions_drawn": Figure("Actions carried over and drawn", "count"),
    },
    rulings=(
        "The action spent to save is the one that is stored.",
        "Upgrades have no level requirement.",
        "Slowed and stunned cut the actions regained, never the pool. You must be able to act to draw.",
        "The restricted action from haste cannot be saved. A Strike or Stride uses it up first.",
        "Delay leaves the pool alone, and the resumed turn is the same turn.",
    ),
)

POOL = rule.keeps(
    Resource(
        "action_pool",
        "Action pool",
        maximum=lambda game, creature: rule.options_for(game, creature).capacity,
        lapses=True,
        short="Pool",
    )
)
SAVED = Tally("action-pool:saved", "own_turn")
DREW = Tally("action-pool:drew", "own_turn")


class SaveAction(ActorCommand):
    """Moves one of this turn's actions into the pool."""

    type: Literal["save_action"] = "save_action"


class DrawActions(ActorCommand):
    """Takes actions from the pool for this turn."""

    type: Literal["draw_actions"] = "draw_actions"
    count: Annotated[int, Field(ge=1, le=1000), Whole] = 1


class EndTurnFields(Model):
    save_action: bool = Field(False, description="With `ending`: first save an action into that creature's pool.")


def _saving(creature: Creature) -> Activity:
    return Activity(creature, "Save an action", "action", tags=frozenset({"mental"}))


def _drawing(creature: Creature) -> Activity:
    return Activity(creature, "Draw actions", "free", tags=frozenset({"mental"}))


def _no_room(game: Game, creature: Creature) -> str | None:
    if not game.is_turn_of(creature):
        return f"It is not {creature}’s turn."
    full = POOL.of(game, creature) >= rule.options_for(game, creature).capacity
    return f"{creature}’s action pool is full." if full else None


def _may_not_save(game: Game, creature: Creature) -> str | None:
    if turn_order.OWN_TURNS.of(creature) <= 1:
        return "No action can be saved on a creature’s first turn."
    if SAVED.of(creature):
        return f"{creature} has already saved an action this turn."
    if actions.left(game, creature, "action") and not unrestricted_actions(game, creature):
        return "The extra action from being quickened cannot be saved."
    return None


def _why_not_save(game: Game, creature: Creature) -> str | None:
    return _no_room(game, creature) or _may_not_save(game, creature) or actions.hindrance(game, _saving(creature))


def save(game: Game, creature: Creature) -> None:
    if reason := _no_room(game, creature):
        raise Refusal(reason)
    game.forbid(_may_not_save(game, creature))
    actions.spend(game, _saving(creature))
    SAVED.add(creature)
    POOL.change(game, creature, 1, "Saved")
    game.tell("action_saved", f"{creature} saves an action.", creature, gm_only=not creature.is_open)


@rule.handles(SaveAction)
def save_action(game: Game, command: SaveAction) -> None:
    save(game, game.creature(command.actor))


rule.extends(Extension(turn_order.NextTurn, EndTurnFields, before=lambda game, creature, fields: save(game, creature)))


def _too_few(game: Game, creature: Creature, count: int) -> str | None:
    if not game.is_turn_of(creature):
        return f"It is not {creature}’s turn."
    if count > (held := POOL.of(game, creature)):
        return f"{creature}’s action pool {f'holds only {held}' if held else 'is empty'}."
    return None


def _may_not_draw(game: Game, creature: Creature, count: int) -> str | None:
    if DREW.of(creature):
        return f"{creature} has already drawn this turn."
    limit = rule.options_for(game, creature).draw_limit
    return f"{creature} can draw at most {limit} at once." if count > limit else None


@rule.handles(DrawActions)
def draw_actions(game: Game, command: DrawActions) -> None:
    actor, count = game.creature(command.actor), command.count
    if reason := _too_few(game, actor, count):
        raise Refusal(reason)
    game.forbid(_may_not_draw(game, actor, count))
    actions.spend(game, _drawing(actor))
    DREW.add(actor)
    POOL.change(game, actor, -count, "Drawn")
    actions.gain(actor, "action", count)
    text = f"{actor} draws {plural(count, 'action')} from the pool."
    game.tell("actions_drawn", text, actor, gm_only=not actor.is_open, count=count)


@rule.on(TurnStarted)
def open_empty(game: Game, creature: Creature, trigger: TurnStarted) -> None:
    if turn_order.OWN_TURNS.of(creature) == 1:
        POOL.refill(game, creature, "A new encounter")


@rule.supplies(END_TURN_OFFERS)
def save_and_end(game: Game, creature: Creature) -> Iterator[Offer]:
    if not _why_not_save(game, creature):
        yield Offer("Save an action and end turn", {"type": "next_turn", "ending": creature.id, "save_action": True})


@rule.supplies(PANELS)
def panel(game: Game, creature: Creature) -> Iterator[Panel]:
    most = min(POOL.of(game, creature), rule.options_for(game, creature).draw_limit)
    stepper = [Input("count", "Actions", "count", default=most, minimum=1, maximum=most)] if most > 1 else []
    no_draw = (
        _too_few(game, creature, 1) or _may_not_draw(game, creature, 1) or actions.hindrance(game, _drawing(creature))
    )
    offers = [
        Offer("Save", {"type": "save_action", "actor": creature.id}, refusal=_why_not_save(game, creature)),
        Offer("Draw", {"type": "draw_actions", "actor": creature.id}, stepper, refusal=no_draw),
    ]
    yield Panel("action-pool", "Action pool", offers if game.table.encounter else [], resources=[POOL.id])
