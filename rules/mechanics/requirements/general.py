"""Requirements of a roll, a card or a number, and those that combine others."""

import operator
from typing import Literal

from rules.fields import Count, Rounds
from rules.game import Game
from rules.mechanics.formulas import HowMuch
from rules.mechanics.language import Requirement, Requirements, Tags, unmet
from rules.mechanics.occasion import Occasion
from rules.numbers import Quantity

_COMPARISONS = {"at_least": operator.ge, "at_most": operator.le, "exactly": operator.eq}


class HasTag(Requirement):
    """A keyword, a kind of attack, a situation, a damage type or a roll's result."""

    kind = "tag"
    sentence = "it is {among}"

    among: Tags

    def words_for(self, name: str) -> str | None:
        return " or ".join(each.replace("_", " ") for each in self.among)

    def holds(self, game: Game, occasion: Occasion) -> bool:
        return not occasion.tags.isdisjoint(self.among)


class HasEdge(Requirement):
    kind = "edge"
    sentence = "the attack has {edge}"

    edge: Literal["advantage", "disadvantage"] = "advantage"

    def holds(self, game: Game, occasion: Occasion) -> bool:
        if not (attacker := occasion.attacker or occasion.me):
            return False
        attack = Quantity("attack", attacker, "ac", next(iter(occasion.targets), None), occasion.tags)
        return game.number(attack).edge == (1 if self.edge == "advantage" else -1)


class Compare(Requirement):
    kind = "number"
    sentence = "{value} is {comparison} {amount}"

    value: HowMuch
    comparison: Literal["at_least", "at_most", "exactly"] = "at_least"
    amount: HowMuch = 1

    def holds(self, game: Game, occasion: Occasion) -> bool:
        value, amount = occasion.number(game, self.value), occasion.number(game, self.amount)
        return bool(_COMPARISONS[self.comparison](value, amount))


class FailedBy(Requirement):
    """It does not hold of a save that was called with no total."""

    kind = "failed_by"
    sentence = "the save fails by {amount} or more"

    amount: Count = 5

    def holds(self, game: Game, occasion: Occasion) -> bool:
        return occasion.values.get("failed_by", 0) >= self.amount


class InRounds(Requirement):
    kind = "rounds"
    sentence = "the round is from {first}[ to {last}]"

    first: Rounds = 1
    last: Rounds | None = None

    def holds(self, game: Game, occasion: Occasion) -> bool:
        now = game.table.encounter.round if game.table.encounter else 0
        return self.first <= now <= (self.last or now)


class AnyOf(Requirement):
    kind = "any"
    sentence = "at least one of these holds ({of})"

    of: Requirements

    def holds(self, game: Game, occasion: Occasion) -> bool:
        return any(each.holds(game, occasion) for each in self.of)


class AllOf(Requirement):
    kind = "all"
    sentence = "({of})"

    of: Requirements

    def holds(self, game: Game, occasion: Occasion) -> bool:
        return not unmet(game, occasion, self.of)


class NoneOf(Requirement):
    kind = "not"
    sentence = "it is not so that {of}"

    of: Requirements

    def holds(self, game: Game, occasion: Occasion) -> bool:
        return not any(each.holds(game, occasion) for each in self.of)

    def is_known_beforehand(self) -> bool:
        return all(each.is_known_beforehand() for each in self.of)


class InAFight(Requirement):
    kind = "in_a_fight"
    sentence = "an encounter is running"

    def holds(self, game: Game, occasion: Occasion) -> bool:
        return game.table.encounter is not None
