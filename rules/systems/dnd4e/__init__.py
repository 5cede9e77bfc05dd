"""D&D 4e, with the errata."""

from rules.systems.dnd4e.game import FourthEdition

system = FourthEdition()
