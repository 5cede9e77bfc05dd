"""Saving throws that a creature's own player rolls: when a prompt asks, or when the GM calls for one aloud."""

from collections.abc import Iterator
from typing import Literal

from rules.command import ActorCommand, Result
from rules.core import prompts
from rules.core.degrees import DEGREES, Degree, shifted, words
from rules.core.policies.judging import grading_of
from rules.core.rolls import odds, roll_d20
from rules.core.saves import resisting
from rules.core.saves.threats import (
    Threat,
    automatic_failure,
    dc_words,
    degrees_raised,
    degrees_spared,
    printed_save,
    roll_against,
)
from rules.core.turns.acts import action_panel
from rules.errors import Malformed
from rules.fields import Count, Word
from rules.game import Game
from rules.numbers import Quantity, Term
from rules.offers import Chance, Forecast, Input, Offer, Panel
from rules.rule import PANELS, PromptKind, Rule, Supply
from rules.state import Creature, Prompt

rule = Rule()

SAVE_SITUATIONS: Supply[str] = Supply("the situations that bear on a saving throw")


class RollSave(ActorCommand):
    """Rolls one of the actor's saving throws. Nothing follows from it."""

    type: Literal["roll_save"] = "roll_save"
    ability: Word
    dc: Count | None = None


def known_save(game: Game, name: str) -> str:
    for key, label in game.system.saves.items():
        if name in (key, label.lower()):
            return key
    raise Malformed(f"There is no “{name}” saving throw. Choose from {', '.join(game.system.saves.values())}.")


def situations(game: Game, creature: Creature) -> dict[str, str]:
    return {name: game.system.situations[name] for name in game.gather(SAVE_SITUATIONS, creature)}


def chances(game: Game, threat: Threat, target: Creature, *terms: Term) -> list[Chance]:
    """Best degree first. Empty where the viewer may not know the bonus or the DC."""
    source = game.creatures.get(threat.source or "")
    if not all(game.sender.knows_numbers_of(each) for each in (target, source or target)):
        return []
    save, grading = threat.save_of(game, target), grading_of(game, target)
    fails, spared = automatic_failure(game, save), degrees_spared(game, save).total
    raised = {degree: degrees_raised(game, save, degree).total for degree in grading.degrees}

    def judge(natural: int, total: int) -> Degree:
        degree = grading.degree(natural, total, threat.dc)
        return "failure" if fails else shifted(degree, spared + raised[degree], grading.degrees)

    found = odds(game.number(save, printed_save(target, threat.ability), *terms), judge)
    return [Chance(words(degree).capitalize(), found[degree]) for degree in reversed(DEGREES) if degree in found]


def save_offer(game: Game, threat: Threat, target: Creature, command: dict[str, object], *terms: Term) -> Offer:
    bonus = game.number(threat.save_of(game, target), printed_save(target, threat.ability), *terms)
    known = chances(game, threat, target, *terms)
    return Offer(
        f"Roll a {game.system.saves[threat.ability]} save",
        command,
        note=f"{bonus.total:+}{dc_words(game, threat)}",
        rolls=True,
        situations=situations(game, target),
        odds=[Forecast(known)] if known else [],
        numbers=[bonus.explained("Saving throw")],
    )


def ask_for(game: Game, threat: Threat, target: Creature) -> Prompt:
    text = f"{game.system.saves[threat.ability]} save{f' against {threat.name}' if threat.name else ''}"
    game.tell("save_asked", f"{target} must roll a {text}.", target)
    return prompts.ask(game, ASKED, target, f"{text}.", threat=threat.model_dump(mode="json", exclude_defaults=True))


def _answer(game: Game, prompt: Prompt, body: resisting.ResistChoice) -> Result:
    threat, target = Threat.model_validate(prompt.data["threat"]), game.creatures[prompt.creature]
    threat.tags += game.command.situation
    roll, degree = roll_against(game, threat, target)
    outcome = resisting.conclude(game, threat, target, degree, body.resists, roll)
    return {"total": roll and roll.total, **outcome}


def _offers(game: Game, prompt: Prompt) -> Iterator[Offer]:
    threat = Threat.model_validate(prompt.data["threat"])
    yield save_offer(game, threat, game.creatures[prompt.creature], prompts.answer_command(prompt))


ASKED = rule.asks(
    PromptKind(
        "saving-throw",
        resisting.ResistChoice,
        _answer,
        _offers,
        lambda game, prompt: game.creatures[prompt.creature].alive,
    )
)


@rule.handles(RollSave)
def roll_save(game: Game, command: RollSave) -> Result:
    actor, ability = game.creature(command.actor), known_save(game, command.ability)
    if command.dc is not None:
        roll, degree = roll_against(game, Threat(ability=ability, dc=command.dc, tags=command.situation), actor)
        return {"total": roll and roll.total, "degree": degree}
    roll = roll_d20(
        game, Quantity("save", actor, ability, tags=frozenset(command.situation)), printed_save(actor, ability)
    )
    text = f"{actor} rolls a {game.system.saves[ability]} save{roll.aside(f': {roll.total}')}."
    game.tell(
        "saving_throw", text, actor, numbers=[roll.explained("Saving throw")], ability=ability, total=roll.guarded
    )
    return {"total": roll.total}


@rule.supplies(PANELS)
def any_save(game: Game, creature: Creature) -> Iterator[Panel]:
    yield action_panel(any_save_offer(game, creature))


def any_save_offer(game: Game, creature: Creature) -> Offer:
    choices = {
        key: f"{label} {game.number(Quantity('save', creature, key), printed_save(creature, key)).total:+}"
        for key, label in game.system.saves.items()
    }
    inputs = [
        Input("ability", "Save", "choice", choices, default=next(iter(choices))),
        Input("dc", "DC, if known", "number", required=False),
    ]
    command = {"type": "roll_save", "actor": creature.id}
    return Offer("Roll a save", command, inputs, rolls=True, situations=situations(game, creature))
