"""The pretend table's latest command, which is all the past that a reaction needs."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rules import GM
from rules.engine.past import Record
from rules.state import Document


@dataclass(frozen=True)
class LatestCommand:
    command: dict[str, Any]
    dice: list[tuple[int, int]]
    before: Document

    def latest(self) -> Record:
        return Record("latest", self.command, GM, [(sides, face) for sides, face in self.dice], [])

    def table_before_latest(self) -> Document:
        return self.before

    def record(self, entry: str) -> None:
        return None

    def amendment(self, entry: str) -> None:
        return None

    def rewind(self) -> Iterator[tuple[Record, Document]]:
        yield self.latest(), self.before
