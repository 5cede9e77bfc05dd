"""A lair gives an action at initiative 20 by the 2014 rules, and one more of each legendary use by those of 2024."""

from collections.abc import Iterator
from typing import Literal

from rules.command import Command
from rules.core import prompts
from rules.core.turns import actions
from rules.core.turns.acts import action_panel
from rules.errors import Refusal
from rules.fields import Id, Model
from rules.game import Game
from rules.memory import Slot, Tally
from rules.numbers import Quantity, Term
from rules.offers import Offer, Panel
from rules.rule import PANELS, PromptKind, Rule
from rules.state import Creature, Prompt
from rules.systems.dnd5e.legendary_actions import options
from rules.systems.dnd5e.vocabulary import is_2024
from rules.triggers import Activity, RoundEnded, RoundStarted, TurnStarted

INITIATIVE = 20

rule = Rule()


class Lair(Model):
    inside: bool | None = None


LAIR = Slot("lair", Lair)
OFFERED = Tally("lair_offered", "round")
TAKEN = Tally("lair_taken", "round")


class SetLair(Command):
    """Says whether a creature is fighting in its lair."""

    type: Literal["set_lair"] = "set_lair"
    creature: Id
    inside: bool = True


def _has_lair_actions(creature: Creature) -> bool:
    return any(power.cost == "lair" for power in creature.sheet.powers)


def is_in_lair(game: Game, creature: Creature) -> bool:
    inside = LAIR.read(creature).inside if LAIR.is_kept_by(creature) else None
    return _has_lair_actions(creature) if inside is None else inside


def _acts(game: Game, creature: Creature) -> bool:
    return is_in_lair(game, creature) and (not is_2024(game) or _has_lair_actions(creature))


@rule.handles(SetLair)
def set_lair(game: Game, command: SetLair) -> None:
    creature = game.creature(command.creature)
    if creature.is_character:
        raise Refusal(f"{creature} is a character, and has no lair.")
    LAIR.write(creature, Lair(inside=command.inside))
    game.tell("lair", f"{creature} is {'in' if command.inside else 'not in'} its lair.", creature, gm_only=True)


@rule.modifies("actions")
def lair_budget(game: Game, budget: Quantity) -> Iterator[Term]:
    creature = budget.subject
    if budget.key == "lair" and _acts(game, creature) and not TAKEN.of(creature):
        yield Term("Lair", 1)
    if budget.key == "legendary" and is_2024(game) and creature.sheet.legendary_actions and is_in_lair(game, creature):
        yield Term("Lair", 1)


@rule.modifies("legendary_resistances")
def one_more_resistance(game: Game, uses: Quantity) -> Iterator[Term]:
    if is_2024(game) and uses.subject.sheet.legendary_resistances and is_in_lair(game, uses.subject):
        yield Term("Lair", 1)


def _count_reaches_20(game: Game) -> None:
    for creature in game.combatants:
        if _acts(game, creature) and OFFERED.first_time(creature) and actions.left(game, creature, "lair"):
            prompts.ask(game, CHOICE, creature, f"Initiative {INITIATIVE}: lair action.")


@rule.watches(TurnStarted)
def before_the_first_below_20(game: Game, started: TurnStarted) -> None:
    if (started.creature.initiative or 0) < INITIATIVE:
        _count_reaches_20(game)


@rule.watches(RoundEnded)
def after_everyone_if_none_is(game: Game, ended: RoundEnded) -> None:
    _count_reaches_20(game)


@rule.on(RoundStarted)
def once_a_round(game: Game, creature: Creature, started: RoundStarted) -> None:
    actions.regain(creature, "lair")


@rule.on(Activity)
def taken(game: Game, creature: Creature, activity: Activity) -> None:
    if activity.cost == "lair" and actions.is_counting(game, creature):
        # A lair action that was offered as the last round ended counts for that round, and not for this one.
        if OFFERED.of(creature) or not prompts.open_prompts(game, CHOICE, creature):
            TAKEN.add(creature)
        actions.regain(creature, "lair")
        game.table.prompts = [p for p in game.table.prompts if (p.kind, p.creature) != (CHOICE.id, creature.id)]


def _answer(game: Game, prompt: Prompt, answer: Model) -> None:
    creature = game.creatures[prompt.creature]
    actions.spend(game, Activity(creature, "Lair action", "lair"))
    game.tell("acted", f"{creature} takes a lair action.", creature)


def _stands(game: Game, prompt: Prompt) -> bool:
    recent = game.table.encounter is not None and game.table.turns_begun <= prompt.asked_on_turn + 1
    return recent and actions.left(game, game.creatures[prompt.creature], "lair") > 0


def _offers(game: Game, prompt: Prompt) -> Iterator[Offer]:
    return options(game, game.creatures[prompt.creature], "lair")


CHOICE = rule.asks(PromptKind("lair-action", Model, _answer, _offers, _stands, dismiss_label="Not this round"))


@rule.supplies(PANELS)
def where_it_fights(game: Game, creature: Creature) -> Iterator[Panel]:
    sheet = creature.sheet
    is_legendary = sheet.legendary_actions or sheet.legendary_resistances or _has_lair_actions(creature)
    if game.sender.is_gm and is_legendary and not creature.is_character:
        inside = is_in_lair(game, creature)
        command = {"type": "set_lair", "creature": creature.id, "inside": not inside}
        yield action_panel(Offer("It is not in its lair" if inside else "It is in its lair", command))
