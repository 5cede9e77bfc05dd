"""Claiming what a recharge roll has won."""

from collections.abc import Iterator

from pydantic import Field

from rules.core import prompts
from rules.core.cards import powers
from rules.errors import Refusal
from rules.fields import Model, Name
from rules.game import Game
from rules.offers import Input, Offer
from rules.optional.power_recharge.declaration import Options, rule
from rules.rule import PromptKind
from rules.sheet import Power
from rules.state import Creature, Prompt
from rules.systems.dnd4e import surges
from rules.triggers import Rested

WORDS = {
    "none": "nothing",
    "encounter": "an encounter power",
    "encounter_and_surge": "an encounter power and a healing surge",
    "daily": "a daily power",
}


class Claim(Model):
    power: Name | None = Field(None, description="The spent power to regain.")
    surge: bool = Field(False, description="Also spend a healing surge.")


def rows_reached(options: Options, total: int) -> list[str]:
    """From the lowest reward to the highest. Any of them may be taken."""
    rows = {"encounter": options.encounter_dc, "encounter_and_surge": options.surge_dc, "daily": options.daily_dc}
    return [row for row, needed in rows.items() if total >= needed]


def offer_reward(game: Game, character: Creature, rows: list[str]) -> None:
    text = f"{character} may claim {WORDS[rows[-1]]}{', or a lesser reward' if len(rows) > 1 else ''}."
    prompts.ask(game, REWARD, character, text, reward=rows[-1], rows=rows)


def _why_not(character: Creature, power: Power, rows: list[str]) -> str | None:
    if power.item or power.name.casefold() == "second wind" or power.usage not in ("encounter", "daily"):
        return f"{power.name} is not a power that a recharge roll brings back."
    if power.usage not in rows:
        return f"The roll was not high enough for a daily power such as {power.name}."
    if powers.uses_left(character, power) == power.uses:
        return f"{power.name} is not spent."
    return None


def _claim(game: Game, prompt: Prompt, claim: Claim) -> None:
    character, rows = game.creatures[prompt.creature], prompt.data["rows"]
    if not claim.power and not claim.surge:
        raise Refusal("Choose a power or a surge, or dismiss the reward.")
    if claim.power:
        power = powers.find_power(character, claim.power)
        game.forbid(_why_not(character, power, rows))
        game.forbid("A daily power comes with no surge." if claim.surge and power.usage == "daily" else None)
        powers.regain_use(game, character, power, "Recharge roll")
    if claim.surge:
        game.forbid(None if "encounter_and_surge" in rows else "The roll was not high enough for a surge.")
        surges.spend_surge(game, character, "Recharge roll")


def _offers(game: Game, prompt: Prompt) -> Iterator[Offer]:
    character, rows = game.creatures[prompt.creature], prompt.data["rows"]
    may_surge = "encounter_and_surge" in rows and not surges.cannot_surge(game, character)
    healing = f"{surges.surge_value(game, character)} hit points"
    for power in powers.spent_powers(character, lambda power: not _why_not(character, power, rows)):
        with_surge = may_surge and power.usage == "encounter"
        inputs = [Input("surge", f"And spend a surge ({healing})", "check", required=False)] if with_surge else []
        command = prompts.answer_command(prompt, power=power.name)
        yield Offer(f"Regain {power.name}", command, inputs, note=f"{power.usage.capitalize()} power")
    if may_surge:
        yield Offer("Only spend a surge", prompts.answer_command(prompt, surge=True), note=healing)


def _stands(game: Game, prompt: Prompt) -> bool:
    return game.creatures[prompt.creature].alive


REWARD = rule.asks(PromptKind("recharge-reward", Claim, _claim, _offers, stands=_stands, dismiss_label="Take nothing"))


@rule.on(Rested)
def lapses_with_an_extended_rest(game: Game, character: Creature, rest: Rested) -> None:
    for prompt in prompts.open_prompts(game, REWARD, character) if rest.long else ():
        game.table.prompts.remove(prompt)
        game.tell("recharge_reward_lapsed", f"{character}’s unclaimed recharge reward lapses.", character)
