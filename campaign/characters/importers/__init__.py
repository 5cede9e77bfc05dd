"""Turns the files that a group already has into sheets and powers. Plain Python: it stores nothing."""

from campaign.characters.importers.files import read_file, read_pasted, read_together
from campaign.characters.importers.limits import MAX_BYTES
from campaign.characters.importers.reading import Found, ImportResult, Unreadable

__all__ = ["MAX_BYTES", "Found", "ImportResult", "Unreadable", "read_file", "read_pasted", "read_together"]
