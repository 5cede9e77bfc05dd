"""Reactions that soften the last blow, which is then resolved again."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Literal

from rules.block import Mechanic
from rules.core.corrections.last_blow import REMEDIES, Remedy
from rules.core.saves.threats import Saved
from rules.core.turns import actions
from rules.fields import Name, Phrase
from rules.game import Game
from rules.mechanics import carried
from rules.mechanics.formulas import HowMuch
from rules.mechanics.language import Outcomes, Prices, Requirements, run, unmet
from rules.mechanics.occasion import Occasion
from rules.state import Creature
from rules.triggers import Activity, Attacked, Damaged


class Reaction(Mechanic):
    """`only_if` knows the blow's tags. In `then`, `them` is who was struck, and `attacker` who struck."""

    kind = "reaction"
    sentence = (
        "[{name}: ]as a reaction when {struck} is hit or hurt[, if {only_if}][, spending {prices}], {how}[ {amount}]"
        "[; afterwards, {then}][ ({note})]"
    )
    choices = {
        "struck": {"holder": "its holder", "ally": "an ally"},
        "how": {"reduce": "take off the damage", "halve": "halve the damage", "defense": "raise their defenses by"},
    }
    uses = ("reactions",)

    name: Name | None = None
    struck: Literal["holder", "ally"] = "holder"
    only_if: Requirements = []
    prices: Prices = []
    how: Literal["reduce", "halve", "defense"] = "reduce"
    amount: HowMuch = 0
    then: Outcomes = []
    note: Phrase = ""

    def remedy(self, game: Game, base: Occasion, holder: Creature) -> Remedy:
        label, amount = self.name or base.name, base.formula(game, self.amount)
        occasion = replace(base, name=label, me=holder)
        what = {"reduce": f"{amount} less damage", "halve": "Half damage", "defense": f"+{amount} against this attack"}
        return Remedy(
            re.sub(r"\W+", "-", label.casefold()),
            label,
            self.how,
            amount=0 if amount.groups else amount.flat,
            dice=amount if amount.groups else None,
            cost=game.system.reaction,
            for_an_ally=self.struck == "ally",
            note=f"Reaction. {what[self.how]}. {self.note}".strip(),
            pay=partial(self._pay, occasion),
            why_not=partial(self._why_not, occasion),
            suits=lambda tags: not unmet(game, replace(occasion, tags=tags), self.only_if),
            rule=base.rule,
        )

    def _why_not(self, occasion: Occasion, game: Game, holder: Creature) -> str | None:
        # Whoever the blow has dropped could still act before it.
        dropped = holder.state != "up" and self.struck == "holder"
        hindrance = None if dropped else actions.hindrance(game, Activity(holder, occasion.name, game.system.reaction))
        return hindrance or next(filter(None, (each.shortfall(game, occasion, holder) for each in self.prices)), None)

    def _pay(self, occasion: Occasion, game: Game, holder: Creature) -> None:
        for price in self.prices:
            price.pay(game, occasion, holder)
        struck = game.creatures.get(getattr(game.command, "target", None) or "", holder)
        game.agenda.add(occasion.name, partial(self._follow, game, occasion, struck))

    def _follow(self, game: Game, occasion: Occasion, struck: Creature) -> None:
        attacker = next(filter(None, _attackers(game, struck)), None)
        run(game, replace(occasion.after_roll(struck), attacker=attacker), self.then)


def _attackers(game: Game, struck: Creature) -> Iterator[Creature | None]:
    for each in game.happened:
        if isinstance(each, Attacked) and each.target is struck:
            yield each.creature
        elif isinstance(each, Damaged) and each.creature is struck:
            yield each.source
        elif isinstance(each, Saved) and each.creature is struck:
            yield game.creatures.get(each.threat.source or "")


@carried.rule.supplies(REMEDIES)
def carried_reactions(game: Game, creature: Creature) -> Iterator[Remedy]:
    for each in carried.carried(game, creature, "reactions"):
        if isinstance(each.mechanic, Reaction):
            yield each.mechanic.remedy(game, each.occasion(game, creature), creature)
