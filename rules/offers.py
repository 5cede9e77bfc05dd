"""Buttons and panels as rules describe them. The screens draw any of these without knowing the rule."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal

from rules.numbers import Explained
from rules.secrecy import Secret

InputKind = Literal[
    "count", "number", "choice", "one_of", "any_of", "check", "text", "prose", "dice", "creature", "creatures"
]


@dataclass(frozen=True)
class Input:
    """A command field that the person fills in. `count` is a stepper; `creature(s)` offers those in sight.

    `one_of` and `any_of` show all their choices at once.
    """

    name: str
    label: str
    kind: InputKind
    choices: dict[str, str] = field(default_factory=dict)
    default: Any = None
    minimum: int = 0
    maximum: int | None = None
    required: bool = True
    aimed_at: Literal["enemies", "allies", "other allies", "anyone"] = "anyone"
    ticked_when: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    """By choice and target (`*` for any), the situations that tick it: "" for none, and `-cover` unticks it."""
    only_with: list[str] = field(default_factory=list)
    """It matters only while one of these choices of another input is ticked."""
    adds_to_roll: int = 0
    """What a tick box adds to the roll, so that the odds can follow it."""

    def __eq__(self, other: object) -> bool:
        """Unlike a dict's, this minds the order of the choices, because a screen shows it."""
        return isinstance(other, Input) and vars(self) == vars(other) and list(self.choices) == list(other.choices)


@dataclass(frozen=True)
class Chance:
    label: str
    probability: Fraction

    @property
    def percent(self) -> int:
        return round(self.probability * 100)


@dataclass(frozen=True)
class Forecast:
    """The odds when the offer's `odds_by` input has the value `when`."""

    chances: list[Chance]
    when: str = ""
    warning: str = ""


@dataclass(frozen=True)
class OddsTable:
    """A roll table's exact odds, for each way of rolling it. The chances of one way add up to 1."""

    title: str
    ways: dict[str, list[Chance]]
    gm_only: bool = False


def odds_record(table: str, result: str, chances: list[Chance]) -> dict[str, Any]:
    """Event data from which a rule's page compares its rolls with their odds."""
    return {"table": table, "result": result, "expected": Secret([[c.label, float(c.probability)] for c in chances])}


@dataclass(frozen=True)
class Offer:
    """One button. `command` holds the fields that are already known, and `inputs` asks for the rest."""

    label: str
    command: dict[str, Any]
    inputs: list[Input] = field(default_factory=list)
    note: str = ""
    refusal: str | None = None
    rolls: bool = False
    """It rolls a d20, so it gets a box for a real die."""
    situations: dict[str, str] = field(default_factory=dict)
    odds: list[Forecast] = field(default_factory=list)
    odds_by: str = ""
    numbers: list[Explained] = field(default_factory=list)
    grid: Literal["", "attack", "save", "plain"] = ""
    """Which corrections by hand its command takes, where its type does not tell."""
    d20s: int = 1
    """With more than one, its command takes `naturals` and `totals`."""
    deed: bool = False
    """It rewards one character, so the end of a session lists it."""


@dataclass(frozen=True)
class Panel:
    id: str
    title: str
    offers: list[Offer] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    resources: list[str] = field(default_factory=list)
    """The ids of the resources whose pips belong in this panel."""
    folded: bool = False
    """It holds rarer choices, which stay one tap away."""
    urgent: bool = False
    """It wants an answer now, so it goes with the prompts."""
    routine: bool = False
    """Most turns need it, so it goes with the usual actions, above the cards of a long sheet."""
