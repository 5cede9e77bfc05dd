"""D&D 4e, with the errata."""

from rules.systems.dnd4e import blocks, forced_saves
from rules.systems.dnd4e.game import FourthEdition

__all__ = ["blocks", "forced_saves", "system"]

system = FourthEdition()
