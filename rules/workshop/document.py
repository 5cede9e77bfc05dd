"""A whole rule, as it is stored, shipped and shared."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.block import Mechanics
from rules.fields import Model, Phrase, Prose
from rules.state import FORMAT_VERSION
from rules.workshop.parts import Button, Counter, Label, Option, Outcome, RollOn, RollTable, StandingModifier, Trigger

FORMAT = "turnwright-rule"

Path = tuple[str | int, ...]


class RuleDocument(Model):
    """`rules.workshop.checking` tells whether its parts fit together."""

    format: Literal["turnwright-rule"] = "turnwright-rule"
    version: Annotated[int, Field(ge=FORMAT_VERSION, le=FORMAT_VERSION)] = FORMAT_VERSION
    title: Label
    summary: Phrase = ""
    notes: Prose = ""
    credit: Phrase = ""
    counters: Annotated[list[Counter], Field(max_length=12)] = []
    options: Annotated[list[Option], Field(max_length=12)] = []
    triggers: Annotated[list[Trigger], Field(max_length=30)] = []
    buttons: Annotated[list[Button], Field(max_length=12)] = []
    tables: Annotated[list[RollTable], Field(max_length=8)] = []
    modifiers: Annotated[list[StandingModifier], Field(max_length=12)] = []
    mechanics: Mechanics = []

    def stored(self) -> dict[str, Any]:
        return {"format": FORMAT, "version": FORMAT_VERSION, **self.model_dump(mode="json", exclude_defaults=True)}

    def counter(self, key: str) -> Counter:
        return next(counter for counter in self.counters if counter.key == key)

    def table(self, key: str) -> RollTable:
        return next(table for table in self.tables if table.key == key)

    def parts(self) -> Iterator[tuple[Path, Model]]:
        """Every part at any depth, with its place, but for `mechanics`."""
        return _parts(self, ())

    def within_reach(self, outcomes: list[Outcome], table: str | None = None) -> list[Outcome]:
        """These outcomes, with those of every table that they, or a roll on `table`, can lead to at once."""
        found, seen = list(outcomes), set[str]()
        waiting = [table, *(each.table for each in outcomes if isinstance(each, RollOn))]
        while waiting:
            if (key := waiting.pop()) and key not in seen:
                seen.add(key)
                more = [outcome for row in self.table(key).rows for outcome in row.outcomes]
                found += more
                waiting += [each.table for each in more if isinstance(each, RollOn)]
        return found


def _parts(parent: Model, path: Path) -> Iterator[tuple[Path, Model]]:
    for name, value in parent:
        for index, part in enumerate(value if isinstance(value, list) and name != "mechanics" else ()):
            yield (*path, name, index), part
            yield from _parts(part, (*path, name, index))
