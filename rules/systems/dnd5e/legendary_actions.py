"""Legendary actions: one option at the end of another creature's turn."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core import prompts
from rules.core.turns import actions
from rules.fields import Model
from rules.game import Game
from rules.mechanics.hand.offers import main_offer
from rules.mechanics.kinds.cards import hand
from rules.memory import Tally
from rules.numbers import Quantity, Term
from rules.offers import Offer
from rules.rule import PromptKind, Rule
from rules.state import Creature, Prompt
from rules.triggers import Activity, TurnEnded

rule = Rule()

TAKEN_EARLY = Tally("legendary_action", "turn")
"""It was taken before the turn was passed on, so the end of this turn offers no other."""


@rule.modifies("actions")
def as_printed(game: Game, budget: Quantity) -> Iterator[Term]:
    if budget.key == "legendary":
        yield Term("Sheet", budget.subject.sheet.legendary_actions)


@rule.watches(TurnEnded)
def offer_one(game: Game, ended: TurnEnded) -> None:
    for creature in game.combatants:
        if creature.sheet.legendary_actions and creature is not ended.creature and not TAKEN_EARLY.of(creature):
            _close(game, creature)
            if left := actions.left(game, creature, "legendary"):
                prompts.ask(
                    game, CHOICE, creature, f"Legendary action after {ended.creature}’s turn ({left} left).", left=left
                )


def _close(game: Game, creature: Creature) -> bool:
    waiting = prompts.open_prompts(game, CHOICE, creature)
    game.table.prompts = [prompt for prompt in game.table.prompts if prompt not in waiting]
    return bool(waiting)


@rule.checks(Activity)
def one_between_turns(game: Game, activity: Activity) -> str | None:
    creature = activity.creature
    if activity.cost != "legendary":
        return None
    for prompt in prompts.open_prompts(game, CHOICE, creature):
        return f"{creature} has only {prompt.data['left']} left." if activity.count > prompt.data["left"] else None
    if game.is_turn_of(creature):
        return "A legendary action comes at the end of another creature’s turn."
    return f"{creature} has already taken a legendary action this turn." if TAKEN_EARLY.of(creature) else None


@rule.modifies("cost")
def paid_from_last_round(game: Game, cost: Quantity) -> Iterator[Term]:
    """The prompt can still be open when its own turn has begun, and has refilled them."""
    if cost.key == "legendary" and game.is_turn_of(cost.subject):
        yield Term("Before its turn", 0, "override")


@rule.on(Activity)
def taken(game: Game, creature: Creature, activity: Activity) -> None:
    if activity.cost == "legendary" and not _close(game, creature) and actions.is_counting(game, creature):
        TAKEN_EARLY.add(creature)


def options(game: Game, creature: Creature, cost: str) -> Iterator[Offer]:
    """The first button of each power with that cost, and one for whatever the sheet does not list."""
    for playable in (each for each in hand(game, creature) if each.power.cost == cost):
        first, power = main_offer(game, creature, playable), playable.power
        price = f" (costs {power.count})" if power.count > 1 else ""
        yield replace(first, label=f"{power.name}{price}", note=first.note or power.text)
    refusal = actions.hindrance(game, Activity(creature, "Action", cost))
    yield Offer("Something else", {"type": "act", "actor": creature.id, "cost": cost}, refusal=refusal)


def _offers(game: Game, prompt: Prompt) -> Iterator[Offer]:
    return options(game, game.creatures[prompt.creature], "legendary")


def _stands(game: Game, prompt: Prompt) -> bool:
    able = actions.left(game, game.creatures[prompt.creature], "legendary") > 0
    return able and game.table.encounter is not None and game.table.turns_begun <= prompt.asked_on_turn + 1


def _answer(game: Game, prompt: Prompt, answer: Model) -> None:
    creature = game.creatures[prompt.creature]
    game.table.prompts.append(prompt)  # Spending the action closes it, and must first see that it was open.
    actions.spend(game, Activity(creature, "Legendary action", "legendary"))
    game.tell("acted", f"{creature} takes a legendary action.", creature)


CHOICE = rule.asks(PromptKind("legendary-action", Model, _answer, _offers, _stands, dismiss_label="Not now"))
