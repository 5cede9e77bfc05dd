"""What a power from another class, role or tier costs in accuracy."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rules.numbers import Term
from rules.optional.improvised_action.declaration import Options
from rules.optional.improvised_action.template import Template
from rules.sheet import Sheet
from rules.systems.dnd4e.classes import CLASSES, find_class, tier

PENALTY = -2
UNKNOWN_CLASS_DIE = 8
SOURCES = frozenset({"elemental", "spirit"}).union(*(each.sources for each in CLASSES.values()))


@dataclass(frozen=True)
class Calling:
    """`names` has a subclass's parent too."""

    names: frozenset[str]
    sources: frozenset[str]
    roles: frozenset[str]


def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[a-z]+", text.lower()))


def _main(text: str) -> str:
    return re.split(r"[/|]", text)[0].strip().lower()


def calling_of(sheet: Sheet) -> Calling:
    """The main class alone: multiclassing never helps."""
    name, sources, roles = _main(sheet.class_name), _words(_main(sheet.power_source)), _words(_main(sheet.role))
    if known := find_class(name):
        return Calling(frozenset({known.name, known.parent}) - {""}, sources or known.sources, roles or known.roles)
    return Calling(frozenset({name}) - {""}, sources, roles)


def origin_of(power: Template) -> Calling:
    if known := find_class(power.class_name):
        return Calling(frozenset({known.name}), known.sources, known.roles)
    sources = _words(power.power_source) or SOURCES.intersection(power.keywords)
    return Calling(frozenset({power.class_name.lower()}), sources, _words(power.role))


def weapon_die(power: Template) -> int:
    known = find_class(power.class_name)
    return known.weapon_die if known else UNKNOWN_CLASS_DIE


def terms(sheet: Sheet, power: Template, options: Options) -> list[Term]:
    level = int(sheet.level)
    reasons = [*_mismatches(calling_of(sheet), power, options), *_overreach(level, power.level)]
    return [Term("Your level", level, "base"), _accuracy(power), *(Term(reason, PENALTY) for reason in reasons)]


def _accuracy(power: Template) -> Term:
    if "weapon" in power.keywords:
        return Term("Weapon power", 3, "base")
    if "implement" in power.keywords:
        return Term("Implement power", 1, "base")
    return Term("Against AC", 3, "base") if power.defense == "ac" else Term("Not against AC", 1, "base")


def _mismatches(own: Calling, power: Template, options: Options) -> Iterator[str]:
    if power.path:
        qualifies = _qualifies(own, power)
        if not (qualifies and options.own_path_is_class):
            yield "A paragon path is not your class"
        if not qualifies:
            yield from ("Another power source (not your path)", "Another role (not your path)")
    elif not own.names & (origin := origin_of(power)).names:
        yield "Another class"
        if not own.sources & origin.sources:
            yield "Another power source"
        if not own.roles & origin.roles:
            yield "Another role"


def _qualifies(own: Calling, power: Template) -> bool:
    """A path's class is its prerequisite: “fighter”, “fighter or ranger”, “any martial class”, “any defender”."""
    asked = _words(power.class_name)
    if own.names & {*asked, power.class_name.lower()}:
        return True
    wanted = asked - {"any", "class", "or", "role"}
    allowed = own.sources | own.roles
    return "any" in asked and (bool(wanted & allowed) if "or" in asked else wanted <= allowed)


def _overreach(own_level: int, level: int) -> Iterator[str]:
    if level >= own_level:
        yield "Its level is at least yours"
    if tier(level) > tier(own_level):
        yield "A higher tier"
    if tier(level) > tier(own_level) + 1:
        yield "Two tiers higher"
