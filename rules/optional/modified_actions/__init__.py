"""The Modified Action System: two bonus actions, no free movement, and more to spend them on."""

from rules.optional.modified_actions import budget, moves, panels, senses, tactics
from rules.optional.modified_actions.declaration import rule

__all__ = ["budget", "moves", "panels", "rule", "senses", "tactics"]
