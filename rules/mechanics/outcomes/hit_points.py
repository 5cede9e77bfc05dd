"""Damage and healing that need no attack or save."""

from collections.abc import Iterator
from itertools import cycle, islice
from typing import ClassVar

from rules.core.damage import dealing, health
from rules.core.rolls import dice_term, with_dice_rolled
from rules.dice import Formula
from rules.game import Game
from rules.mechanics.formulas import HowMuch
from rules.mechanics.language import DamageTypes, OutcomeBlock, Outcomes, run
from rules.mechanics.occasion import Occasion
from rules.numbers import Quantity, Term
from rules.state import Creature


class Amounted(OutcomeBlock):
    """Its dice are rolled once for all recipients, unless `separately`."""

    rolled_as: ClassVar[str] = ""
    """`damage` or `healing`, whose dice a rule can change."""

    amount: HowMuch = 1
    separately: bool = False

    def apply_to_all(self, game: Game, occasion: Occasion, recipients: list[Creature]) -> None:
        for recipient, amount in self._amounts(game, occasion, recipients):
            self.apply_amount(game, occasion, recipient, amount)

    def apply_amount(self, game: Game, occasion: Occasion, recipient: Creature, amount: int) -> None:
        raise NotImplementedError

    def _amounts(self, game: Game, occasion: Occasion, recipients: list[Creature]) -> Iterator[tuple[Creature, int]]:
        rolled: dict[Formula, int] = {}
        for recipient in recipients:
            formula = occasion.formula(game, self.amount, recipient)
            if (play := occasion.play) and play.amount is not None and formula.groups:
                rolled[formula], play.amount = play.amount, None
            elif self.separately or formula not in rolled:
                roller = occasion.me or recipient
                about = Quantity(self.rolled_as, roller, "", recipient, occasion.tags) if self.rolled_as else None
                rolled[formula] = roll_amount(game, formula, recipient, about)
            yield recipient, rolled[formula]


def roll_amount(game: Game, formula: Formula, recipient: Creature, about: Quantity | None = None) -> int:
    if not formula.groups:
        return formula.flat
    rolled = dice_term(game, formula, about=about)
    game.tell("rolled", f"Rolled {rolled.label}: {rolled.amount}.", recipient, total=rolled.amount)
    return int(rolled.amount)


class Damage(Amounted):
    """In `then`, formulas know what it dealt as `damage`."""

    kind, rolled_as = "damage", "damage"
    sentence = (
        "{whom} takes {amount}[ {damage_types}] "
        "damage[ {with_bonuses}][, {shared} times shared among them][, and {then}]"
    )
    choices = {"with_bonuses": {False: "as it is", True: "with the user’s bonuses"}}

    damage_types: DamageTypes = []
    with_bonuses: bool = False
    shared: HowMuch | None = None
    then: Outcomes = []

    def apply_to_all(self, game: Game, occasion: Occasion, recipients: list[Creature]) -> None:
        if self.shared is not None:
            times = occasion.number(game, self.shared)
            game.agenda.count_steps(times, occasion.name)
            recipients = list(islice(cycle(recipients), max(0, times)))
        super().apply_to_all(game, occasion, recipients)

    def apply_amount(self, game: Game, occasion: Occasion, recipient: Creature, amount: int) -> None:
        if self.with_bonuses and occasion.me:
            quantity = Quantity("damage", occasion.me, "", recipient, occasion.tags)
            amount = with_dice_rolled(game, game.number(quantity, Term(occasion.name, amount, "base"))).total
        if amount <= 0:
            return
        harm = dealing.Harm(amount, frozenset(self.damage_types))
        dealt = dealing.deal(
            game, recipient, [harm], source=occasion.doer, reason=occasion.title, tags=frozenset(occasion.effect_tags)
        )
        if occasion.play:
            occasion.play.note(recipient, {"dealt": dealt})
        run(game, occasion.after_roll(recipient, damage=dealt), self.then)


class Heal(Amounted):
    kind, rolled_as = "heal", "healing"
    sentence = "{whom} regains {amount} hit points"

    def apply_amount(self, game: Game, occasion: Occasion, recipient: Creature, amount: int) -> None:
        if amount > 0:
            reason = "Healing" if occasion.play else occasion.title
            healed = health.heal(game, recipient, amount, reason)
            if occasion.play and game.sender.knows_numbers_of(recipient):
                occasion.play.note(recipient, {"healed": healed})


class TempHp(Amounted):
    kind = "temp_hp"
    sentence = "{whom} gains {amount} temporary hit points"

    def apply_amount(self, game: Game, occasion: Occasion, recipient: Creature, amount: int) -> None:
        if amount > 0:
            dealing.give_temp_hp(game, recipient, amount)
