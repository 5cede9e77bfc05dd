"""The numbers that only this game has."""

from rules.mechanics.formulas import NUMBERS, NamedNumber
from rules.systems.pf2e import classes, multiple_attacks

NUMBERS["earlier_attacks"] = NamedNumber("steps of the multiple attack penalty", multiple_attacks.steps)
NUMBERS["class_hp"] = NamedNumber("class hit points", lambda game, creature: classes.hit_points(creature.sheet))
NUMBERS["key_modifier"] = NamedNumber("key modifier", lambda game, creature: classes.key_modifier(creature.sheet))
