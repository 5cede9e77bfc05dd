"""The table: everything that play changes, stored as one JSON document.

Defaults are left out of the document, so changing one needs a new format version. Nothing may depend on the order of
a mapping's keys, which PostgreSQL does not keep.
"""

from typing import Any, Literal

from pydantic import Field

from rules.effect import Effect
from rules.fields import Model
from rules.secrecy import Secret, veil
from rules.sheet import Sheet

FORMAT_VERSION = 2
"""Of tables, sheets, rule files and exports alike. See `rules.engine.upgrades`."""

Document = dict[str, Any]
Side = Literal["party", "ally", "neutral", "foe"]
State = Literal["up", "dying", "stable", "dead"]

_UNSEATED = Sheet(name="Nobody", max_hp=1)


class Keeper(Model):
    """What rules remember, about one creature or about the whole table."""

    resources: dict[str, int] = Field(default_factory=dict)
    tallies: dict[str, dict[str, int]] = Field(default_factory=dict)
    slots: dict[str, Any] = Field(default_factory=dict)

    def slot(self, key: str) -> Any:
        """What is stored there, or None. A cached answer that reads it depends on no other slot."""
        return self.slots.get(key)

    def tally(self, span: str, key: str) -> int:
        return counts.get(key, 0) if (counts := self.tallies.get(span)) else 0


class Override(Model):
    """How an optional rule differs for one creature."""

    enabled: bool | None = None
    options: dict[str, Any] = Field(default_factory=dict)


class Creature(Keeper):
    id: str
    sheet_key: str | None = Field(None, description="Its copied sheet. A character has none: it uses its own.")
    sheet: Sheet = Field(default_factory=lambda: _UNSEATED, exclude=True)
    label: str | None = Field(None, description="Replaces the sheet's name, as in “Goblin 2”.")
    arrival: int = 0
    side: Side = "party"
    controller: str | None = None
    hidden: bool = False
    lasting: bool = False
    shares_turn: bool = False
    is_hazard: bool = False
    retired: bool = False
    rules: dict[str, Override] = Field(default_factory=dict)

    state: State = "up"
    shape: str | None = Field(None, description="Which of a character's shapes their `sheet` has the numbers of.")
    damage: int = 0
    temp_hp: int = 0
    effects: list[Effect] = Field(default_factory=list)
    uses_spent: dict[str, int] = Field(default_factory=dict)

    initiative: int | None = None
    delaying: bool = False
    actions_spent: dict[str, int] = Field(default_factory=dict)
    actions_gained: dict[str, int] = Field(default_factory=dict)

    def __eq__(self, other: object) -> bool:
        return self is other

    def __hash__(self) -> int:
        return hash(self.id)

    def __str__(self) -> str:
        """Safe in any text: players read a hidden creature as “something”."""
        return veil(self.name, "something") if self.hidden else self.name

    @property
    def name(self) -> str:
        return self.label or self.sheet.name

    @property
    def is_character(self) -> bool:
        return self.sheet_key is None

    @property
    def alive(self) -> bool:
        return self.state != "dead"

    @property
    def outlasts_the_fight(self) -> bool:
        return self.is_character or (self.lasting and self.alive)

    @property
    def with_party(self) -> bool:
        return self.side in ("party", "ally")

    @property
    def is_open(self) -> bool:
        """Whether players may know its numbers."""
        return not self.hidden and (self.with_party or self.is_character or self.controller is not None)

    def is_ally_of(self, other: "Creature") -> bool:
        return self.side == other.side or (self.with_party and other.with_party)

    def is_enemy_of(self, other: "Creature") -> bool:
        return not self.is_ally_of(other) and "neutral" not in (self.side, other.side)

    def aside(self, text: str) -> str:
        """Text that gives away one of its numbers."""
        return text if self.is_open else veil(text)

    def guard(self, value: Any) -> Any:
        """Event data that gives away one of its numbers."""
        return value if self.is_open else Secret(value)


class Defeat(Model):
    """Kept with the encounter, so that a foe still earns XP after it has left the table."""

    creature: str
    name: str
    level: float | int
    rank: str
    xp: int | None = None
    unrated: bool = False


class Challenge(Model):
    name: str
    successes_needed: int
    failures_allowed: int
    dc: int | None = None
    level: int = 1
    stands_alone: bool = False
    successes: int = 0
    failures: int = 0

    def __str__(self) -> str:
        successes = f"{self.successes} of {self.successes_needed} successes"
        return f"{successes}, {self.failures} of {self.failures_allowed} failures"


class Encounter(Model):
    name: str = ""
    round: int = 0
    turn: str | None = None
    order: list[str] = Field(default_factory=list)
    surprise_round: bool = False
    defeats: list[Defeat] = Field(default_factory=list)
    challenge: Challenge | None = None

    @property
    def is_only_a_challenge(self) -> bool:
        return self.challenge is not None and self.challenge.stands_alone and not self.round


class Prompt(Model):
    id: str
    kind: str
    creature: str
    text: str
    asked_on_turn: int = 0
    data: dict[str, Any] = Field(default_factory=dict)


class Table(Keeper):
    version: int
    session: int | None = None
    sessions_played: int = 0
    absent: list[str] = Field(default_factory=list)
    turns_begun: int = 0
    game_seconds: int = 0
    rolls_for_foes: bool = False
    encounter: Encounter | None = None
    creatures: dict[str, Creature] = Field(default_factory=dict)
    prompts: list[Prompt] = Field(default_factory=list)

    @property
    def game_minutes(self) -> int:
        return self.game_seconds // 60

    def document(self) -> Document:
        return self.model_dump(mode="json", exclude_defaults=True)


def new_table() -> Document:
    return Table(version=FORMAT_VERSION).document()
