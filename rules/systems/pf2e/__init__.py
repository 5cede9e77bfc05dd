"""Pathfinder, second edition."""

from rules.systems.pf2e import blocks
from rules.systems.pf2e.game import Pathfinder

__all__ = ["blocks", "system"]

system = Pathfinder()
