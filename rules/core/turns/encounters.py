"""Starting and ending an encounter."""

from collections.abc import Iterator
from typing import Literal

from rules.command import Command
from rules.core.turns import actions
from rules.errors import Refusal
from rules.fields import Phrase
from rules.game import Game
from rules.memory import forget
from rules.offers import Offer
from rules.rule import Rule
from rules.secrecy import Secret, gm_reading, players_reading
from rules.state import Encounter
from rules.triggers import EncounterEnded, EncounterStarted, Left

rule = Rule()


class StartEncounter(Command):
    """Starts an encounter at round 0, with the living party and its companions in it."""

    type: Literal["start_encounter"] = "start_encounter"
    name: Phrase = ""


class EndEncounter(Command):
    """Ends the encounter. That is not a rest."""

    type: Literal["end_encounter"] = "end_encounter"


@rule.handles(StartEncounter)
def start_encounter(game: Game, command: StartEncounter) -> None:
    if game.table.encounter:
        raise Refusal("An encounter is already running.")
    away = game.table.absent
    companions = [c for c in game.creatures.values() if c.lasting and c.alive and c.controller not in away]
    game.table.encounter = Encounter(name=command.name, order=[each.id for each in game.party + companions])
    _forget_the_encounter(game)
    game.tell("encounter_started", "An encounter begins.", name=Secret(command.name))
    game.trigger(EncounterStarted(tuple(game.combatants)))


@rule.handles(EndEncounter)
def end_encounter(game: Game, command: EndEncounter) -> None:
    encounter, combatants = game.encounter, tuple(game.combatants)
    defeats = [each.model_dump(exclude={"creature"}) | {"name": gm_reading(each.name)} for each in encounter.defeats]
    game.tell(
        "encounter_ended",
        f"The encounter ends{f' in round {encounter.round}' if encounter.round else ''}.",
        rounds=encounter.round,
        characters=[each.id for each in combatants if each.is_character],
        defeated=[players_reading(each.name) for each in encounter.defeats if gm_reading(each.name) == each.name],
        defeats=Secret(defeats),
    )
    game.trigger(EncounterEnded(combatants))
    for creature in list(game.creatures.values()):
        if not creature.outlasts_the_fight:
            game.trigger(Left(creature))
            del game.creatures[creature.id]
        creature.initiative, creature.delaying = None, False
        actions.regain(creature)
    game.table.encounter = None
    _forget_the_encounter(game)


@rule.watches(EncounterEnded)
def what_was_saved_up_lapses(game: Game, ended: EncounterEnded) -> None:
    for resource in (each for owner in game.rulebook.rules for each in owner.resources if each.lapses):
        for creature in [each for each in game.creatures.values() if resource.id in each.resources]:
            resource.refill(game, creature, "Lost when the encounter ended")


def _forget_the_encounter(game: Game) -> None:
    for keeper in (game.table, *game.creatures.values()):
        forget(keeper, "turn", "own_turn", "round", "encounter")


@rule.gm_offers
def encounter_offers(game: Game) -> Iterator[Offer]:
    if not game.table.encounter:
        yield Offer("Start an encounter", {"type": "start_encounter"})
        return
    if any(each.initiative is None and not each.is_character for each in game.combatants):
        yield Offer("Roll initiative for the foes", {"type": "roll_initiative"})
    yield Offer("End the encounter", {"type": "end_encounter"})
