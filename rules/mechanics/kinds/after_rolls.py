"""Changing a d20 roll after it is seen. It is a reaction, so the command is resolved again on the same dice."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Literal

from rules.block import Mechanic
from rules.core.corrections.last_blow import REMEDIES, Remedy
from rules.core.corrections.seen_rolls import SeenRoll
from rules.core.effects.conditions import is_conscious
from rules.engine.reaction_change import How, Keep
from rules.fields import Name
from rules.game import Game
from rules.mechanics import carried
from rules.mechanics.action_names import ACTIONS, action_kind
from rules.mechanics.formulas import HowMuch
from rules.mechanics.language import ActionName, Outcomes, Prices, Requirements, run, unmet
from rules.mechanics.occasion import Occasion
from rules.mechanics.outcomes.effects import EndEffect
from rules.mechanics.sentences import in_words
from rules.state import Creature

_HOW: dict[str, tuple[How, Keep | None]] = {
    "reroll": ("reroll", None),
    "reroll_higher": ("reroll", "higher"),
    "reroll_lower": ("reroll", "lower"),
    "add": ("add", None),
    "subtract": ("subtract", None),
    "replace": ("replace", None),
    "better": ("better", None),
    "worse": ("worse", None),
}


class AfterRoll(Mechanic):
    """In `only_if` and `then`, `them` is who rolled, and the tags and `natural` are the roll's: in `then`, as changed.

    On an effect, whoever bears it is the user.
    """

    kind = "after_roll"
    sentence = (
        "[{name}: ]after seeing {whose}[, if {only_if},] its holder may {how}[ {amount}][, for {takes}]"
        "[, spending {prices}][, up to {times} times on one roll][, {uses_up}][; afterwards, {then}]"
    )
    choices = {
        "whose": {
            "own": "their own d20 roll",
            "ally": "an ally’s d20 roll",
            "side": "their own or an ally’s d20 roll",
            "enemy": "an enemy’s d20 roll",
            "anyone": "anyone’s d20 roll",
        },
        "how": {
            "reroll": "roll it again, and keep the new die",
            "reroll_higher": "roll it again, and keep the higher die",
            "reroll_lower": "roll it again, and keep the lower die",
            "add": "add",
            "subtract": "take off",
            "replace": "turn the die to",
            "better": "make the result a degree better",
            "worse": "make the result a degree worse",
        },
        "takes": {None: "no action", **ACTIONS},
        "uses_up": {False: "keeping the effect", True: "which ends the effect that gives this"},
    }
    uses = ("after_rolls",)

    name: Name | None = None
    whose: Literal["own", "ally", "side", "enemy", "anyone"] = "own"
    only_if: Requirements = []
    how: Literal["reroll", "reroll_higher", "reroll_lower", "add", "subtract", "replace", "better", "worse"] = "reroll"
    amount: HowMuch = 0
    takes: ActionName | None = None
    prices: Prices = []
    times: HowMuch = 1
    uses_up: bool = False
    then: Outcomes = []

    def remedy(self, game: Game, base: Occasion, holder: Creature) -> Remedy:
        label, (how, keep) = self.name or base.name, _HOW[self.how]
        amount, occasion = base.formula(game, self.amount), replace(base, name=label, me=holder)
        labels = base.rule.labels if base.rule else {}
        what = f"{self.choices['how'][self.how]}{f' {amount}' if self.amount else ''}"
        action = [ACTIONS.get(self.takes, self.takes)] if self.takes else []
        costs = " and ".join([*action, *(in_words(price, labels) for price in self.prices)])
        return Remedy(
            re.sub(r"\W+", "-", label.casefold()),
            label,
            how,
            after="rolled",
            amount=0 if amount.groups else amount.flat,
            dice=amount if amount.groups else None,
            keep=keep,
            cost=action_kind(game, self.takes) if self.takes else "none",
            note=f"{what.capitalize()}.{f' Costs {costs}.' if costs else ''}",
            pay=partial(self._pay, occasion),
            why_not=partial(self._shortfall, occasion),
            fits=partial(self._fits, occasion),
            times=base.number(game, self.times),
            afterwards=partial(self._follow, occasion),
            rule=base.rule,
        )

    def _fits(self, occasion: Occasion, game: Game, holder: Creature, roll: SeenRoll) -> bool:
        roller = game.creatures[roll.creature]
        own, ally = roller is holder, roller.is_ally_of(holder)
        meant = {"own": own, "ally": ally and not own, "side": own or ally, "enemy": roller.is_enemy_of(holder)}
        able = own or is_conscious(game, holder)
        return able and meant.get(self.whose, True) and not unmet(game, _about(game, occasion, roll), self.only_if)

    def _shortfall(self, occasion: Occasion, game: Game, holder: Creature) -> str | None:
        return next(filter(None, (price.shortfall(game, occasion, holder) for price in self.prices)), None)

    def _pay(self, occasion: Occasion, game: Game, holder: Creature) -> None:
        for price in self.prices:
            price.pay(game, occasion, holder)
        if self.uses_up and occasion.effect:
            EndEffect().apply(game, occasion, holder)

    def _follow(self, occasion: Occasion, game: Game, roll: SeenRoll) -> None:
        if self.then:
            run(game, _about(game, occasion, roll), self.then)


def _about(game: Game, occasion: Occasion, roll: SeenRoll) -> Occasion:
    roller, other = game.creatures[roll.creature], game.creatures.get(roll.other or "")
    return occasion.of_roll(roller, other, frozenset(roll.tags), roll.natural, roll.total)


@carried.rule.supplies(REMEDIES)
def carried_remedies(game: Game, creature: Creature) -> Iterator[Remedy]:
    for each in carried.carried(game, creature, "after_rolls"):
        if isinstance(each.mechanic, AfterRoll):
            yield each.mechanic.remedy(game, each.occasion(game, creature), creature)
