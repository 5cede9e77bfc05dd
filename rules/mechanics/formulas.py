"""How much: dice with named numbers, such as `1d8 + level`. They are parsed, and never run as code."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Any, NoReturn

from pydantic import PlainValidator

from rules.dice import MAX_AMOUNT, MAX_DICE, Formula

if TYPE_CHECKING:
    from rules.game import Game
    from rules.sheet import Power
    from rules.state import Creature

MAX_LENGTH = 300
MAX_NESTING = 8
WHOSE = {"": "my", "their": "their", "target": "the target’s"}

_TOKEN = re.compile(r"[0-9]*d[0-9]+\b|[0-9]+|(?:[a-z]+\.)?@?[a-z][a-z0-9_]*|\S")
NAME = re.compile(r"(?<![0-9a-z_])(?!d[0-9]+\b)(?:([a-z]+)\.)?(@?[a-z][a-z0-9_]*)")

Lookup = Callable[[str, str], int]
"""Gives a number from whose it is (a key of `WHOSE`) and its name."""
Worked = Callable[[Lookup], Formula]


@dataclass(frozen=True)
class NamedNumber:
    """With `of`, it is a creature's. Without, the card or the event gives it, and it is otherwise 0."""

    words: str
    of: Callable[["Game", "Creature"], int] | None = None
    of_weapon: Callable[["Creature", "Power"], int] | None = None
    """It comes from the weapon or the power that the attack is made with."""


NUMBERS: dict[str, NamedNumber] = {}


def total(one: Formula, other: Formula) -> Formula:
    counts: dict[int, int] = {}
    groups = (*one.groups, *other.groups)
    for count, sides in groups:
        key = sides if count > 0 else -sides
        counts[key] = counts.get(key, 0) + count
    return _within_limits(Formula(tuple((count, abs(key)) for key, count in counts.items()), one.flat + other.flat))


def _product(one: Formula, other: Formula) -> Formula:
    """Twice 1d6 is 2d6."""
    dice, times = (other, one.flat) if other.groups else (one, other.flat)
    groups = tuple((count * times, sides) for count, sides in dice.groups if times)
    return _within_limits(Formula(groups, dice.flat * times))


def _within_limits(formula: Formula) -> Formula:
    if sum(abs(count) for count, _ in formula.groups) > MAX_DICE or abs(formula.flat) > MAX_AMOUNT**2:
        raise ValueError(f"it comes to more than {MAX_DICE} dice, or to too large a number")
    return formula


class _Parser:
    def __init__(self, text: str) -> None:
        self._text, self._tokens = text, _TOKEN.findall(text)[::-1]
        self._depth = self._dice_seen = 0

    def whole(self) -> Worked:
        worked = self._sum()
        if self._tokens:
            self._refuse(f"“{self._tokens[-1][:20]}” is out of place")
        return worked

    def _refuse(self, why: str) -> NoReturn:
        raise ValueError(f"“{self._text[:60]}” cannot be read: {why}. Write it like 12, 2d6+3 or 1d8 + level")

    def _take(self, *among: str) -> str | None:
        return self._tokens.pop() if self._tokens and self._tokens[-1] in among else None

    def _expect(self, token: str) -> None:
        if not self._take(token):
            self._refuse(f"a “{token}” is missing")

    def _sum(self) -> Worked:
        self._depth += 1
        if self._depth > MAX_NESTING:
            self._refuse(f"brackets go more than {MAX_NESTING} deep")
        worked: Worked | None = None
        while (sign := self._take("+", "-")) or not worked:
            term = self._product()
            term = _joined(_product, term, _constant(Formula(flat=-1))) if sign == "-" else term
            worked = _joined(total, worked, term) if worked else term
        self._depth -= 1
        return worked

    def _product(self) -> Worked:
        start = self._dice_seen
        worked = self._factor()
        while sign := self._take("*", "/"):
            middle = self._dice_seen
            other = self._factor()
            left, right = middle > start, self._dice_seen > middle
            if (left and right) or (sign == "/" and (left or right)):
                self._refuse("dice can only be added, or multiplied by a number")
            worked = _joined(_product if sign == "*" else _quotient, worked, other)
        return worked

    def _factor(self) -> Worked:
        if not self._tokens:
            self._refuse("it stops too soon")
        token, start = self._tokens.pop(), self._dice_seen
        if token == "(":
            inner = self._sum()
            self._expect(")")
            return inner
        if token in ("min", "max"):
            self._expect("(")
            one = self._sum()
            self._expect(",")
            other = self._sum()
            self._expect(")")
            if self._dice_seen > start:
                self._refuse(f"{token} takes no dice")
            pick = min if token == "min" else max
            return _joined(lambda a, b: Formula(flat=pick(a.flat, b.flat)), one, other)
        if not (named := NAME.fullmatch(token)):
            if not token[-1].isdigit():
                self._refuse(f"“{token}” is out of place")
            formula = Formula.parse(token)
            self._dice_seen += bool(formula.groups)
            return _constant(formula)
        whose, name = named[1] or "", named[2]
        if whose not in WHOSE or not (name in NUMBERS or name.startswith("@")):
            self._refuse(f"no number is called “{token[:40]}”")
        if self._take("["):
            return self._table(whose, name)
        return lambda lookup: Formula(flat=lookup(whose, name))

    def _table(self, whose: str, name: str) -> Worked:
        """`level[1: 1d10, 5: 2d10]` gives the highest step reached, or 0."""
        steps: dict[int, Worked] = {}
        while not steps or self._take(","):
            if not self._tokens or not self._tokens[-1].isdecimal():
                self._refuse("each step of a table starts with a number")
            at_least = int(self._tokens.pop())
            self._expect(":")
            steps[at_least] = self._sum()
        self._expect("]")

        def step(lookup: Lookup) -> Formula:
            value = lookup(whose, name)
            reached = [each for each in steps if each <= value]
            return steps[max(reached)](lookup) if reached else Formula()

        return step


def _constant(formula: Formula) -> Worked:
    return lambda lookup: formula


def _joined(join: Callable[[Formula, Formula], Formula], one: Worked, other: Worked) -> Worked:
    return lambda lookup: join(one(lookup), other(lookup))


def _quotient(one: Formula, other: Formula) -> Formula:
    return Formula(flat=one.flat // other.flat if other.flat else 0)


@lru_cache(maxsize=4096)
def parse(text: str) -> Worked:
    """Raises ValueError, with a message for the person who typed it."""
    if len(text) > MAX_LENGTH:
        raise ValueError(f"A formula can be at most {MAX_LENGTH} characters long")
    return _Parser(text).whole()


def _read(value: Any) -> int | str:
    if isinstance(value, bool) or not isinstance(value, int | str):
        raise ValueError("This needs a number, dice or a formula")
    text = " ".join(str(value).lower().translate(str.maketrans("−–×", "--*")).split())
    worked = parse(text)
    if NAME.search(text):
        return text
    plain = Formula.parse(str(worked(lambda whose, name: 0)))
    return str(plain) if plain.groups else plain.flat


class IsFormula:
    """Marks a field that holds one, for the wording and for editors."""


HowMuch = Annotated[int | str, PlainValidator(_read, json_schema_input_type=int | str), IsFormula]


def names_in(formula: int | str) -> set[str]:
    return {found[2] for found in NAME.finditer(str(formula))}


def in_words(formula: int | str, labels: Callable[[str], str]) -> str:
    """`labels` names a counter or an option by its key."""

    def named(found: re.Match[str]) -> str:
        whose, name = found[1] or "", found[2]
        if name.startswith("@"):
            return f"{WHOSE[whose]} {labels(name[1:])}" if whose else labels(name[1:])
        if name not in NUMBERS:
            return {"min": "the lower of ", "max": "the higher of "}[name]
        return f"{WHOSE[whose]} {NUMBERS[name].words}" if NUMBERS[name].of else NUMBERS[name].words

    text = NAME.sub(named, str(formula))
    return text.replace("[", " (from ").replace("]", ")").replace("*", "×")
