"""Pathfinder, second edition."""

from rules.systems.pf2e.game import Pathfinder

system = Pathfinder()
