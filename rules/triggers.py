"""The happenings that rules react to."""

from dataclasses import dataclass

from rules.effect import Effect
from rules.state import Creature


@dataclass(frozen=True)
class Trigger:
    @property
    def concerned(self) -> tuple[Creature, ...]:
        return ()


@dataclass(frozen=True)
class ForAll(Trigger):
    creatures: tuple[Creature, ...]

    @property
    def concerned(self) -> tuple[Creature, ...]:
        return self.creatures


@dataclass(frozen=True)
class ForOne(Trigger):
    creature: Creature

    @property
    def concerned(self) -> tuple[Creature, ...]:
        return (self.creature,)


class SessionStarted(ForAll):
    """For the living characters who are present."""


class SessionEnded(ForAll):
    """For every character."""


class EncounterStarted(ForAll):
    pass


class EncounterEnded(ForAll):
    """For everyone who was in it, the dead included."""


class RoundStarted(ForAll):
    pass


class RoundEnded(ForAll):
    pass


class TurnStarted(ForOne):
    """Not repeated when a delayed turn resumes."""


class TurnEnded(ForOne):
    pass


class Died(ForOne):
    pass


class Defeated(ForOne):
    """Someone who is not a character is out of the fight, dead or not."""


class Left(ForOne):
    """It is about to be taken out of the encounter."""


class CommandEnded(Trigger):
    """The command has done its work: the moment to end whatever no longer holds, such as the grab of one who fell."""


@dataclass(frozen=True)
class TimePassed(ForAll):
    """For all the living, once the clock has moved. In a fight it comes with each whole minute."""

    minutes: int


@dataclass(frozen=True)
class Rested(ForOne):
    long: bool


@dataclass(frozen=True)
class Damaged(ForOne):
    amount: int
    damage_types: frozenset[str]
    source: Creature | None
    tags: frozenset[str] = frozenset()
    """Its damage types, and the keywords of what dealt it."""
    excess: int | None = None
    """If it dropped the creature: by how much it went past 0 hit points."""


@dataclass(frozen=True)
class Healed(ForOne):
    amount: int
    woke: bool = False


@dataclass(frozen=True)
class Bloodied(ForOne):
    first_in_encounter: bool


@dataclass(frozen=True)
class Dropped(ForOne):
    """It fell to 0 hit points or fewer."""

    first_of_party: bool


@dataclass(frozen=True)
class EffectAdded(ForOne):
    effect: Effect


@dataclass(frozen=True)
class EffectEnded(ForOne):
    effect: Effect


@dataclass(frozen=True)
class Activity(ForOne):
    """Something that a creature spends actions on. Rules may object to it first, and react to it afterwards."""

    name: str
    cost: str
    count: int = 1
    tags: frozenset[str] = frozenset()


@dataclass(frozen=True)
class D20Rolled(ForOne):
    quantity: str
    natural: int | None
    total: int
    tags: frozenset[str] = frozenset()
    """The roll's own, with its kind, its skill or ability, and `rerolled`."""
    other: Creature | None = None
    secret: bool = False


@dataclass(frozen=True)
class Judged(ForOne):
    """A d20 roll has its result, which has yet to take effect."""

    roll: D20Rolled
    degree: str
    is_best: bool

    @property
    def tags(self) -> frozenset[str]:
        return self.roll.tags | {self.degree, "succeeded" if self.degree.endswith("success") else "failed"}


@dataclass(frozen=True)
class Attacked(ForOne):
    """After the damage, once for each target."""

    target: Creature
    outcome: str
    tags: frozenset[str]
    dealt: int = 0
    natural: int | None = None
    margin: int | None = None
    """The total less the defense. None where the result was called out."""


@dataclass(frozen=True)
class LevelledUp(ForOne):
    """Its sheet still has the old level."""


@dataclass(frozen=True)
class ResourceChanged(ForOne):
    resource: str
    change: int
    balance: int
