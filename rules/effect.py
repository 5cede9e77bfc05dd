"""Effects: as a command describes them, and as they sit on a creature."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.block import Mechanics
from rules.fields import Amount, AnyCase, Bonus, Count, DiceText, Id, Model, Name, Phrase, Rounds, Whole, Word, Words

Edge = Literal["start", "end"]
Until = Literal[
    "source_turn_start",
    "source_turn_end",
    "target_turn_start",
    "target_turn_end",
    "this_turn_end",
    "save_ends",
    "sustained",
    "encounter_end",
    "short_rest",
    "long_rest",
]


class Modifier(Model):
    to: Word = Field(description="`attack`, `damage`, `saves`, `checks`, `initiative`, `speed`, `defenses` or one.")
    amount: Bonus = 0
    dice: DiceText | None = Field(None, description="Rolled each time, as in `1d4` or `-1d4`.")
    edge: Literal["advantage", "disadvantage"] | None = None
    type: Word | None = None
    against: Id | None = Field(None, description="It counts only against this creature.")
    only: Word | None = Field(None, description="It counts only for this kind of roll, such as `melee`.")


class Ongoing(Model):
    amount: Amount | DiceText
    damage_types: Words = []


class Consequences(Model):
    """What an effect does, whoever has it and however long it lasts."""

    modifiers: Annotated[list[Modifier], Field(max_length=20)] = Field(default_factory=list)
    ongoing: Ongoing | None = None
    regeneration: Count = 0
    resistances: Annotated[dict[Word, Count], Field(max_length=20)] = Field(default_factory=dict)
    vulnerabilities: Annotated[dict[Word, Count], Field(max_length=20)] = Field(default_factory=dict)
    once: bool = Field(False, description="It ends when one of its modifiers has counted for a roll.")
    note: Phrase = ""
    mechanics: Mechanics = Field(default_factory=list, description="Its bearer carries them while it lasts.")


class SimpleEffect(Consequences):
    """An effect as it is described, before it has a bearer."""

    name: Name | None = None
    condition: Word | None = None
    also: Words = Field([], description="More conditions that end together with the first.")
    value: Annotated[int, Field(ge=1, le=1000), Whole] = 1
    until: Annotated[Until, AnyCase] | None = None
    rounds: Rounds | None = None

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        numbers = self.modifiers or self.ongoing or self.regeneration or self.resistances or self.vulnerabilities
        if not (self.name or self.condition or numbers):
            raise ValueError("An effect needs a condition, a name or a number")
        return self


class EffectSpec(SimpleEffect):
    aftereffect: SimpleEffect | None = Field(None, description="It starts when a save ends this effect.")
    first_failed_save: SimpleEffect | None = Field(None, description="It replaces this effect when a save fails.")


class Duration(Model):
    """It runs out at the `count`th time that this edge of the creature's turn comes."""

    creature: str
    edge: Edge
    count: int = 1
    inherited: bool = Field(False, description="The creature stands in for one that has left the order.")


class Effect(Consequences):
    id: str
    name: str
    conditions: dict[str, int] = Field(default_factory=dict)
    source: str | None = None
    until: Until | None = None
    duration: Duration | None = None
    aftereffect: SimpleEffect | None = None
    first_failed_save: SimpleEffect | None = None
    rule: str | None = Field(None, description="The optional rule that made it. It sleeps while that rule is off.")
    values: dict[str, int] = Field(default_factory=dict, description="For its mechanics' formulas, such as `slot`.")
    tags: list[str] = Field(default_factory=list, description="How the rule that made it finds it again.")
