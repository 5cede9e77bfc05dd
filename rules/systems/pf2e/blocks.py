"""The numbers that only this game has."""

from rules.mechanics.formulas import NUMBERS, NamedNumber
from rules.systems.pf2e import multiple_attacks

NUMBERS["earlier_attacks"] = NamedNumber("steps of the multiple attack penalty", multiple_attacks.steps)
