"""What one viewer may see of a table. Only a `Scene` makes these, and pages and the API show nothing else."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from rules.core.time.calendar import Date
from rules.core.words import names
from rules.effect import Modifier, Ongoing
from rules.numbers import Explained
from rules.offers import Offer, Panel
from rules.sheet import Power, Sheet

ROUNDS_LEFT_WHEN_SOON = 100


@dataclass(frozen=True)
class Pips:
    """A resource or a kind of action."""

    id: str
    label: str
    value: int
    maximum: int | None
    text: str
    as_pips: bool = True
    quiet: bool = False
    """Not worth room on a screen at present."""
    adjustable: bool = True
    short: str = ""
    """Its name in the tracker's row."""
    urgent: bool = False


@dataclass(frozen=True)
class SeenEffect:
    id: str
    name: str
    source: str | None
    until: str | None
    ends: str
    details: str
    harmful: bool
    time_left: int | None = None
    """In rounds, if the clock runs it down."""
    workings: "Workings | None" = None
    """For the GM alone."""


@dataclass(frozen=True)
class Workings:
    conditions: list[str]
    rounds: int | None
    ongoing: Ongoing | None
    modifiers: list[Modifier]


@dataclass(frozen=True)
class Numbers:
    hp: int
    max_hp: int
    temp_hp: int
    defenses: dict[str, Explained]
    resources: list[Pips]
    powers: dict[str, int]


@dataclass(frozen=True)
class SeenCreature:
    id: str
    name: str
    side: str
    state: str
    bloodied: bool
    is_character: bool
    hidden: bool
    retired: bool
    absent: bool
    controller: str | None
    mine: bool
    initiative: int | None
    delaying: bool
    lasting: bool
    shares_turn: bool
    is_hazard: bool
    conditions: dict[str, int]
    effects: list[SeenEffect]
    actions: list[Pips]
    numbers: Numbers | None


class Listed(NamedTuple):
    """Only what a list of choices needs to know of a creature, which seldom changes."""

    id: str
    name: str
    side: str
    state: str
    initiative: int | None
    is_character: bool
    is_hazard: bool


@dataclass(frozen=True)
class SeenChallenge:
    name: str
    successes: int
    successes_needed: int
    failures: int
    failures_allowed: int
    has_turns: bool


@dataclass(frozen=True)
class SeenEncounter:
    name: str
    round: int
    surprise_round: bool
    turn: SeenCreature | None
    up_next: SeenCreature | None
    order: list[SeenCreature]
    challenge: SeenChallenge | None


@dataclass(frozen=True)
class SeenPrompt:
    id: str
    kind: str
    creature: SeenCreature
    text: str
    overdue: bool
    data: dict[str, Any]
    offers: list[Offer]
    """Empty unless the viewer can answer it."""


@dataclass(frozen=True)
class RunningOut:
    name: str
    bearers: str
    ends: str
    harmful: bool
    is_soon: bool


@dataclass(frozen=True)
class TablePicture:
    session: int | None
    turns_begun: int
    game_minutes: int
    date: Date
    encounter: SeenEncounter | None
    creatures: dict[str, SeenCreature]
    prompts: list[SeenPrompt]
    offers: list[Offer]
    """The GM's buttons for the whole table."""

    @property
    def running_out(self) -> list[RunningOut]:
        """The timed effects on those who are here, soonest first. One that several share is listed once."""
        bearers: dict[tuple[int, str, str, bool], list[str]] = {}
        for creature in self.creatures.values():
            is_here = not (creature.retired or creature.absent or creature.state == "dead")
            for each in creature.effects if is_here else ():
                if each.time_left is not None:
                    bearers.setdefault((each.time_left, each.name, each.ends, each.harmful), []).append(creature.name)
        return [
            RunningOut(name, names(who), ends, harmful, rounds <= ROUNDS_LEFT_WHEN_SOON)
            for (rounds, name, ends, harmful), who in sorted(bearers.items())
        ]


@dataclass(frozen=True)
class Promise:
    """What a card will do with that choice and slot, each of which is empty if it has none to make."""

    choice: str
    slot: str
    applies: list[tuple[str, str]]
    """Each moment, such as “Hit”, with what is then applied."""
    leaves: list[tuple[str, str]]
    """Likewise, what is left to the table."""


@dataclass(frozen=True)
class Bonuses:
    """What joins an attack on that target, or with no target on any, beyond the numbers on its card."""

    target: str
    title: str
    words: str
    choice: str = ""


@dataclass(frozen=True)
class Card:
    power: Power
    cost: str
    uses_left: int | None
    offers: list[Offer]
    """A closed card has none, but for an item's one tap."""
    line: str = ""
    refusal: str = ""
    lacks_a_slot: bool = False
    price: str = ""
    """What it costs beside its action and its uses, or how many of the item are left."""
    cannot_pay: bool = False
    kind: Literal["attack", "ability", "item", "again"] = "ability"
    place: int | None = None
    """Among the creature's favourites and most used."""
    is_starred: bool = False
    follow_ups: list[Offer] = field(default_factory=list)
    """What can still be done about the time that it was last played."""
    promises: list[Promise] = field(default_factory=list)
    """While it is open: one for each choice and slot."""
    bonuses: list[Bonuses] = field(default_factory=list)


@dataclass(frozen=True)
class Controls:
    """Everything needed to play one creature."""

    creature: SeenCreature
    sheet: Sheet
    saves: list[Explained]
    cards: list[Card]
    panels: list[Panel]
    end_turn: list[Offer]
    """Empty unless it is its turn. The plain way comes first."""
