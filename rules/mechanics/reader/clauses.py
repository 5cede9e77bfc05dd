"""What the grammar makes of a sentence, before it becomes blocks."""

import re
from dataclasses import dataclass, field
from typing import Any, Literal

from rules.mechanics.reader.wielding import Weapon
from rules.mechanics.reader.words import pattern
from rules.system import System

Data = dict[str, Any]
"""A block as it is stored."""
CHOSEN_LATER = {"an_ally": "other allies", "me_or_an_ally": "allies"}
"""Whom an attack helps, with the aim of the offer in which its user picks them."""
Kind = Literal["damage", "extra", "share", "effect", "outcome", "attack", "save", "unread"]


@dataclass(frozen=True)
class Context:
    """What is known of a card before its prose is read."""

    system: System
    user: frozenset[str] = frozenset()
    """The words of its user's name."""
    knows_abilities: bool = True
    spell_modifier: str = "spell_modifier"
    trigger: str = ""
    target: str = ""
    attacks: bool = False
    weapon: Weapon | None = None

    def match(self, template: str, text: str, at: int = 0) -> re.Match[str] | None:
        return pattern(self.system, template).match(text, at)

    def whole(self, template: str, text: str) -> re.Match[str] | None:
        return pattern(self.system, template).fullmatch(text)

    def search(self, template: str, text: str) -> re.Match[str] | None:
        return pattern(self.system, template).search(text)


@dataclass(frozen=True)
class Lasts:
    until: str | None = None
    """Or `own_turn_start` and `own_turn_end`, for the turn of whoever has the effect."""
    rounds: int | str | None = None
    with_the_card: bool = False
    """As long as the spell or the stance."""
    with_condition: str | None = None
    """As long as that condition of the same creature."""
    separately: bool = False
    """Each of the effects takes a save of its own."""
    until_damaged: bool = False
    note: str = ""
    """Another way for it to end, which the table judges."""
    words: str = ""


@dataclass(eq=False)
class Clause:
    kind: Kind
    data: Data = field(default_factory=dict)
    whom: str = "them"
    moment: str | None = None
    """The result that it follows. With none, it goes on from the clause before."""
    lasts: Lasts | None = None
    only_if: list[Data] = field(default_factory=list)
    open_ended: bool = False
    """The game's rules end it."""
    described: bool = False
    """Its subject is a description, which can mean the card's targets or someone else."""
    optional: bool = False
    """Playing a card that does little else is a yes, but beside an attack it is offered."""
    doubtful: bool = False
    """Unread words nearby may be its duration."""
    text: str = ""
    """The words to remind the table of, if it is not applied."""
    sequels: dict[str, list["Clause"]] = field(default_factory=dict)
    """By `aftereffect` or `first_failed_save`."""

    @property
    def condition(self) -> str | None:
        return self.data.get("condition")


def effect(*, open_ended: bool = False, **data: Any) -> Clause:
    return Clause("effect", data, open_ended=open_ended)


def outcome(kind: str, **data: Any) -> Clause:
    return Clause("outcome", {"kind": kind, **data})


def unread(text: str, moment: str | None = None) -> Clause:
    return Clause("unread", text=text, moment=moment)


@dataclass(eq=False)
class Branching:
    """An attack, a save, a zone or a lasting rider, with what follows each of its results."""

    kind: Literal["attack", "save", "zone", "rider"]
    data: Data = field(default_factory=dict)
    only_if: list[Data] = field(default_factory=list)
    branches: dict[str, list["Clause | Branching"]] = field(default_factory=dict)
    printed: bool = False
    """The power's own fields give its numbers."""
    lasts: Lasts | None = None
    text: str = ""

    def branch(self, moment: str) -> list["Clause | Branching"]:
        return self.branches.setdefault(moment, [])


Step = Clause | Branching
