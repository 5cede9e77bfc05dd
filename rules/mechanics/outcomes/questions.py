"""What is left to people: a reminder, a prompt, a choice on a card, and the choice of a power to regain."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.block import Part
from rules.command import Result
from rules.core import prompts
from rules.core.cards import powers
from rules.core.words import names
from rules.errors import Refusal
from rules.fields import Model, Name, Phrase, Prose
from rules.game import Game
from rules.mechanics import carried
from rules.mechanics.language import OutcomeBlock, Outcomes, Prices, run
from rules.mechanics.occasion import Occasion, StoredOccasion, house_rule
from rules.mechanics.outcomes import tables
from rules.offers import Offer
from rules.rule import PromptKind, Rule
from rules.sheet import Power
from rules.state import Creature, Prompt

MOST_OPTIONS = 12
MOST_PROMPTS = prompts.MAX_PROMPTS // 2
"""Prompts that nobody answers must not crowd out the game's own."""


class Remind(OutcomeBlock):
    """A line in the log, for what the table applies itself."""

    kind = "remind"
    sentence = "left to the table: {text}"
    needs_nobody = True

    text: Prose

    def apply_to_all(self, game: Game, occasion: Occasion, recipients: list[Creature]) -> None:
        seen = [each for each in recipients if not each.hidden]
        private = (bool(recipients) and not seen) or (occasion.doer is not None and not occasion.doer.is_open)
        whom = f", for {names(seen or recipients)}" if recipients else ""
        game.tell("reminder", f"{occasion.title}{whom}: {self.text}", next(iter(seen), None), gm_only=private)


class Option(Part):
    sentence = "{name} ([spending {prices}, ]{then})"

    name: Name
    prices: Prices = []
    then: Outcomes = []


class Choose(OutcomeBlock):
    """The command's `choice` names one. Without it, the first happens."""

    kind = "choose"
    sentence = "one of these: {options}"

    options: Annotated[list[Option], Field(min_length=1, max_length=MOST_OPTIONS)]

    def apply_to_all(self, game: Game, occasion: Occasion, recipients: list[Creature]) -> None:
        name = (occasion.play and occasion.play.command.choice) or self.options[0].name
        if not (chosen := next((each for each in self.options if each.name.casefold() == name.casefold()), None)):
            raise Refusal(f"{occasion.name} offers {names(each.name for each in self.options)}, and not “{name}”.")
        if payer := occasion.me:
            for price in chosen.prices:
                game.forbid(price.shortfall(game, occasion, payer))
                price.pay(game, occasion, payer)
        run(game, replace(occasion, them=tuple(recipients)), chosen.then)

    def at_once(self) -> Iterator[OutcomeBlock]:
        yield self
        yield from (inner for option in self.options for outcome in option.then for inner in outcome.at_once())


class Ask(OutcomeBlock):
    kind = "prompt"
    sentence = "{whom} prompts {asked}: {text}[ It offers a roll on {table}]"
    choices = {"asked": {"player": "their player", "gm": "the GM"}}
    reaches_the_dead = True

    asked: Literal["player", "gm"] = "player"
    text: Phrase
    table: tables.TableName | None = None

    def apply(self, game: Game, occasion: Occasion, recipient: Creature) -> None:
        text, kind = f"{occasion.title}: {self.text}", _kind(occasion, self.asked)
        waiting = any(prompt.text == text for prompt in prompts.open_prompts(game, kind, recipient))
        game.tell(
            "prompted", f"{recipient}: {self.text}", recipient, gm_only=self.asked == "gm" or not recipient.is_open
        )
        if _can_ask(game, occasion, recipient) and (self.table or not waiting):
            stored = (
                {} if occasion.rule else {"occasion": StoredOccasion.of(occasion).model_dump(exclude_defaults=True)}
            )
            prompts.ask(game, kind, recipient, text, table=self.table, **stored)


class RegainPower(OutcomeBlock):
    kind = "power"
    sentence = "{whom} regains {usage}"
    choices = {
        "usage": {"encounter": "an encounter power", "daily": "a daily power", "any": "an encounter or daily power"}
    }

    usage: Literal["encounter", "daily", "any"] = "encounter"

    def apply(self, game: Game, occasion: Occasion, recipient: Creature) -> None:
        spent = _spent(recipient, self.usage)
        if len(spent) > 1 and _can_ask(game, occasion, recipient):
            prompts.ask(
                game, _kind(occasion, "power"), recipient, f"{occasion.title}: regain a power.", usage=self.usage
            )
        elif spent:
            powers.regain_use(game, recipient, spent[0], occasion.title)


def _kind(occasion: Occasion, name: str) -> PromptKind[Any]:
    rule = occasion.rule or carried.rule
    return rule.prompts[f"{rule.id or 'card'}:{name}"]


def _can_ask(game: Game, occasion: Occasion, creature: Creature) -> bool:
    return (not occasion.rule or occasion.rule.applies(game, creature)) and len(game.table.prompts) < MOST_PROMPTS


def _spent(creature: Creature, usage: str) -> list[Power]:
    usages = ("encounter", "daily") if usage == "any" else (usage,)
    return powers.spent_powers(creature, lambda power: power.usage in usages and not power.item)


class ChosenPower(Model):
    power: Name


def _occasion(game: Game, prompt: Prompt) -> Occasion:
    creature, rule = game.creatures[prompt.creature], house_rule(game, prompt.kind.rpartition(":")[0])
    return (
        rule.occasion(creature) if rule else StoredOccasion(**prompt.data.get("occasion", {})).restored(game, creature)
    )


def _resolve(game: Game, prompt: Prompt, answer: prompts.NoChoice) -> Result:
    creature, occasion = game.creatures[prompt.creature], _occasion(game, prompt)
    if table := tables.find_table(game, occasion, prompt.data.get("table")):
        return tables.roll_on(game, replace(occasion, cause=table.label), creature, table, [], by_hand=True)
    private = prompt.kind.endswith(":gm") or not creature.is_open
    game.tell("answered", f"Done for {creature}. {prompt.text}", creature, gm_only=private)
    return None


def _offers(game: Game, prompt: Prompt) -> Iterator[Offer]:
    command, occasion = prompts.answer_command(prompt), _occasion(game, prompt)
    table = tables.find_table(game, occasion, prompt.data.get("table"))
    yield tables.table_offer(game, occasion, table, command) if table else Offer("Done", command)


def _choices(game: Game, prompt: Prompt) -> list[Power]:
    return _spent(game.creatures[prompt.creature], prompt.data["usage"])


def _regain(game: Game, prompt: Prompt, answer: ChosenPower) -> None:
    power = powers.find_power(creature := game.creatures[prompt.creature], answer.power)
    if power not in _choices(game, prompt):
        raise Refusal(f"{power.name} is not a spent power that this can bring back.")
    powers.regain_use(game, creature, power, prompt.text.rpartition(":")[0])


def _power_offers(game: Game, prompt: Prompt) -> Iterator[Offer]:
    for power in _choices(game, prompt):
        yield Offer(f"Regain {power.name}", prompts.answer_command(prompt, power=power.name))


def add_prompts(rule: Rule) -> None:
    """Each house rule has its own kinds of prompt, so that they are hidden while it is off."""
    owner = rule.id or "card"
    rule.asks(PromptKind(f"{owner}:player", prompts.NoChoice, _resolve, _offers))
    rule.asks(PromptKind(f"{owner}:gm", prompts.NoChoice, _resolve, _offers, for_gm=True))
    rule.asks(PromptKind(f"{owner}:power", ChosenPower, _regain, _power_offers, lambda g, p: bool(_choices(g, p))))


add_prompts(carried.rule)
