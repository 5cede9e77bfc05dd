"""Changes to what the game allows: a resource's maximum, what may be done, and what an attack can be ticked as."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from rules.block import Mechanic
from rules.core.policies.costs import cost_of
from rules.fields import Name, Phrase, Word
from rules.game import Game
from rules.mechanics import carried
from rules.mechanics.action_names import action_kind
from rules.mechanics.formulas import HowMuch
from rules.mechanics.house_rule import HouseRule
from rules.mechanics.kinds.standing import Standing, weighing
from rules.mechanics.language import Key, Names, Requirements, ResourceName, unmet
from rules.mechanics.occasion import Occasion
from rules.numbers import Quantity, Term
from rules.triggers import Activity


class Limit(Standing):
    """For a house rule. A pool that a rest fills, such as surges or slots, starts at its new maximum."""

    kind = "limit"
    sentence = "[if {only_if}, ]the maximum of {resource} {how} {amount}"
    choices = {"how": {"add": "rises by", "set": "is"}}
    uses = (("modifies", "limit"),)

    resource: ResourceName
    how: Literal["add", "set"] = "add"
    amount: HowMuch = 1

    def reaches(self, game: Game, quantity: Quantity) -> bool:
        return quantity.key == self.resource

    def term(self, game: Game, occasion: Occasion, quantity: Quantity) -> Term | None:
        amount = occasion.number(game, self.amount)
        return Term(self.name or occasion.name, amount, "override" if self.how == "set" else "extra")


class Forbid(Mechanic):
    """The GM can overrule it. `only_if` has the activity's tags, such as `spell`, `attack` or `move`."""

    kind = "forbid"
    sentence = "its holder cannot act[ with {actions}][, if {only_if}][, and is told that they cannot {what}]"
    uses = ("forbids",)

    actions: Annotated[list[Word], Field(max_length=8), Names("actions")] = []
    only_if: Requirements = []
    what: Phrase = ""

    def stops(self, game: Game, base: Occasion, activity: Activity) -> bool:
        kinds = [action_kind(game, each) for each in self.actions] or game.system.actions
        occasion = weighing(base, cost_of(activity), activity.creature)
        occasion = replace(occasion, tags=occasion.tags | {activity.name.casefold()})
        return activity.cost in kinds and not unmet(game, occasion, self.only_if)


@carried.rule.checks(Activity)
def is_forbidden(game: Game, activity: Activity) -> str | None:
    return next(_reasons(game, activity), None)


def _reasons(game: Game, activity: Activity) -> Iterator[str]:
    creature = activity.creature
    for each in carried.carried(game, creature, "forbids"):
        if isinstance(each.mechanic, Forbid) and each.mechanic.stops(game, each.occasion(game, creature), activity):
            yield f"{creature} cannot {each.mechanic.what or 'do that'} ({each.name})."


class Situation(Mechanic):
    """For a house rule that needs a position or a circumstance, which the table ticks. Its key is then a tag."""

    kind = "situation"
    sentence = "an attack can be ticked as {label}"
    uses = ()

    key: Key
    label: Name

    def install(self, rule: HouseRule) -> None:
        rule.situations[self.key] = self.label
