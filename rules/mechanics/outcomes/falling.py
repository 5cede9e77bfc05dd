"""Dropping, stabilising and killing a creature, with no damage."""

from typing import Literal

from rules.core.damage import health
from rules.game import Game
from rules.mechanics.language import OutcomeBlock
from rules.mechanics.occasion import Occasion
from rules.state import Creature
from rules.system import Blow


class Drop(OutcomeBlock):
    kind = "drop"
    sentence = "{whom} {to}"
    choices = {
        "to": {"zero": "drops to 0 hit points", "stable": "is at 0 hit points, and stable", "dead": "dies"},
    }

    to: Literal["zero", "stable", "dead"] = "zero"

    def briefly(self) -> str:
        return self.choices["to"][self.to]

    def apply(self, game: Game, occasion: Occasion, recipient: Creature) -> None:
        before = health.hp(game, recipient)
        if self.to == "zero" and recipient.state == "up":
            game.system.suffer(game, recipient, Blow(before, before))
        elif self.to == "stable" and recipient.state == "dying":
            game.system.stabilise(game, recipient)
        elif self.to != "zero":
            health.set_hp(game, recipient, min(0, before))
            health.fall(game, recipient, self.to)
        if before > 0:
            game.record(recipient, "hp", -before, 0, occasion.reason)


class Stabilise(OutcomeBlock):
    kind = "stabilise"
    sentence = "{whom} is stable, if dying"

    def apply(self, game: Game, occasion: Occasion, recipient: Creature) -> None:
        if recipient.state == "dying":
            game.system.stabilise(game, recipient)
