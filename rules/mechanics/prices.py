"""What a card or an extra can cost, beside its action."""

from typing import Annotated

from pydantic import Field

from rules.core.cards import powers, spells
from rules.core.turns import actions
from rules.fields import Name
from rules.game import Game
from rules.mechanics.action_names import ACTIONS, action_kind
from rules.mechanics.formulas import HowMuch
from rules.mechanics.language import ActionName, Price, ResourceName
from rules.mechanics.occasion import Occasion
from rules.mechanics.outcomes.resources import change_resource
from rules.memory import Span, Tally
from rules.state import Creature
from rules.triggers import Activity

SPANS = {
    "turn": "a turn",
    "own_turn": "a round, from the user’s turn",
    "round": "a round",
    "encounter": "an encounter",
    "rest": "between rests",
    "day": "a day",
    "session": "a session",
}


class Spend(Price):
    """With `or_more`, the command's `points` says how much, and formulas know it as `spent`."""

    kind = "spend"
    sentence = "{amount}[ {or_more}] {resource}"
    choices = {"or_more": {False: "exactly", True: "or more"}}

    resource: ResourceName
    amount: HowMuch = 1
    or_more: bool = False

    def values(self, game: Game, occasion: Occasion, payer: Creature) -> dict[str, int]:
        chosen = occasion.play.command.points if occasion.play and self.or_more else None
        return {"spent": max(0, occasion.number(game, self.amount), chosen or 0)}

    def shortfall(self, game: Game, occasion: Occasion, payer: Creature) -> str | None:
        if not (resource := occasion.resource(game, self.resource, payer)):
            return f"{payer} has no {self.resource.replace('_', ' ')}."
        enough = resource.of(game, payer) - resource.minimum >= self.values(game, occasion, payer)["spent"]
        return None if enough else f"{'The party' if resource.shared else payer} has too little {resource.label}."

    def pay(self, game: Game, occasion: Occasion, payer: Creature) -> None:
        if resource := occasion.resource(game, self.resource, payer):
            spent = self.values(game, occasion, payer)["spent"]
            change_resource(game, occasion, resource, payer, resource.of(game, payer) - spent)


class SpendSlot(Price):
    """For what is not a spell. A spell's own slot is its `slot` field."""

    kind = "slot"
    sentence = "a spell slot[ of level {lowest} or higher]"

    lowest: Annotated[int, Field(ge=1, le=spells.HIGHEST_SLOT)] = 1

    def values(self, game: Game, occasion: Occasion, payer: Creature) -> dict[str, int]:
        level = spells.level_paid(game, payer, self.lowest)
        return {"slot": level, "slots_above": level - self.lowest}

    def shortfall(self, game: Game, occasion: Occasion, payer: Creature) -> str | None:
        return None if spells.payable(game, payer, self.lowest) else f"{payer} has no such slot for {occasion.name}."

    def pay(self, game: Game, occasion: Occasion, payer: Creature) -> None:
        for _, slots in spells.payable(game, payer, self.lowest)[:1]:
            slots.change(game, payer, -1, occasion.name)


class SpendUse(Price):
    """The card of that very power has paid it already."""

    kind = "use"
    sentence = "a use of {power}"

    power: Name

    def shortfall(self, game: Game, occasion: Occasion, payer: Creature) -> str | None:
        power = payer.sheet.power(self.power)
        return powers.exhausted(payer, power) if power else f"{payer} has no {self.power}."

    def pay(self, game: Game, occasion: Occasion, payer: Creature) -> None:
        power = payer.sheet.power(self.power)
        if power and power.limited and not (occasion.play and occasion.play.power.name == power.name):
            powers.set_uses(game, payer, power, powers.uses_left(payer, power) - 1, "Used")


class SpendAction(Price):
    """For an extra that takes an action of its own."""

    kind = "action"
    sentence = "{action}"
    choices = {"action": ACTIONS}

    action: ActionName = "minor"

    def shortfall(self, game: Game, occasion: Occasion, payer: Creature) -> str | None:
        return actions.hindrance(game, Activity(payer, occasion.name, action_kind(game, self.action)))

    def pay(self, game: Game, occasion: Occasion, payer: Creature) -> None:
        actions.spend(game, Activity(payer, occasion.name, action_kind(game, self.action)))


class OncePer(Price):
    kind = "once_per"
    sentence = "a use, of {times} {span}[ shared by all that name {shared}]"
    choices = {"span": SPANS}

    span: Span = "turn"
    times: HowMuch = 1
    shared: Name | None = None

    def _used(self, occasion: Occasion) -> Tally:
        return Tally(f"used:{(self.shared or occasion.name).casefold()}", self.span)

    def shortfall(self, game: Game, occasion: Occasion, payer: Creature) -> str | None:
        times = occasion.number(game, self.times)
        if self._used(occasion).of(payer) < times or not self._is_counted(game):
            return None
        how_often = "once" if times == 1 else f"{times} times"
        return f"{self.shared or occasion.name} works only {how_often} {SPANS[self.span]}."

    def pay(self, game: Game, occasion: Occasion, payer: Creature) -> None:
        if self._is_counted(game):
            self._used(occasion).add(payer)

    def _is_counted(self, game: Game) -> bool:
        """Outside a fight no turn or round ever ends."""
        return game.table.encounter is not None or self.span in ("rest", "day", "session")
