"""The numbers and blocks that only this game has."""

from rules.game import Game
from rules.mechanics.formulas import NUMBERS, NamedNumber
from rules.mechanics.occasion import Occasion
from rules.mechanics.requirements.creatures import OfCreature
from rules.state import Creature
from rules.systems.pf2e import classes, life, multiple_attacks

NUMBERS["earlier_attacks"] = NamedNumber("steps of the multiple attack penalty", multiple_attacks.steps)
NUMBERS["class_hp"] = NamedNumber("class hit points", lambda game, creature: classes.hit_points(creature.sheet))
NUMBERS["key_modifier"] = NamedNumber("key modifier", lambda game, creature: classes.key_modifier(creature.sheet))


class HasVoidHealing(OfCreature):
    kind = "void_healing"
    sentence = "{who} is undead or has void healing"

    def passes(self, game: Game, occasion: Occasion, creature: Creature) -> bool:
        return life.has_void_healing(creature.sheet)
