"""Reads a rule that anyone could have written, and names the exact part that is wrong."""

import json
from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rules.block import Mechanic, Part
from rules.core.words import capital
from rules.engine.upgrades import MISSHAPEN, is_newer, is_older, upgrade
from rules.errors import Malformed
from rules.mechanics import formulas
from rules.mechanics.kinds.counters import Counter
from rules.mechanics.kinds.roll_tables import RollTable, Row
from rules.mechanics.kinds.standing import SetPolicy
from rules.mechanics.kinds.triggers import Triggered
from rules.mechanics.language import OutcomeBlock, Requirement
from rules.mechanics.outcomes.effects import GiveEffect
from rules.mechanics.outcomes.hit_points import Amounted
from rules.mechanics.requirements.general import InRounds
from rules.workshop import loops
from rules.workshop.document import FORMAT, Button, Option, Path, RuleDocument
from rules.workshop.walking import named_by, parts_in

MAX_PARTS = 400
MAX_BYTES = 600_000

_PART_NAMES = {
    "options": "option",
    "buttons": "button",
    "mechanics": "part",
    "rows": "row",
    "then": "outcome",
    "only_if": "condition",
    "prices": "price",
    "modifiers": "modifier",
}
_FIELD_NAMES = {
    "title": "name of the rule",
    "label": "name",
    "default": "usual value",
    "highest": "maximum",
    "at_least": "lowest total",
    "first_in": "how often",
    "once_per": "how often",
    "per_extra": "bonus for each extra point",
    "resource": "counter",
    "until": "duration",
}


@dataclass(frozen=True)
class Fault:
    path: Path
    problem: str

    def __str__(self) -> str:
        return f"{self.place}: {self.problem}" if self.path else self.problem

    @property
    def place(self) -> str:
        """As in “Part 2, outcome 1, counter”."""
        places = []
        for step, following in zip(self.path, (*self.path[1:], None), strict=False):
            typed = ascii(step)[1:-1][:40].replace("_", " ")
            if isinstance(step, str) and isinstance(following, int):
                places.append(f"{_PART_NAMES.get(step, typed)} {following + 1}")
            elif isinstance(step, str):
                places.append(_FIELD_NAMES.get(step, typed))
        place = ", ".join(places)
        return capital(place)


def examine(body: object, resources: Container[str] | None = None) -> tuple[RuleDocument | None, list[Fault]]:
    """The document, or its faults. `resources` are those that it may name beside its own counters. Default: any."""
    try:
        document = RuleDocument.model_validate(body)
    except ValidationError as error:
        return None, faults_in(error)
    faults = list(_misfits(document, resources)) or [Fault(path, problem) for path, problem in loops.find(document)]
    return (None, faults) if faults else (document, [])


def read_rule(body: object) -> RuleDocument:
    if not isinstance(body, dict) or body.get("format") != FORMAT:
        raise Malformed("That is not a rule downloaded from a Turnwright workshop.")
    if is_newer(body):
        raise Malformed("That rule was made by a newer version of Turnwright. Update this server, then try again.")
    body = {"version": 1} | body
    # The first release's rules could name no resource but their own.
    resources = () if is_older(body) and "mechanics" not in body else None
    try:
        body = upgrade("rule", body, int(body["version"])) if is_older(body) else body
    except MISSHAPEN:
        raise Malformed("That rule’s file is damaged: its parts are not in the shape that it should have.") from None
    document, faults = examine(body, resources)
    if not document:
        raise Malformed(" ".join(map(str, faults[:3])))
    return document


def read_file(data: bytes) -> RuleDocument:
    if len(data) > MAX_BYTES:
        raise Malformed(f"A rule’s file is at most {MAX_BYTES // 1000} kB, and that one is larger.")
    try:
        body = json.loads(data.decode("utf-8-sig"))
    except (ValueError, RecursionError):
        body = None
    return read_rule(body)


def faults_in(error: ValidationError) -> list[Fault]:
    return [_as_fault(each) for each in error.errors(include_url=False, include_input=False)]


def _as_fault(error: ErrorDetails) -> Fault:
    limits: dict[str, Any] = error.get("ctx", {})
    problem = {
        "missing": "This is needed",
        "string_too_short": "This is needed",
        "too_short": "This is needed",
        "string_too_long": f"Keep it to {limits.get('max_length')} characters",
        "too_long": f"There can be at most {limits.get('max_length')}",
        "int_parsing": "This must be a whole number",
        "extra_forbidden": "There is no such field",
    }.get(error["type"], error["msg"].removeprefix("Value error, ").replace("Input should", "This must"))
    return Fault(error["loc"], f"{problem.rstrip('.')}.")


def _misfits(document: RuleDocument, resources: Container[str] | None) -> Iterator[Fault]:
    everything = list(parts_in(document))
    size = sum(
        isinstance(part, Mechanic | OutcomeBlock | Requirement | Row | Button | Option) for _, part in everything
    )
    if size > MAX_PARTS or len(json.dumps(document.stored())) > MAX_BYTES // 3:
        yield Fault((), f"This rule is too long. It can have at most {MAX_PARTS} parts: split it in two.")
        return
    yield from _named_twice(everything)
    inner = [part.key for _, part in everything if isinstance(part, Counter | RollTable)]
    known = {"tables": {*document.tables}, "resources": {*inner}, "numbers": {*inner, *document.labels}}
    for path, part in everything:
        problems = list(_dangling(part, known, resources)) or [*_too_large(document, part), *_senseless(document, part)]
        yield from (Fault((*path, name) if name else path, problem) for name, problem in problems)


def _named_twice(everything: list[tuple[Path, Part]]) -> Iterator[Fault]:
    taken = set()
    for path, part in everything:
        if isinstance(part, Counter | Option | RollTable | Button):
            among = "numbers" if isinstance(part, Counter | Option) else type(part).__name__
            for name, value in (("key", part.key), ("label", part.label)):
                if (among, name, value.casefold()) in taken:
                    yield Fault((*path, name), f"“{value}” is already in use.")
                taken.add((among, name, value.casefold()))


def _dangling(part: Part, known: dict[str, set[str]], resources: Container[str] | None) -> Iterator[tuple[str, str]]:
    for name, kind, key in named_by(part):
        if key not in known[kind] and (kind == "tables" or (resources is not None and key not in resources)):
            what = {"tables": "table", "resources": "counter", "numbers": "counter or option"}[kind]
            yield name, f"That {what} is not in this rule."


def _too_large(document: RuleDocument, part: Part) -> Iterator[tuple[str, str]]:
    """With each option at its highest, and every other number at 1."""
    highest = {f"@{each.key}": each.highest for each in document.options}
    for name in dict.fromkeys(name for name, kind, _ in named_by(part) if kind == "numbers"):
        try:
            formulas.parse(getattr(part, name))(lambda whose, number: highest.get(number, 1))
        except ValueError as error:
            yield name, f"With its options at their highest, {error}."


def _senseless(document: RuleDocument, part: Part) -> Iterator[tuple[str, str]]:
    match part:
        case Counter(maximum=int(most)) if most < part.minimum:
            yield "maximum", "The maximum is below the minimum."
        case Counter(start=int(start)) if start < part.minimum:
            yield "start", "It starts below its minimum."
        case Counter(start=int(start), maximum=int(most)) if start > most:
            yield "start", "It starts above its maximum."
        case Counter():
            counted = (name for name, _, key in named_by(part) if key in document.counters)
            yield from ((name, "This cannot depend on a counter.") for name in counted)
        case SetPolicy(lacks_its_number=True):
            yield "amount", "That choice needs a number."
        case Option() if not part.minimum <= part.default <= part.highest:
            yield "default", f"This must be from {part.minimum} to {part.highest}."
        case RollTable(rows=[]):
            yield "", "Add at least one row."
        case RollTable() if len({row.at_least for row in part.rows}) < len(part.rows):
            yield "", "Two rows start at the same total."
        case InRounds(last=int(last)) if last < part.first:
            yield "last", "The last round is before the first."
        case Triggered(then=[]):
            yield "", "Add what happens then."
        case Triggered() if part.when.between_steps and {"target", "attacker"} & {each.whom.kind for each in part.then}:
            yield "when", "That has no attacker and no target. Aim the outcome at someone else."
        case Button(cost=int(cost)) if cost < 0:
            yield "cost", "A cost cannot be below 0."
        case Button(counter=str(key), pressed_by="player") if getattr(document.counters.get(key), "seen", "") == "gm":
            yield "counter", "Players cannot spend a counter that only the GM sees."
        case Amounted(amount=int(amount)) if amount < 0 and part.kind != "set":
            yield "amount", "This cannot be below 0."
        case GiveEffect(once=True, modifiers=[], mechanics=[]):
            yield "once", "Only a bonus or a penalty can be used up."
