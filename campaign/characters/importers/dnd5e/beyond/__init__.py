"""D&D Beyond characters. The file holds no totals, so they are worked out here."""

from campaign.characters.importers.dnd5e.beyond.sheet import read, recognises

__all__ = ["read", "recognises"]
