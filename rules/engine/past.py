"""The log, as far as a command may look back into it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Protocol

from rules.events import Event
from rules.state import Document
from rules.viewer import Viewer


@dataclass(frozen=True)
class Record:
    id: str
    command: dict[str, Any]
    sender: Viewer
    dice: list[tuple[int, int]]
    events: list[Event]


class Past(Protocol):
    """Only commands that still count are here: none that were undone or replaced, and no notes."""

    def record(self, entry: str) -> Record | None: ...

    def amendment(self, entry: str) -> Record | None:
        """The latest `amend` of that entry."""

    def latest(self) -> Record | None: ...

    def table_before_latest(self) -> Document: ...

    def rewind(self) -> Iterator[tuple[Record, Document]]:
        """Newest first, while it is readable, each with the table before it. The next step may change that table."""
