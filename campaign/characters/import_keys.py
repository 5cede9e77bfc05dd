"""The keys by which a second import finds what the first one stored."""

from collections import Counter
from collections.abc import Iterable
from hashlib import sha256
from typing import TypeVar

from campaign.characters.importers import ImportResult
from campaign.folding import fold
from rules.sheet import Power, Sheet

Item = TypeVar("Item", Sheet, Power)


def _keyed(items: Iterable[tuple[str, Item]]) -> dict[str, Item]:
    """Namesakes within one file are all kept, and told apart by their order."""
    seen: Counter[str] = Counter()
    keyed = {}
    for identity, item in items:
        seen[identity] += 1
        keyed[_key(identity, seen[identity])] = item
    return keyed


def _key(identity: str, place: int) -> str:
    return sha256(f"{place} {identity}".encode()).hexdigest()[:32]


def _identity(file_format: str, key: str, sheet: Sheet) -> str:
    return fold(f"{file_format}|{key}|{sheet.name}")


def creature_key(file_format: str, key: str, sheet: Sheet) -> str:
    """The key that the first creature of this name in a file gets."""
    return _key(_identity(file_format, key, sheet), 1)


def creatures_in(reading: ImportResult) -> dict[str, Sheet]:
    """A key holds the format, so that a bare spreadsheet row never replaces a whole stat block of that name."""
    creatures = (found for found in reading.sheets if not found.is_character)
    return _keyed((_identity(each.format or reading.format, each.key, each.sheet), each.sheet) for each in creatures)


def powers_in(powers: Iterable[Power]) -> dict[str, Power]:
    """A key holds the book, since two editions have a Fireball."""
    return _keyed((fold(f"{power.class_name}|{power.path}|{power.name} {power.source}"), power) for power in powers)
