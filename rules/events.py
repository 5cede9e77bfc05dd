"""What a command leaves behind: events for the log, and changes for the ledger."""

from dataclasses import dataclass
from typing import Any

from pydantic import Field

from rules.fields import Model
from rules.numbers import Explained

PARTY = "party"
"""The holder of what belongs to no one character."""


class Event(Model):
    """Stored as written, with both readings. Only `Viewer.reads` may turn it into something to show."""

    type: str
    text: str
    data: dict[str, Any] = Field(default_factory=dict)
    secrets: dict[str, Any] = Field(default_factory=dict)
    numbers: list[Explained] = Field(default_factory=list)
    gm_only: bool = False
    announce: bool = Field(False, description="Every screen shows it prominently.")
    rule: str | None = None


@dataclass(frozen=True)
class SeenEvent:
    type: str
    text: str
    data: dict[str, Any]
    numbers: list[Explained]
    announce: bool
    gm_only: bool
    rolled: int | None = None
    """The total of its first number, unless that is a secret. The others are what it was rolled against."""


@dataclass(frozen=True)
class LedgerChange:
    character: str
    resource: str
    change: int
    balance: int
    reason: str
    session: int | None
    secret: bool = False
