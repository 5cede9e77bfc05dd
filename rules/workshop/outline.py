"""A rule as a list of sentences, and which of them players may not read."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from rules.block import Part
from rules.mechanics.kinds.counters import Counter
from rules.mechanics.kinds.roll_tables import RollTable, Row
from rules.mechanics.kinds.triggers import Triggered
from rules.mechanics.outcomes.questions import Ask
from rules.workshop.document import Button, Option, Path, RuleDocument
from rules.workshop.walking import named_by, parts_in

_LISTED_BELOW: dict[type[Part], str] = {Triggered: "then", Button: "then", Row: "then", RollTable: "rows"}


@dataclass(frozen=True)
class Line:
    path: Path
    part: Part
    """Without the parts that have lines of their own below it."""

    @cached_property
    def _parts(self) -> list[Part]:
        return [self.part, *(part for _, part in parts_in(self.part))]

    @cached_property
    def _named(self) -> set[tuple[bool, str]]:
        return {(kind == "tables", key) for part in self._parts for _, kind, key in named_by(part)}

    def uses(self, part: Option | RollTable | Counter) -> bool:
        return part is self.part or (isinstance(part, RollTable), part.key) in self._named

    @property
    def prompts_the_gm(self) -> bool:
        return any(isinstance(each, Ask) and each.asked == "gm" for each in self._parts)


def outline(document: RuleDocument) -> list[Line]:
    sections = ("options", "mechanics", "buttons")
    return [line for name in sections for line in _lines((name,), getattr(document, name))]


def _lines(path: Path, parts: list[Part]) -> Iterator[Line]:
    for index, part in enumerate(parts):
        below = _LISTED_BELOW.get(type(part))
        yield Line((*path, index), part.model_copy(update={below: []}) if below else part)
        if below:
            yield from _lines((*path, index, below), getattr(part, below))


def secret_paths(document: RuleDocument, lines: list[Line]) -> set[Path]:
    """Whatever would tell players about a counter that only the GM sees.

    An option or a table is secret if only secret lines use it, and a trigger or a GM's button if its outcomes are.
    """
    hidden = [counter for counter in document.counters.values() if counter.seen == "gm"]
    secret = {line.path for line in lines if line.prompts_the_gm or any(map(line.uses, hidden))}
    relied_on: dict[Path, list[Path]] = {}
    for line in lines if secret else ():
        part = line.part
        if isinstance(part, Triggered) or (isinstance(part, Button) and part.pressed_by == "gm"):
            relied_on[line.path] = [each.path for each in lines if each.path[:-2] == line.path]
        elif isinstance(part, Option | RollTable):
            relied_on[line.path] = [each.path for each in lines if each is not line and each.uses(part)]
    while True:
        more = {line.path for line in lines if line.path[:-2] in secret}
        more |= {path for path, others in relied_on.items() if others and secret.issuperset(others)}
        if more <= secret:
            return secret
        secret |= more
