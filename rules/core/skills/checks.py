"""Skill and ability checks: made by a player, or called for by the GM, openly or in secret."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, cast

from pydantic import Field

from rules.command import ActorCommand, Command, Ids, Result
from rules.core import prompts
from rules.core.degrees import DEGREES, PASS_OR_FAIL, Degree
from rules.core.policies import judging
from rules.core.prompts import NoChoice
from rules.core.rolls import Roll, judged, roll_check
from rules.core.turns.acts import action_panel
from rules.core.words import names
from rules.errors import Malformed, Refusal
from rules.fields import Count, Word
from rules.game import Game
from rules.numbers import Quantity, Term
from rules.offers import Input, Offer, Panel
from rules.rule import PANELS, PromptKind, Rule
from rules.secrecy import Secret, veil
from rules.sheet import ABILITIES
from rules.state import Creature, Prompt
from rules.triggers import ForOne

rule = Rule()


class Check(ActorCommand):
    """Rolls a skill or ability check. In a skill challenge it counts, against the challenge's DC by default."""

    type: Literal["check"] = "check"
    skill: Word
    dc: Count | None = None


class CallCheck(Command):
    """Calls for a check. An open one prompts each creature; a secret one is rolled at once, for the GM alone."""

    type: Literal["call_check"] = "call_check"
    skill: Word
    creatures: Ids = Field([], description="Default: the party.")
    dc: Count | None = Field(None, description="Players never see it.")
    secret: bool = False


@dataclass(frozen=True)
class Checked(ForOne):
    degree: str


def _choices(game: Game, *creatures: Creature) -> dict[str, str]:
    skills = {*game.system.skills, *(skill for creature in creatures for skill in creature.sheet.skills)}
    return {skill: skill.replace("-", " ").capitalize() for skill in sorted(skills)} | ABILITIES


def _known(game: Game, typed: str, *creatures: Creature) -> tuple[str, str]:
    """The id and the label of the skill that was typed."""
    for skill, label in _choices(game, *creatures).items():
        if typed.replace("_", " ") in (skill, label.lower()):
            return skill, label
    raise Malformed(f"{game.system.title} has no skill or ability called “{typed}”.")


def degree_of(game: Game, check: Quantity, roll: Roll, dc: int) -> Degree:
    judge = game.policy(judging.CHECKS, check)
    ladder = DEGREES if judge(20, 20, 0) == "critical_success" else PASS_OR_FAIL
    return judged(game, roll, cast(Degree, judge(roll.natural, roll.total, dc)), ladder)


def make_check(game: Game, creature: Creature, typed: str, dc: int | None, *, secret: bool = False) -> dict[str, Any]:
    skill, label = _known(game, typed, creature)
    challenge = game.table.encounter and game.table.encounter.challenge
    dc = challenge.dc if dc is None and challenge and creature.with_party else dc
    _, roll = roll_check(game, creature, skill)
    degree = None if dc is None else degree_of(game, Quantity("check", creature, skill), roll, dc)
    verdict = f"{veil(f' against DC {dc}')}: {degree.replace('_', ' ')}" if degree else ""
    text = f"{creature} rolls {label}{roll.aside(f' {roll.total}')}{verdict}."
    numbers = [roll.explained(label)]
    game.tell(
        "checked",
        text,
        creature,
        numbers=numbers,
        gm_only=secret or roll.secret,
        total=roll.guarded,
        degree=degree,
        dc=Secret(dc),
    )
    if degree and not secret:
        game.trigger(Checked(creature, degree))
    return {"total": roll.total} | ({"degree": degree, "success": degree.endswith("success")} if degree else {})


@rule.handles(Check)
def check(game: Game, command: Check) -> Result:
    actor = game.creature(command.actor)
    game.forbid(None if actor.state == "up" else f"{actor} is down, and cannot make a check.")
    return make_check(game, actor, command.skill, command.dc if game.sender.is_gm else None)


@rule.handles(CallCheck)
def call_check(game: Game, command: CallCheck) -> Result:
    asked = [game.creature(each) for each in dict.fromkeys(command.creatures)] or game.party
    if not asked:
        raise Refusal("There is nobody to make the check.")
    if command.secret:
        return {"results": {each.id: make_check(game, each, command.skill, command.dc, secret=True) for each in asked}}
    results = {}
    for creature in asked:
        skill, label = _known(game, command.skill, creature)
        prompt = prompts.ask(
            game, CHECK, creature, f"{creature}: roll {label}.", name=label, skill=skill, needs=command.dc
        )
        results[creature.id] = {"prompt": prompt.id}
    unseen = all(each.hidden for each in asked)
    game.tell("check_called", f"The GM calls for {label} from {names(asked)}.", gm_only=unseen)
    return {"results": results}


def _answer(game: Game, prompt: Prompt, answer: NoChoice) -> Result:
    return make_check(game, game.creatures[prompt.creature], prompt.data["skill"], prompt.data["needs"])


def _bonus(game: Game, creature: Creature, skill: str) -> int:
    return game.number(Quantity("check", creature, skill), Term("", game.system.check_bonus(creature, skill))).total


def _offers(game: Game, prompt: Prompt) -> Iterator[Offer]:
    note = f"{_bonus(game, game.creatures[prompt.creature], prompt.data['skill']):+}"
    yield Offer(f"Roll {prompt.data['name']}", prompts.answer_command(prompt), note=note, rolls=True)


CHECK = rule.asks(PromptKind("check", NoChoice, _answer, _offers, routine=True))


@rule.supplies(PANELS)
def check_offer(game: Game, creature: Creature) -> Iterator[Panel]:
    choices = {
        skill: f"{label} {game.system.check_bonus(creature, skill):+}"
        for skill, label in _choices(game, creature).items()
    }
    offer = Offer(
        "Skill check", {"type": "check", "actor": creature.id}, [Input("skill", "Skill", "choice", choices)], rolls=True
    )
    encounter = game.table.encounter
    yield action_panel(offer, folded=encounter is not None and not encounter.challenge)


@rule.gm_offers
def call_offer(game: Game) -> Iterator[Offer]:
    inputs = [
        Input("skill", "Skill", "choice", _choices(game)),
        Input("creatures", "From (nobody ticked means the party)", "creatures", required=False),
        Input("dc", "DC", "number", required=False),
        Input("secret", "Roll it in secret", "check", required=False),
    ]
    yield Offer("Call for a check", {"type": "call_check"}, inputs)
