"""The Heal skill in a fight."""

from collections.abc import Iterator

from rules.command import Result
from rules.core.damage import health
from rules.core.rolls import roll_check
from rules.core.turns.acts import NAMED_ACTIONS, Act, NamedAction
from rules.errors import Malformed, Refusal
from rules.game import Game
from rules.offers import Input
from rules.rule import Rule
from rules.state import Creature
from rules.systems.dnd4e import saves, surges

FIRST_AID = {"stabilise": ("Stabilise", 15), "second-wind": ("Trigger a second wind", 10), "save": ("Grant a save", 15)}

rule = Rule()


def _first_aid(game: Game, medic: Creature, command: Act) -> Result:
    patient, choice = command.aimed_at(game), (command.choice or "stabilise").replace("ize", "ise")
    if choice not in FIRST_AID:
        raise Malformed(f"First aid is one of: {', '.join(FIRST_AID)}.")
    afflictions = saves.ended_by_a_save(game, patient)
    if choice == "stabilise" and patient.state != "dying":
        raise Refusal(f"{patient} is not dying.")
    if choice == "save" and not afflictions:
        raise Refusal(f"{patient} has nothing to save against.")
    game.forbid(surges.no_second_wind(game, patient) if choice == "second-wind" else None)
    _, roll = roll_check(game, medic, "heal")
    success = roll.total >= FIRST_AID[choice][1]
    text = f"{medic}’s first aid {'helps' if success else 'does not help'} {patient}{roll.aside(f': {roll.total}')}."
    game.tell("first_aid", text, medic, numbers=[roll.explained("Heal")], success=success)
    if success and choice == "stabilise":
        health.fall(game, patient, "stable")
    elif success and choice == "save":
        saves.ask_for_save(game, patient, afflictions[0])
    elif success:
        surges.use_second_wind(game, patient)
    return {"total": roll.total, "success": success}


@rule.supplies(NAMED_ACTIONS)
def first_aid(game: Game, creature: Creature) -> Iterator[NamedAction]:
    choices = {choice: f"{label} (DC {dc})" for choice, (label, dc) in FIRST_AID.items()}
    inputs = [
        Input("target", "Patient", "creature", aimed_at="allies"),
        Input("choice", "To", "choice", choices, default="stabilise"),
    ]
    yield NamedAction("first-aid", "First aid", "standard", "A Heal check.", _first_aid, inputs=inputs, rolls=True)
