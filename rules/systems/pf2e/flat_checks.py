"""The flat checks that conditions call for, offered while they apply."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from rules.command import ActorCommand, Result
from rules.core import prompts
from rules.core.degrees import succeeded
from rules.core.effects import active_effects
from rules.core.effects.conditions import conditions, has
from rules.core.prompts import NoChoice
from rules.core.turns.acts import action_panel
from rules.fields import Phrase, Whole
from rules.game import Game
from rules.offers import Input, Offer, Panel
from rules.rule import PANELS, PromptKind, Rule
from rules.state import Creature, Prompt
from rules.systems.pf2e.checks import flat_check, flat_odds, judged
from rules.triggers import Damaged

CONCEALED_DC, HIDDEN_DC, CONFUSION_DC = 5, 11, 11

rule = Rule()


class FlatCheck(ActorCommand):
    """A d20 with no modifiers against a DC."""

    type: Literal["flat_check"] = "flat_check"
    dc: Annotated[int, Field(ge=1, le=1005), Whole]
    reason: Phrase = ""


@rule.handles(FlatCheck)
def roll(game: Game, command: FlatCheck) -> Result:
    actor = game.creature(command.actor)
    rolled = flat_check(game, actor)
    degree = judged(game, actor, f"flat check {command.reason}".strip(), rolled, command.dc)
    return {"total": rolled.total, "success": succeeded(degree)}


def _called_for(game: Game, creature: Creature) -> Iterator[tuple[str, int]]:
    held = conditions(game, creature)
    if "blinded" in held:
        yield "to target while blinded", HIDDEN_DC
    elif "dazzled" in held:
        yield "to target while dazzled", CONCEALED_DC
    if "grabbed" in held and "restrained" not in held:
        yield "to manipulate while grabbed", 5
    if "deafened" in held:
        yield "for an auditory action", 5
    if "stupefied" in held:
        yield "to cast while stupefied", 5 + held["stupefied"]
    others = [each for each in game.combatants if each is not creature and each.alive and game.sender.sees(each)]
    if any(has(game, other, "hidden", "undetected") for other in others):
        yield "to target someone hidden", HIDDEN_DC
    if any(has(game, other, "concealed") for other in others):
        yield "to target someone concealed", CONCEALED_DC


@rule.supplies(PANELS)
def panels(game: Game, creature: Creature) -> Iterator[Panel]:
    if creature.state != "up":
        return
    command = {"type": "flat_check", "actor": creature.id}
    offers = [
        Offer(f"DC {dc} {reason}", command | {"dc": dc, "reason": reason}, rolls=True, odds=flat_odds(dc))
        for reason, dc in _called_for(game, creature)
    ]
    yield Panel("flat-checks", "Roll a flat check first", offers)
    any_dc = Input("dc", "DC", "number", default=11, minimum=1, maximum=20)
    yield action_panel(Offer("Flat check", command, [any_dc], rolls=True))


@rule.on(Damaged)
def pain_may_end_confusion(game: Game, creature: Creature, trigger: Damaged) -> None:
    if creature.alive and has(game, creature, "confused"):
        prompts.ask(game, CONFUSION, creature, f"Flat check, DC {CONFUSION_DC}, to end confused.", dc=CONFUSION_DC)


def _snap_out(game: Game, prompt: Prompt, answer: NoChoice) -> Result:
    creature = game.creatures[prompt.creature]
    rolled = flat_check(game, creature)
    if success := succeeded(judged(game, creature, "flat check", rolled, CONFUSION_DC)):
        active_effects.end_condition(game, creature, "confused")
    return {"total": rolled.total, "success": success}


def _offers(game: Game, prompt: Prompt) -> Iterator[Offer]:
    yield Offer("Roll", prompts.answer_command(prompt), rolls=True, odds=flat_odds(CONFUSION_DC))


def _stands(game: Game, prompt: Prompt) -> bool:
    creature = game.creatures[prompt.creature]
    return creature.alive and bool(has(game, creature, "confused"))


CONFUSION = rule.asks(PromptKind("confusion", NoChoice, _snap_out, _offers, _stands, routine=True))
