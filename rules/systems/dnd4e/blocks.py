"""The outcomes that only this game has."""

from rules.game import Game
from rules.mechanics.formulas import NUMBERS, HowMuch, NamedNumber
from rules.mechanics.occasion import Occasion
from rules.mechanics.outcomes.hit_points import Amounted
from rules.state import Creature
from rules.systems.dnd4e import surges

NUMBERS["surge_value"] = NamedNumber("surge value", surges.surge_value)


class SpendSurge(Amounted):
    kind = "surge"
    sentence = "{whom} spends a healing surge[, and regains {amount} more]"

    amount: HowMuch = 0

    def apply_amount(self, game: Game, occasion: Occasion, recipient: Creature, amount: int) -> None:
        if surges.SURGES not in game.resources(recipient):
            return
        # A card that does nothing else is refused, so that its use is not wasted.
        alone = occasion.play is not None and occasion.play.lead is None and len(occasion.them) == 1
        if (reason := surges.cannot_surge(game, recipient)) and not alone:
            game.tell("not_healed", reason, recipient, gm_only=not recipient.is_open)
        else:
            surges.spend_surge(game, recipient, occasion.title, max(0, amount))
