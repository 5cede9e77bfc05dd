"""Characters and NPCs from Foundry's dnd5e system, from version 3 on."""

from campaign.characters.importers.dnd5e.foundry.sheet import read, recognises

__all__ = ["read", "recognises"]
