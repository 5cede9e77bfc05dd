"""Outcomes that a player can take or leave, and aim, after the event that allows them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from rules.core import prompts
from rules.errors import Malformed
from rules.fields import Id, Model, Name
from rules.game import Game
from rules.mechanics import carried
from rules.mechanics.language import OutcomeBlock, Outcomes, Prices, run
from rules.mechanics.occasion import Occasion, StoredOccasion, house_rule
from rules.mechanics.outcomes.questions import MOST_PROMPTS
from rules.mechanics.sentences import in_words
from rules.offers import Input, Offer
from rules.rule import PromptKind
from rules.state import Creature, Prompt


class OfferOutcomes(OutcomeBlock):
    """In `then`, its recipient is the user. With `aim`, the target is whom they choose, and otherwise the event's."""

    kind = "offer"
    sentence = "{whom} is offered {name}[, aimed at {aim}][, spending {prices}]; if they take it, {then}"
    choices = {
        "aim": {
            None: "nobody new",
            "enemies": "an enemy they choose",
            "allies": "themselves or an ally they choose",
            "other allies": "an ally they choose",
            "anyone": "anyone they choose",
        }
    }

    name: Name
    aim: Literal["enemies", "allies", "other allies", "anyone"] | None = None
    prices: Prices = []
    then: Outcomes = []

    def briefly(self) -> str:
        return self.name

    def at_once(self) -> Iterator[OutcomeBlock]:
        yield self

    def apply(self, game: Game, occasion: Occasion, recipient: Creature) -> None:
        if len(game.table.prompts) < MOST_PROMPTS and not self.shortfall(game, occasion, recipient):
            prompts.ask(
                game,
                OFFERED,
                recipient,
                f"{occasion.title}: take it or leave it.",
                block=self.model_dump(mode="json", exclude_defaults=True),
                occasion=StoredOccasion.of(occasion).model_dump(exclude_defaults=True),
                targets=[each.id for each in occasion.targets],
            )

    def shortfall(self, game: Game, occasion: Occasion, payer: Creature) -> str | None:
        own = replace(occasion, me=payer)
        return next(filter(None, (price.shortfall(game, own, payer) for price in self.prices)), None)


class Taking(Model):
    target: Id | None = None


def _waiting(game: Game, prompt: Prompt) -> tuple[OfferOutcomes, Occasion, Creature]:
    taker = game.creatures[prompt.creature]
    targets = tuple(game.creatures[each] for each in prompt.data["targets"] if each in game.creatures)
    occasion = replace(StoredOccasion(**prompt.data["occasion"]).restored(game, taker), me=taker, targets=targets)
    return OfferOutcomes.model_validate(prompt.data["block"]), occasion, taker


def _take(game: Game, prompt: Prompt, answer: Taking) -> None:
    block, occasion, taker = _waiting(game, prompt)
    if block.aim:
        if not answer.target:
            raise Malformed("Choose a target first.")
        occasion = replace(occasion, targets=(game.creature(answer.target),))
    game.forbid(block.shortfall(game, occasion, taker))
    with game.running(occasion.rule or carried.rule):
        game.tell("button_pressed", f"{taker}: {block.name}.", taker, gm_only=not taker.is_open, button=block.name)
        for price in block.prices:
            price.pay(game, occasion, taker)
    run(game, occasion, block.then)


def _buttons(game: Game, prompt: Prompt) -> Iterator[Offer]:
    block, occasion, taker = _waiting(game, prompt)
    costs = " and ".join(in_words(price, occasion.rule.labels if occasion.rule else {}) for price in block.prices)
    yield Offer(
        block.name,
        prompts.answer_command(prompt),
        [Input("target", "Target", "creature", aimed_at=block.aim)] if block.aim else [],
        note=f"Costs {costs}." if costs else "",
        refusal=block.shortfall(game, occasion, taker),
    )


def _stands(game: Game, prompt: Prompt) -> bool:
    rule_id = prompt.data["occasion"].get("rule")
    is_in_force = not rule_id or house_rule(game, rule_id) in game.rulebook.in_force
    return is_in_force and game.creatures[prompt.creature].alive


OFFERED = carried.rule.asks(PromptKind("offer", Taking, _take, _buttons, _stands, dismiss_label="Leave it"))
