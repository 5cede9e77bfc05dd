"""Surprise costs the first turn by the 2014 rules, and only hinders initiative by those of 2024."""

from collections.abc import Iterator

from rules.core.effects import active_effects
from rules.core.effects.conditions import has
from rules.game import Game
from rules.numbers import Quantity, Term
from rules.offers import Input, Offer
from rules.rule import Rule
from rules.state import Creature
from rules.systems.dnd5e.vocabulary import is_2024
from rules.triggers import Activity, EncounterEnded, RoundStarted, TurnEnded

rule = Rule()


def _is_caught_out(game: Game, creature: Creature) -> bool:
    return not is_2024(game) and bool(has(game, creature, "surprised"))


@rule.checks(Activity)
def cannot_act(game: Game, activity: Activity) -> str | None:
    caught = activity.cost != "none" and _is_caught_out(game, activity.creature)
    return f"{activity.creature} is surprised until their first turn ends." if caught else None


@rule.modifies("actions")
def no_actions(game: Game, budget: Quantity) -> Iterator[Term]:
    if _is_caught_out(game, budget.subject):
        yield Term("Surprised", 0, "override")


@rule.modifies("initiative")
def slow_off_the_mark(game: Game, roll: Quantity) -> Iterator[Term]:
    if is_2024(game):
        if hindrance := has(game, roll.subject, "surprised", "incapacitated"):
            yield Term(hindrance.capitalize(), stage="disadvantage")
        if has(game, roll.subject, "invisible"):
            yield Term("Invisible", stage="advantage")


@rule.on(RoundStarted)
def over_once_initiative_is_rolled(game: Game, creature: Creature, trigger: RoundStarted) -> None:
    if is_2024(game):
        active_effects.end_condition(game, creature, "surprised", quietly=True)


@rule.on(TurnEnded)
def over_with_the_first_turn(game: Game, creature: Creature, trigger: TurnEnded) -> None:
    active_effects.end_condition(game, creature, "surprised")


@rule.on(EncounterEnded)
def over_with_the_fight(game: Game, creature: Creature, trigger: EncounterEnded) -> None:
    active_effects.end_condition(game, creature, "surprised", quietly=True)


@rule.gm_offers
def who_is_surprised(game: Game) -> Iterator[Offer]:
    if game.table.encounter and not game.encounter.round:
        command = {"type": "add_effect", "condition": "surprised"}
        yield Offer("Mark as surprised", command, [Input("targets", "Who is surprised", "creatures")])
