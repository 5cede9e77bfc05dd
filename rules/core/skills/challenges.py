"""Skill challenges. One is an encounter with no initiative, or part of a fight that is already running."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from rules.command import Command
from rules.core.skills.checks import Checked
from rules.core.turns.encounters import EndEncounter, StartEncounter, end_encounter, start_encounter
from rules.core.turns.turn_order import NextTurn
from rules.core.words import amount_of, plural
from rules.errors import Refusal
from rules.fields import Count, Name, Whole
from rules.game import Game
from rules.offers import Input, Offer
from rules.rule import Rule
from rules.state import Challenge, Creature, Defeat

Needed = Annotated[int, Field(ge=1, le=50), Whole]

rule = Rule()


class StartChallenge(Command):
    """Starts a skill challenge. It ends by itself when either tally is full."""

    type: Literal["start_challenge"] = "start_challenge"
    name: Name = "Skill challenge"
    successes: Needed = 4
    failures: Needed = 3
    dc: Count | None = Field(None, description="For checks that name none. Without any, the GM tallies by hand.")
    level: Annotated[int, Field(ge=1, le=40), Whole] | None = Field(None, description="For XP. Default: the party's.")


class TallyChallenge(Command):
    """Counts a success or a failure with no roll."""

    type: Literal["tally_challenge"] = "tally_challenge"
    success: bool = True


@rule.handles(StartChallenge)
def start_challenge(game: Game, command: StartChallenge) -> None:
    if game.table.encounter and game.encounter.challenge:
        raise Refusal("A skill challenge is already running.")
    levels = [character.sheet.level for character in game.party] or [1]
    challenge = Challenge(
        name=command.name,
        successes_needed=command.successes,
        failures_allowed=command.failures,
        dc=command.dc,
        level=command.level or round(sum(levels) / len(levels)),
        stands_alone=not game.table.encounter,
    )
    goal = f"{amount_of(command.successes, 'successes')} before {plural(command.failures, 'failure')}"
    game.tell("challenge_started", f"{command.name}: {goal}.")
    if challenge.stands_alone:
        start_encounter(game, StartEncounter(name=command.name))
    game.encounter.challenge = challenge


def _tally(game: Game, challenge: Challenge, *, success: bool) -> None:
    challenge.successes += success
    challenge.failures += not success
    won = challenge.successes >= challenge.successes_needed
    if not won and challenge.failures < challenge.failures_allowed:
        game.tell("challenge_tallied", f"{challenge.name}: {challenge}.")
        return
    text, recap = (
        f"{challenge.name} is {'won' if won else 'lost'}.",
        f"The party {'won' if won else 'lost'} a skill challenge: {challenge.name}.",
    )
    game.tell("challenge_ended", text, announce=True, won=won, recap=recap)
    # Four successes are worth one standard foe of the challenge's level, and each two more another.
    worth = max(1, (challenge.successes_needed - 2) // 2) if won else 0
    obstacle = Defeat(creature="", name=challenge.name, level=challenge.level, rank="standard")
    game.encounter.defeats += [obstacle] * worth
    game.encounter.challenge = None
    if challenge.stands_alone and not game.encounter.round and all(each.with_party for each in game.combatants):
        end_encounter(game, EndEncounter())


@rule.on(Checked)
def count_a_check(game: Game, creature: Creature, check: Checked) -> None:
    if game.table.encounter and (challenge := game.encounter.challenge) and creature.with_party:
        _tally(game, challenge, success=check.degree.endswith("success"))


@rule.handles(TallyChallenge)
def tally_challenge(game: Game, command: TallyChallenge) -> None:
    if not (challenge := game.encounter.challenge):
        raise Refusal("No skill challenge is running.")
    _tally(game, challenge, success=command.success)


@rule.checks(NextTurn)
def no_initiative(game: Game, command: NextTurn) -> str | None:
    return "A skill challenge has no turns." if game.table.encounter and game.encounter.is_only_a_challenge else None


@rule.gm_offers
def challenge_offers(game: Game) -> Iterator[Offer]:
    if game.table.encounter and game.encounter.challenge:
        yield Offer("Count a success", {"type": "tally_challenge", "success": True})
        yield Offer("Count a failure", {"type": "tally_challenge", "success": False})
        return
    inputs = [
        Input("name", "Name", "text", default="Skill challenge"),
        Input("successes", "Successes needed", "number", default=4, minimum=1, maximum=50),
        Input("failures", "Before failures", "number", default=3, minimum=1, maximum=50),
        Input("dc", "DC", "number", required=False),
    ]
    yield Offer("Start a skill challenge", {"type": "start_challenge"}, inputs)
