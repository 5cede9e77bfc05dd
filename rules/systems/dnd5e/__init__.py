"""D&D 5th edition, by the 2014 or the 2024 rules."""

from rules.systems.dnd5e import blocks, masteries
from rules.systems.dnd5e.game import FifthEdition

__all__ = ["blocks", "masteries", "system"]

system = FifthEdition()
