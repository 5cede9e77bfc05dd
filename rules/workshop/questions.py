"""The prompts that a workshop rule opens: a message, perhaps with a roll, and the choice of a power to regain."""

from collections.abc import Callable, Iterator
from typing import Any

from rules.command import Result
from rules.core import prompts
from rules.core.cards import powers
from rules.errors import Refusal
from rules.fields import Model, Name
from rules.game import Game
from rules.offers import Offer
from rules.rule import PromptKind
from rules.sheet import Power
from rules.state import Creature, Prompt
from rules.workshop import parts
from rules.workshop.rule import WorkshopRule

MOST_PROMPTS = prompts.MAX_PROMPTS // 2
"""A rule whose prompts nobody answers must not crowd out the game's own."""

RollTable = Callable[[Game, Creature, parts.RollTable], Result]
TableOffer = Callable[[Game, Creature, parts.RollTable, dict[str, Any]], Offer]


class Done(Model):
    pass


class ChosenPower(Model):
    power: Name


def ask(game: Game, rule: WorkshopRule, creature: Creature, outcome: parts.Ask) -> None:
    text, kind = f"{rule.title}: {outcome.text}", rule.prompts[f"{rule.id}:{outcome.asked}"]
    waiting = any(prompt.text == text for prompt in prompts.open_prompts(game, kind, creature))
    game.tell(
        "prompted", f"{creature}: {outcome.text}", creature, gm_only=outcome.asked == "gm" or not creature.is_open
    )
    if rule.applies(game, creature) and (outcome.table or not waiting) and len(game.table.prompts) < MOST_PROMPTS:
        prompts.ask(game, kind, creature, text, table=outcome.table)


def _spent(creature: Creature, usage: str) -> list[Power]:
    usages = ("encounter", "daily") if usage == "any" else (usage,)
    return powers.spent_powers(creature, lambda power: power.usage in usages and not power.item)


def offer_a_power(game: Game, rule: WorkshopRule, creature: Creature, usage: str) -> None:
    spent = _spent(creature, usage)
    if len(spent) > 1 and rule.applies(game, creature) and len(game.table.prompts) < MOST_PROMPTS:
        prompts.ask(game, rule.prompts[f"{rule.id}:power"], creature, f"{rule.title}: regain a power.", usage=usage)
    elif spent:
        powers.regain_use(game, creature, spent[0], rule.title)


def install(rule: WorkshopRule, roll: RollTable, table_offer: TableOffer) -> None:
    def table_of(prompt: Prompt) -> parts.RollTable | None:
        """The rule may have been edited since it asked."""
        return next((table for table in rule.document.tables if table.key == prompt.data.get("table")), None)

    def resolve(game: Game, prompt: Prompt, answer: Done) -> Result:
        creature = game.creatures[prompt.creature]
        if table := table_of(prompt):
            return roll(game, creature, table)
        private = prompt.kind.endswith(":gm") or not creature.is_open
        game.tell("answered", f"Done for {creature}. {prompt.text}", creature, gm_only=private)
        return None

    def offers(game: Game, prompt: Prompt) -> Iterator[Offer]:
        command, table = prompts.answer_command(prompt), table_of(prompt)
        yield table_offer(game, game.creatures[prompt.creature], table, command) if table else Offer("Done", command)

    def choices(game: Game, prompt: Prompt) -> list[Power]:
        return _spent(game.creatures[prompt.creature], prompt.data["usage"])

    def regain(game: Game, prompt: Prompt, answer: ChosenPower) -> None:
        power = powers.find_power(creature := game.creatures[prompt.creature], answer.power)
        if power not in choices(game, prompt):
            raise Refusal(f"{power.name} is not a spent power that this can bring back.")
        powers.regain_use(game, creature, power, rule.title)

    def power_offers(game: Game, prompt: Prompt) -> Iterator[Offer]:
        for power in choices(game, prompt):
            yield Offer(f"Regain {power.name}", prompts.answer_command(prompt, power=power.name))

    rule.asks(PromptKind(f"{rule.id}:player", Done, resolve, offers))
    rule.asks(PromptKind(f"{rule.id}:gm", Done, resolve, offers, for_gm=True))
    rule.asks(PromptKind(f"{rule.id}:power", ChosenPower, regain, power_offers, lambda g, p: bool(choices(g, p))))
