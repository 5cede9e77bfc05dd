"""What a rule is built from. `rules.workshop.wording` has the sentence that each part reads as."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, StringConstraints

from rules.effect import Until
from rules.fields import Bonus, Model, Phrase, Whole, Word, one_line
from rules.workshop.values import Figure, Key, Rollable, TableDice

Label = Annotated[str, StringConstraints(min_length=1, max_length=60), BeforeValidator(one_line)]
Text = Annotated[str, StringConstraints(min_length=1, max_length=300), BeforeValidator(one_line)]
Positive = Annotated[int, Field(ge=1, le=1000), Whole]

Whom = Literal["them", "holders", "party", "foes", "target"]
Span = Literal["turn", "round", "encounter", "day", "session"]
ActionName = Literal["main", "move", "minor", "reaction"]
Stat = Literal["attack", "damage", "defenses", "ac", "saves", "checks", "attack_or_save", "d20", "initiative", "speed"]
TableWide = Literal[
    "session_starts", "session_ends", "encounter_starts", "encounter_ends", "round_starts", "round_ends"
]
Resting = Literal["rest", "short_rest", "long_rest"]
Personal = Literal[
    "turn_starts", "turn_ends", "bloodied", "drops", "dies", "defeated", "critical_hit", "natural_1", "natural_20"
]
Crossing = Literal["counter_rises", "counter_falls"]


class Change(Model):
    kind: Literal["gain", "lose", "set"]
    whom: Whom = "them"
    amount: Rollable = 1
    counter: Key


class GiveEffect(Model):
    kind: Literal["effect"]
    whom: Whom = "them"
    name: Label
    amount: Rollable = 0
    stat: Stat | None = None
    condition: Word | None = None
    value: Positive = 1
    until: Literal[Until, "rounds", "used", "removed"] = "target_turn_end"
    rounds: Positive = 1


class Damage(Model):
    kind: Literal["damage"]
    whom: Whom = "them"
    amount: Rollable = 1
    damage_type: Word | None = None


class Heal(Model):
    kind: Literal["heal", "temp_hp"]
    whom: Whom = "them"
    amount: Rollable = 1


class GrantAction(Model):
    kind: Literal["action"]
    whom: Whom = "them"
    action: ActionName = "main"


class RegainPower(Model):
    kind: Literal["power"]
    whom: Whom = "them"
    usage: Literal["encounter", "daily", "any"] = "encounter"


class RollOn(Model):
    kind: Literal["roll"]
    whom: Whom = "them"
    table: Key
    bonus: Figure = 0


class Ask(Model):
    kind: Literal["prompt"]
    whom: Whom = "them"
    asked: Literal["player", "gm"] = "player"
    text: Text
    table: Key | None = None


Outcome = Change | GiveEffect | Damage | Heal | GrantAction | RegainPower | RollOn | Ask
Outcomes = Annotated[list[Annotated[Outcome, Field(discriminator="kind")]], Field(max_length=8)]


class Counter(Model):
    key: Key
    label: Label
    kept: Literal["each", "shared"] = "each"
    seen: Literal["open", "gm"] = "open"
    start: Figure = 0
    minimum: Bonus = 0
    maximum: Figure | None = None


class Option(Model):
    key: Key
    label: Label
    default: Bonus = 1
    minimum: Bonus = 0
    highest: Bonus = 100


class Row(Model):
    at_least: Figure
    text: Text
    outcomes: Outcomes = []


class RollTable(Model):
    """A total gives the highest row that it reaches, or nothing."""

    key: Key
    label: Label
    dice: TableDice = "1d20"
    rows: Annotated[list[Row], Field(max_length=100)] = []


class Trigger(Model):
    key: Key
    event: Literal[TableWide, Resting, Personal, Crossing] = "encounter_ends"
    who: Literal["holder", "party", "foe", "anyone"] = "holder"
    rank: Literal["minion", "standard", "elite", "solo", "elite_or_solo"] | None = None
    counter: Key | None = None
    reaches: Figure = 1
    from_round: Positive | None = None
    to_round: Positive | None = None
    first_in: Span | None = None
    counted: Literal["each", "table"] = "each"
    outcomes: Outcomes = []


class Button(Model):
    key: Key
    label: Label
    note: Phrase = ""
    pressed_by: Literal["player", "gm"] = "player"
    takes: Literal[ActionName, "turn"] | None = None
    counter: Key | None = None
    cost: Figure = 1
    once_per: Span | None = None
    table: Key | None = None
    bonus: Figure = 0
    per_extra: Figure | None = None
    outcomes: Outcomes = []


class StandingModifier(Model):
    amount: Figure = 1
    changes: Literal[Stat, ActionName] = "attack"
    bonus_type: Word | None = None
