"""The `act` command: a named action, or plainly spending one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.command import ActorCommand, Result
from rules.core.policies.costs import CHOSEN
from rules.core.turns import actions
from rules.errors import Malformed, Refusal
from rules.fields import Amount, Count, Id, Whole, Word
from rules.game import Game
from rules.offers import Forecast, Input, Offer, Panel
from rules.rule import PANELS, Rule, Supply
from rules.state import Creature
from rules.triggers import Activity

rule = Rule()


class Act(ActorCommand):
    """Takes a named action, or spends actions on something that the tracker need not know."""

    type: Literal["act"] = "act"
    action: Word | None = None
    cost: Word | None = Field(None, description="With `action`, it replaces that action's usual cost.")
    count: Annotated[int, Field(ge=1, le=1000), Whole] | None = None
    target: Id | None = None
    dc: Count | None = None
    choice: Word | None = Field(None, description="Which way the action is taken, where it has several.")
    healing: Amount | None = Field(None, description="For an action that heals: the total, as called out.")
    shared_language: bool = Field(True, description="For `demoralize`: −4 without one.")

    @model_validator(mode="after")
    def _says_what(self) -> Self:
        if not self.action and not self.cost:
            raise ValueError("Name an action, or say what it costs")
        return self

    def affected(self, game: Game) -> list[Creature]:
        return [game.creature(self.target)] if self.target else []

    def in_words(self, game: Game) -> str:
        if self.action:
            return _named(game, game.creature(self.actor), self.action).label
        return f"spend {actions.amount_in_words(game, actions.known_cost(game, self.cost or ''), self.count or 1)}"

    def aimed_at(self, game: Game) -> Creature:
        if not self.target:
            raise Malformed("Choose a target for that action.")
        return game.creature(self.target)


@dataclass(frozen=True)
class NamedAction:
    id: str
    label: str
    cost: str
    text: str
    perform: Callable[[Game, Creature, Act], Result] | None = None
    """It runs after the cost is paid, and tells what happened. Without it the log only names the action."""
    why_not: Callable[[Game, Creature], str | None] | None = None
    count: int = 1
    tags: frozenset[str] = frozenset()
    inputs: Sequence[Input] = ()
    rolls: bool = False
    odds: Callable[[Game, Creature], list[Forecast]] | None = None
    """One forecast, or one for each `target`."""
    needs_a_ruling: bool = False
    """Only the table can say whether it is possible, so simulated players never take it."""
    panel: str = "more-actions"
    """`actions` is always in view and `more-actions` is folded. Another id puts it in that panel."""

    def activity(self, creature: Creature, cost: str | None = None, count: int | None = None) -> Activity:
        tags = self.tags | {self.id, *([CHOSEN] if cost else [])}
        return Activity(creature, self.label, cost or self.cost, count or self.count, tags)


NAMED_ACTIONS: Supply[NamedAction] = Supply("named actions")

LANGUAGE = Input("shared_language", "You share a language", "check", default=True, required=False)
HEALING = Input("healing", "Healing, if you rolled it", "number", required=False)
_PANELS = {"actions": Panel("actions", "Actions"), "more-actions": Panel("more-actions", "More actions", folded=True)}


def action_panel(*offers: Offer, folded: bool = True) -> Panel:
    """For adding other commands' buttons among the named actions."""
    panel = _PANELS["more-actions" if folded else "actions"]
    return Panel(panel.id, panel.title, list(offers), folded=folded)


def named_actions(game: Game, creature: Creature) -> dict[str, NamedAction]:
    """An optional rule's action replaces the game's own of the same id."""
    return {action.id: action for action in game.gather(NAMED_ACTIONS, creature)}


def offer(game: Game, creature: Creature, action: NamedAction) -> Offer:
    refusal = action.why_not(game, creature) if action.why_not else None
    refusal = refusal or actions.hindrance(game, action.activity(creature))
    odds = action.odds(game, creature) if action.odds and not refusal else []
    return Offer(
        action.label,
        {"type": "act", "actor": creature.id, "action": action.id},
        list(action.inputs),
        note=f"{actions.price_label(game, action.activity(creature))}. {action.text}".strip(),
        refusal=refusal,
        rolls=action.rolls,
        odds=odds,
        odds_by="target" if any(forecast.when for forecast in odds) else "",
    )


def _named(game: Game, actor: Creature, name: str) -> NamedAction:
    action = named_actions(game, actor).get(name.replace("_", "-").replace(" ", "-"))
    if not action:
        raise Refusal(f"{actor} has no action called “{name}”.")
    return action


@rule.handles(Act)
def act(game: Game, command: Act) -> Result:
    actor = game.creature(command.actor)
    cost = command.cost and actions.known_cost(game, command.cost)
    if not command.action:
        activity = Activity(actor, "Action", cost or "", command.count or 1)
        actions.spend(game, activity)
        game.tell("acted", f"{actor} spends {actions.amount_in_words(game, activity.cost, activity.count)}.", actor)
        return None
    action = _named(game, actor, command.action)
    game.forbid(action.why_not(game, actor) if action.why_not else None)
    with game.running(game.supplier(NAMED_ACTIONS, actor, lambda each: each.id == action.id)):
        actions.spend(game, action.activity(actor, cost, command.count))
        if action.perform:
            return action.perform(game, actor, command)
        game.tell("acted", f"{actor}: {action.label}.", actor, action=action.id)
    return None


@rule.supplies(PANELS)
def panels(game: Game, creature: Creature) -> Iterator[Panel]:
    named = named_actions(game, creature).values()
    for panel in _PANELS.values():
        offers = [offer(game, creature, action) for action in named if action.panel == panel.id]
        yield action_panel(*offers, folded=panel.folded)
