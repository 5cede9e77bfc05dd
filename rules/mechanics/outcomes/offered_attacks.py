"""An attack that a feature allows, and that its player can take or leave."""

from rules.core.space import opportunities
from rules.game import Game
from rules.mechanics.action_names import ACTIONS, action_kind
from rules.mechanics.language import THEM, ActionName, AnyWhom, OutcomeBlock
from rules.mechanics.occasion import Occasion
from rules.mechanics.targets import ME
from rules.state import Creature


class OfferAttack(OutcomeBlock):
    """Its recipient gets a prompt with a button for each melee weapon, and can let it pass."""

    kind = "offer_attack"
    sentence = "{whom} may make a melee attack on {at}, for {cost}"
    choices = {"cost": ACTIONS}

    whom: AnyWhom = ME
    at: AnyWhom = THEM
    cost: ActionName = "reaction"

    def apply(self, game: Game, occasion: Occasion, recipient: Creature) -> None:
        for target in self.at.find(game, occasion):
            opportunities.offer_attack(game, recipient, target, occasion.name, action_kind(game, self.cost))
