"""A stat block's Spellcasting entry. It gives only the names of spells, so what can be counted is their uses."""

import re

from campaign.characters.importers.building import Fields

_SLOTS = re.compile(r"(?i)\b([1-9])(?:st|nd|rd|th)[ -]level \((\d) slots?\)")
_DAILY = re.compile(r"(?i)\b([1-9]) ?/ ?day(?: each)?: ?((?:(?!\d ?/ ?day|at will:)[^\n.]){1,400})")


def slots_in(text: str) -> dict[str, int]:
    return {level: int(count) for level, count in _SLOTS.findall(text)}


def daily_spells_in(text: str) -> list[Fields]:
    """“3/day each: fog cloud, sleep (self only)”."""
    spells = []
    for uses, names in _DAILY.findall(text):
        for printed in re.findall(r"(?:[^,(]|\([^)]*\))+", names):
            if name := printed.partition("(")[0].strip(" -•"):
                limit = {"usage": "daily", "uses": int(uses)}
                spells.append({"name": name.capitalize(), "keywords": ["spell"], "text": printed.strip(" -•"), **limit})
    return [{"cost": "action", **spell} for spell in spells]
