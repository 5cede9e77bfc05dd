"""Tiers, and each class's power source, role and usual weapon die."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class CharacterClass:
    name: str
    sources: frozenset[str]
    roles: frozenset[str]
    weapon_die: int
    parent: str = ""


def _class(name: str, sources: str, roles: str, weapon_die: int, parent: str = "") -> CharacterClass:
    return CharacterClass(name, frozenset(sources.split()), frozenset(roles.split()), weapon_die, parent)


_ALL = (
    _class("fighter", "martial", "defender", 8),
    _class("ranger", "martial", "striker", 8),
    _class("rogue", "martial", "striker", 6),
    _class("warlord", "martial", "leader", 8),
    _class("artificer", "arcane", "leader", 8),
    _class("bard", "arcane", "leader", 8),
    _class("sorcerer", "arcane", "striker", 6),
    _class("swordmage", "arcane", "defender", 8),
    _class("warlock", "arcane", "striker", 6),
    _class("wizard", "arcane", "controller", 6),
    _class("avenger", "divine", "striker", 10),
    _class("cleric", "divine", "leader", 8),
    _class("invoker", "divine", "controller", 6),
    _class("paladin", "divine", "defender", 8),
    _class("runepriest", "divine", "leader", 8),
    _class("barbarian", "primal", "striker", 10),
    _class("druid", "primal", "controller", 6),
    _class("seeker", "primal", "controller", 8),
    _class("shaman", "primal", "leader", 6),
    _class("warden", "primal", "defender", 8),
    _class("ardent", "psionic", "leader", 8),
    _class("battlemind", "psionic", "defender", 8),
    _class("monk", "psionic", "striker", 6),
    _class("psion", "psionic", "controller", 6),
    _class("assassin", "shadow", "striker", 8),
    _class("vampire", "shadow", "striker", 6),
    _class("slayer", "martial", "striker", 10, "fighter"),
    _class("hunter", "martial", "controller", 8, "ranger"),
    _class("sentinel", "primal", "leader", 8, "druid"),
    _class("blackguard", "divine", "striker", 8, "paladin"),
    _class("binder", "arcane", "controller", 6, "warlock"),
    _class("hexblade", "arcane", "striker", 8, "warlock"),
    _class("executioner", "shadow martial", "striker", 8, "assassin"),
    _class("berserker", "primal martial", "defender striker", 10, "barbarian"),
)
CLASSES = {each.name: each for each in _ALL}


def find_class(text: str) -> CharacterClass | None:
    """The first class that the text names, in any letter case. In “Fighter (Slayer)” the subclass wins."""
    named = [CLASSES[word] for word in re.findall(r"[a-z]+", text.lower()) if word in CLASSES]
    return next((each for each in named if each.parent == named[0].name), named[0]) if named else None


def tier(level: float) -> int:
    """1 is heroic, 2 paragon and 3 epic."""
    return min(3, max(1, (int(level) + 9) // 10))
