"""Where a thing's mechanics come from: taught by hand, else known by name, else read from its prose.

A power that gets no card from those plays by its plain fields: see `rules.mechanics.plain_cards`.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from rules.block import Mechanic
from rules.sheet import Power, Sheet, Trait
from rules.system import System

Origin = Literal["taught", "name", "prose"]


@dataclass(frozen=True)
class Wanted:
    """A power, a trait, or a feature or an item that is only a name."""

    system: System
    edition: str
    name: str
    thing: Power | Trait | None = None
    sheet: Sheet | None = None


Finder = Callable[[Wanted], Sequence[Mechanic]]
"""Gives nothing for what it does not know. It may depend on nothing but its argument."""

_FINDERS: dict[Origin, list[Finder]] = {"taught": [], "name": [], "prose": []}


def finds(origin: Origin) -> Callable[[Finder], Finder]:
    def register(finder: Finder) -> Finder:
        _FINDERS[origin].append(finder)
        return finder

    return register


@finds("taught")
def _taught(wanted: Wanted) -> Sequence[Mechanic]:
    return wanted.thing.mechanics if wanted.thing and _is_taught(wanted.thing) else ()


def _is_taught(thing: Power | Trait) -> bool:
    return not all(each.adds_to_the_rest for each in thing.mechanics)


def find(wanted: Wanted) -> tuple[Origin | None, list[Mechanic]]:
    added = wanted.thing.mechanics if wanted.thing and not _is_taught(wanted.thing) else []
    for origin, finders in _FINDERS.items():
        for finder in finders:
            if mechanics := finder(wanted):
                return origin, [*mechanics, *added]
    return "taught" if added else None, list(added)


def of_sheet(system: System, edition: str, sheet: Sheet) -> Iterator[tuple[str, Power | None, list[Mechanic]]]:
    """Each power, trait and feature that has any. What was taught under a name stands for all of that name."""
    things: list[Power | Trait] = [*sheet.powers, *sheet.traits]
    taught = {thing.name.casefold() for thing in things if _is_taught(thing)}
    for name, thing in [*((each.name, each) for each in things), *((name, None) for name in sheet.features)]:
        if (thing and thing.mechanics) or name.casefold() not in taught:
            _, mechanics = find(Wanted(system, edition, name, thing, sheet))
            if mechanics:
                yield name, thing if isinstance(thing, Power) else None, mechanics
