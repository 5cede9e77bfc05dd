"""D&D 4e, with the errata."""

from rules.systems.dnd4e import blocks
from rules.systems.dnd4e.game import FourthEdition

__all__ = ["blocks", "system"]

system = FourthEdition()
