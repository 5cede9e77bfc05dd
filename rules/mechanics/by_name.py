"""Gives a feature, a trait, a spell or an item the mechanics that its game knows by its name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from rules.block import Mechanic
from rules.mechanics.kinds.cards import Card, ReplacesPower
from rules.mechanics.known_files import Known, Section, plain_name, shelf
from rules.mechanics.outcomes.questions import Remind
from rules.mechanics.prices import Spend
from rules.mechanics.reader import read
from rules.mechanics.sources import Wanted, finds
from rules.sheet import Power, Sheet, Trait
from rules.system import System

_SPELT_OUT = {word: str(n) for n, word in enumerate(["three", "four", "five", "six", "seven", "eight", "nine"], 3)}
_PRINTED = {
    "dice": r"\b([1-9][0-9]?d(?:4|6|8|10|12|20)(?: ?\+ ?[0-9]{1,3}\b)?)",
    "dc": r"\bdc ([0-9]{1,2})\b",
    "number": rf"\b([0-9]{{1,3}}|{'|'.join(_SPELT_OUT)})\b",
}


@dataclass(frozen=True)
class Match:
    wanted: Wanted
    known: Known
    printed: dict[str, str]


def _sections(wanted: Wanted) -> tuple[Section, ...]:
    """Where to look the name up. Class features grow with the class, so they never match a monster's ability."""
    thing, sheet = wanted.thing, wanted.sheet
    abilities: tuple[Section, ...] = ("features", "traits") if sheet and sheet.class_name else ("traits",)
    if not isinstance(thing, Power):
        return abilities if sheet else ("items",)
    if thing.slot is not None or not {"spell", "focus", "cantrip"}.isdisjoint(thing.keywords):
        return ("spells",)
    return ("items",) if thing.item else abilities


def listings(sheet: Sheet) -> Iterator[tuple[str, Power | Trait | None]]:
    things: list[Power | Trait] = [*sheet.powers, *sheet.traits]
    yield from ((each.name, each) for each in things)
    yield from ((name, None) for name in sheet.features)


def lists(system: System, sheet: Sheet, names: list[str]) -> bool:
    """Whether the sheet has a feature, a trait or a power of one of these names."""
    listed = _spellings(system.id, tuple(name for name, _ in listings(sheet)))
    return any(plain_name(name) in listed for name in names)


@lru_cache(maxsize=256)
def _spellings(game: str, names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(spelling for name in names for spelling in shelf(game).spellings(name))


def _fit(wanted: Wanted, known: Known) -> Match | None:
    sheet, thing = wanted.sheet, wanted.thing
    edition = wanted.edition or next(iter(wanted.system.editions), None)
    if known.section not in _sections(wanted) or known.edition not in (None, edition):
        return None
    if known.class_name and not (sheet and known.class_name in sheet.class_name.lower()):
        return None
    if known.needs and not (sheet and lists(wanted.system, sheet, known.needs)):
        return None
    if known.without and sheet and lists(wanted.system, sheet, known.without):
        return None
    parts = (thing.text, thing.effect, thing.hit) if isinstance(thing, Power) else (thing.text,) if thing else ()
    text = " ".join(parts).strip().lower()
    if text and not all(words in text for words in known.says):
        return None
    patterns = _PRINTED | {"type": rf"\b({'|'.join(wanted.system.damage_types)}) damage"}
    found = {gap: re.search(patterns[gap], text) for gap in known.gaps}
    printed = {gap: _SPELT_OUT.get(each[1], each[1]) for gap, each in found.items() if each}
    return Match(wanted, known, printed) if len(printed) == len(found) else None


def match(wanted: Wanted) -> Match | None:
    return next(filter(None, (_fit(wanted, known) for known in shelf(wanted.system.id).named(wanted.name))), None)


@lru_cache(maxsize=8192)
def _entries_named(game: str, name: str) -> frozenset[str]:
    return frozenset(known.name for known in shelf(game).named(name))


def _first_listing(wanted: Wanted, known: Known) -> Wanted | None:
    """Files list one feature several times. It counts once: as a power, else as a trait, else as a name."""
    for name, thing in listings(wanted.sheet) if wanted.sheet else ():
        if known.name in _entries_named(wanted.system.id, name):
            found = match(other := replace(wanted, name=name, thing=thing))
            if found and found.known.name == known.name:
                return other
    return None


def _mechanics(found: Match) -> Iterator[Mechanic]:
    wanted, known = found.wanted, found.known
    power = wanted.thing if isinstance(wanted.thing, Power) else None
    built = known.built(found.printed, power.name if power and power.limited else None)
    card = next((each for each in built if isinstance(each, Card) and not each.name), None)
    pooled = card and power and power.limited and any(isinstance(each, Spend) for each in card.prices)
    if replaced := known.section in ("features", "traits") and (not card or pooled):
        yield ReplacesPower()
    own = [each for each in built if not getattr(each, "name", True)]
    reminding = card or next((each for each in own if hasattr(each, "then")), None)
    for mechanic in built:
        changes: dict[str, object] = {}
        if mechanic in own and known.section != "items" and not (mechanic is card and power and not replaced):
            changes["name"] = wanted.name if plain_name(wanted.name) == plain_name(known.name) else known.name
        if mechanic is card and not card.text:
            changes["text"] = known.text
        if mechanic is card and known.line:
            changes["line"] = known.line
        if mechanic is reminding and known.left:
            changes["then"] = [*getattr(mechanic, "then", ()), Remind(text=known.left)]
        yield mechanic.model_copy(update=changes) if changes else mechanic
    for name in known.includes:
        part = match(replace(wanted, name=name, thing=None))
        if part and not _first_listing(wanted, part.known):
            yield from (each for each in _mechanics(part) if not isinstance(each, ReplacesPower))


def _at_a_price(found: Match) -> list[Mechanic]:
    """The power's card as its text is read, with the entry's prices too."""
    wanted, prices = found.wanted, found.known.adds_prices
    if not isinstance(power := wanted.thing, Power):
        return []
    mechanics = list(read(wanted.system, power, wanted.sheet).mechanics)
    if not any(isinstance(each, Card) for each in mechanics) and not (power.attack or power.save or power.healing):
        mechanics.append(Card(aim="self"))
    return [
        each.model_copy(update={"prices": [*each.prices, *prices]}) if isinstance(each, Card) else each
        for each in mechanics
    ]


@finds("name")
def known_by_name(wanted: Wanted) -> list[Mechanic]:
    if not (found := match(wanted)):
        return []
    if not found.known.mechanics:
        return _at_a_price(found) if found.known.adds_prices else []
    first = _first_listing(wanted, found.known) if found.known.section in ("features", "traits") else None
    if first and (first.name != wanted.name or first.thing is not wanted.thing):
        return [ReplacesPower()]
    return list(_mechanics(found))
