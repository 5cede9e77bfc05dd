"""Explained numbers: rules give labelled terms, and this module does the sums."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from math import floor
from typing import Literal

from rules.dice import Formula
from rules.fields import Model
from rules.state import Creature

Stage = Literal["base", "add", "scale", "extra", "limit", "override", "advantage", "disadvantage"]
STAGES: tuple[Stage, ...] = ("base", "add", "scale", "extra", "limit", "override", "advantage", "disadvantage")
HALF = Fraction(1, 2)


@dataclass(frozen=True, slots=True)
class Quantity:
    """A number that rules may modify, such as the `defense` (`name`) `ac` (`key`) of `subject` against `other`."""

    name: str
    subject: Creature
    key: str = ""
    other: Creature | None = None
    tags: frozenset[str] = frozenset()
    means: frozenset[str] = frozenset()
    """For `damage_taken`, whose tags are damage types: the keywords of what dealt it.
    Its key is `further` for each part of a blow after the first."""


@dataclass(frozen=True, slots=True)
class Term:
    label: str
    amount: int | Fraction = 0
    stage: Stage = "add"
    type: str | None = None
    dice: Formula | None = None
    effect: str | None = None
    rule: str | None = None
    """The optional rule behind it. The engine fills this in."""


class Line(Model):
    text: str
    counts: bool = True
    rule: str | None = None
    added: int | None = None
    """With `rule`, what that optional rule added. Viewers get neither."""


class Explained(Model):
    """A number as people see it, and as an event keeps it."""

    label: str
    total: int
    lines: list[Line]
    secret: bool = False


@dataclass(frozen=True)
class Number:
    total: int
    counted: list[Term]
    set_aside: list[Term] = field(default_factory=list)

    @property
    def edge(self) -> int:
        """1 with advantage, -1 with disadvantage, 0 with both or neither."""
        stages = {term.stage for term in self.counted}
        return ("advantage" in stages) - ("disadvantage" in stages)

    def explained(self, label: str, *, secret: bool = False) -> Explained:
        lines, total = [], 0
        for term in self.counted:
            before, total = total, _after(total, term)
            added = total - before if term.rule and term.stage not in ("advantage", "disadvantage") else None
            lines.append(Line(text=_wording(term), rule=term.rule, added=added))
        lines += [Line(text=f"{_wording(term)}: does not stack", counts=False) for term in self.set_aside]
        return Explained(label=label, total=self.total, lines=lines, secret=secret)


def work_out(terms: Iterable[Term], stacking_group: Callable[[Term], Hashable]) -> Number:
    """Of added terms in one stacking group only the strongest counts. Each scaling rounds down, smallest first."""
    counted: list[Term] = []
    set_aside: list[Term] = []
    groups: set[Hashable] = set()
    total = 0
    for term in sorted(terms, key=_place):
        if term.stage == "add":
            if (group := stacking_group(term)) in groups:
                set_aside.append(term)
                continue
            groups.add(group)
        counted.append(term)
        total = _after(total, term)
    return Number(total, counted, set_aside)


def _after(total: int, term: Term) -> int:
    match term.stage:
        case "base" | "add" | "extra":
            return total + floor(term.amount)
        case "scale":
            return floor(total * term.amount)
        case "limit":
            return min(total, floor(term.amount))
        case "override":
            return floor(term.amount)
    return total


def _place(term: Term) -> tuple[int, int | Fraction, str]:
    stage = STAGES.index(term.stage)
    if term.stage == "base":
        return stage, 0, ""
    strength = abs(term.dice.average if term.dice and not term.amount else floor(term.amount))
    return stage, (term.amount if term.stage == "scale" else -strength), term.label


def _wording(term: Term) -> str:
    label = f"{term.label} ({term.type})" if term.type else term.label
    match term.stage:
        case "base":
            return f"{term.amount} {label}"
        case "add" | "extra":
            return f"{f'+{term.dice}'.replace('+-', '-') if term.dice else f'{floor(term.amount):+}'} {label}"
        case "scale":
            return f"×{term.amount} {label}"
        case "limit":
            return f"At most {term.amount}: {label}"
        case "override":
            return f"Set to {term.amount}: {label}"
        case _:
            return f"{term.stage.capitalize()}: {label}"
