"""Reads a rule that anyone could have written, and names the exact part that is wrong."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, get_args

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rules.engine.upgrades import MISSHAPEN, is_newer, is_older, upgrade
from rules.errors import Malformed
from rules.fields import Model
from rules.workshop import loops, parts
from rules.workshop.document import FORMAT, Path, RuleDocument
from rules.workshop.values import BUILT_IN, reference
from rules.workshop.vocabulary import FIELD_NAMES, PART_NAMES, VALUE_FIELDS

MAX_PARTS = 300
MAX_BYTES = 300_000


@dataclass(frozen=True)
class Fault:
    path: Path
    problem: str

    def __str__(self) -> str:
        return f"{self.place}: {self.problem}" if self.path else self.problem

    @property
    def place(self) -> str:
        """As in “Trigger 2, outcome 1, counter”."""
        places = []
        for step, following in zip(self.path, (*self.path[1:], None), strict=False):
            if isinstance(step, str) and isinstance(following, int):
                places.append(f"{PART_NAMES.get(step, step)} {following + 1}")
            elif isinstance(step, str):
                places.append(FIELD_NAMES.get(step, ascii(step)[1:-1][:40].replace("_", " ")))
        place = ", ".join(places)
        return place[:1].upper() + place[1:]


def examine(body: object) -> tuple[RuleDocument | None, list[Fault]]:
    """The document, or its faults."""
    try:
        document = RuleDocument.model_validate(body)
    except ValidationError as error:
        return None, [_as_fault(each) for each in error.errors(include_url=False, include_input=False)]
    faults = list(_misfits(document)) or [Fault(path, problem) for path, problem in loops.find(document)]
    return (None, faults) if faults else (document, [])


def read_rule(body: object) -> RuleDocument:
    if not isinstance(body, dict) or body.get("format") != FORMAT:
        raise Malformed("That is not a rule downloaded from a Turnwright workshop.")
    if is_newer(body):
        raise Malformed("That rule was made by a newer version of Turnwright. Update this server, then try again.")
    body = {"version": 1} | body
    if is_older(body):
        # The check below names the part that a step could not read.
        with suppress(*MISSHAPEN):
            body = upgrade("rule", body, int(body["version"]))
    document, faults = examine(body)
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


def _as_fault(error: ErrorDetails) -> Fault:
    steps = error["loc"]
    # pydantic puts an outcome's kind in the path, just after its position.
    path = tuple(step for index, step in enumerate(steps) if index < 2 or steps[index - 2] != "outcomes")
    limits: dict[str, Any] = error.get("ctx", {})
    problem = {
        "missing": "This is needed",
        "string_too_short": "This is needed",
        "string_too_long": f"Keep it to {limits.get('max_length')} characters",
        "too_long": f"There can be at most {limits.get('max_length')}",
        "int_parsing": "This must be a whole number",
        "extra_forbidden": "There is no such field",
    }.get(error["type"], error["msg"].removeprefix("Value error, ").replace("Input should", "This must"))
    return Fault(path, f"{problem.rstrip('.')}.")


def _misfits(document: RuleDocument) -> Iterator[Fault]:
    everything = list(document.parts())
    if len(everything) > MAX_PARTS or len(json.dumps(document.stored())) > MAX_BYTES // 2:
        yield Fault((), f"This rule is too long. It can have at most {MAX_PARTS} parts: split it in two.")
        return
    taken = {("numbers", "label", label) for label in BUILT_IN.values()}
    for path, part in everything:
        among = "numbers" if isinstance(part, parts.Counter | parts.Option) else str(path[0])
        for name in ("key", "label"):
            if value := getattr(part, name, None):
                if (among, name, value.casefold()) in taken:
                    yield Fault((*path, name), f"“{value}” is already in use.")
                taken.add((among, name, value.casefold()))
        for name, problem in list(_dangling(document, part)) or _senseless(document, part):
            yield Fault((*path, name) if name else path, problem)


def _dangling(document: RuleDocument, part: Model) -> Iterator[tuple[str, str]]:
    counters, options = {each.key for each in document.counters}, {each.key for each in document.options}
    for name, value in part:
        if name == "counter" and value and value not in counters:
            yield name, "That counter is not in this rule."
        elif name == "table" and value and value not in {table.key for table in document.tables}:
            yield name, "That table is not in this rule."
        elif name in VALUE_FIELDS and (named := reference(value)):
            if named[1] not in {*counters, *options, *BUILT_IN}:
                yield name, "That counter or option is not in this rule."
            elif isinstance(part, parts.Counter | parts.Row) and named[1] not in options:
                yield name, "This must be a number or an option."


def _senseless(document: RuleDocument, part: Model) -> Iterator[tuple[str, str]]:
    match part:
        case parts.Counter(maximum=int(most)) if most < part.minimum:
            yield "maximum", "The maximum is below the minimum."
        case parts.Counter(start=int(start)) if start < part.minimum:
            yield "start", "It starts below its minimum."
        case parts.Counter(start=int(start), maximum=int(most)) if start > most:
            yield "start", "It starts above its maximum."
        case parts.Option() if not part.minimum <= part.default <= part.highest:
            yield "default", f"This must be from {part.minimum} to {part.highest}."
        case parts.RollTable(rows=[]):
            yield "", "Add at least one row."
        case parts.RollTable() if len({row.at_least for row in part.rows}) < len(part.rows):
            yield "", "Two rows start at the same total."
        case parts.Trigger(counter=None) if part.event in get_args(parts.Crossing):
            yield "counter", "This is needed."
        case parts.Trigger(from_round=int(first), to_round=int(last)) if last < first:
            yield "to_round", "The last round is before the first."
        case parts.Trigger(outcomes=[]):
            yield "", "Add what happens then."
        case parts.Trigger() if part.event != "critical_hit" and any(each.whom == "target" for each in part.outcomes):
            yield "event", "Only a critical hit has a target. Aim the outcome at someone else."
        case parts.Button(cost=int(cost)) if cost < 0:
            yield "cost", "A cost cannot be below 0."
        case parts.Button(counter=str(key), pressed_by="player") if document.counter(key).seen == "gm":
            yield "counter", "Players cannot spend a counter that only the GM sees."
        case (
            parts.Change(kind="gain" | "lose", amount=int(n)) | parts.Damage(amount=int(n)) | parts.Heal(amount=int(n))
        ):
            if n < 0:
                yield "amount", "This cannot be below 0."
        case parts.GiveEffect(until="used", stat=None):
            yield "until", "Only a bonus or a penalty can be used up."
