"""A whole rule, as it is stored, shipped and shared: options, buttons and mechanics."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints

from rules.block import Mechanic, OneOf, Part
from rules.fields import Bonus, Model, Phrase, Prose, Word, one_line
from rules.mechanics.action_names import ACTIONS
from rules.mechanics.formulas import HowMuch
from rules.mechanics.kinds.counters import Counter
from rules.mechanics.kinds.roll_tables import RollTable
from rules.mechanics.language import ActionName, Key, OutcomeBlock, Outcomes, Requirements, ResourceName
from rules.mechanics.outcomes.tables import RollOn, TableName
from rules.mechanics.prices import SPANS
from rules.memory import Span
from rules.optional_rule import Subject
from rules.state import FORMAT_VERSION

FORMAT = "turnwright-rule"

Path = tuple[str | int, ...]
Label = Annotated[str, StringConstraints(min_length=1, max_length=60), BeforeValidator(one_line)]


def _not_reserved(key: str) -> str:
    """An option's key becomes a field of a model."""
    if key.startswith("model_") or hasattr(Model, key):
        raise ValueError(f"The key “{key}” is reserved")
    return key


class Option(Part):
    """A number that the GM can set, for the campaign or for one character. Formulas know it as `@key`."""

    sentence = "{label} is {default}, unless the GM sets it to something from {minimum} to {highest}"

    key: Annotated[Key, AfterValidator(_not_reserved)]
    label: Label
    default: Bonus = 1
    minimum: Bonus = 0
    highest: Bonus = 100


class Button(Part):
    """With `per_extra`, more than its cost can be spent. Formulas know how much as `spent`."""

    sentence = (
        "{label} can be pressed by {pressed_by}[, {once_per}][, {while_down}][, if {only_if}]. It takes {takes}"
        "[, and spends {cost} {counter}][, or more, at {per_extra} more on the roll for each]"
        "[. It rolls on {table}][, adding {bonus}][ ({note})][: {then}]"
    )
    choices = {
        "pressed_by": {"player": "a player", "gm": "only the GM"},
        "once_per": {None: "any number of times"} | {span: f"once {words}" for span, words in SPANS.items()},
        "while_down": {False: "while conscious", True: "even while unconscious"},
        "takes": {None: "no action", **ACTIONS, "turn": "the whole turn"},
    }

    key: Key
    label: Label
    note: Phrase = ""
    pressed_by: Literal["player", "gm"] = "player"
    takes: ActionName | None = None
    counter: ResourceName | None = None
    cost: HowMuch = 1
    once_per: Span | None = None
    while_down: bool = False
    only_if: Requirements = []
    table: TableName | None = None
    bonus: HowMuch = 0
    per_extra: HowMuch | None = None
    then: Outcomes = []


class RuleDocument(Model):
    """`rules.workshop.checking` tells whether its parts fit together."""

    format: Literal["turnwright-rule"] = "turnwright-rule"
    version: Annotated[int, Field(ge=FORMAT_VERSION, le=FORMAT_VERSION)] = FORMAT_VERSION
    title: Label
    summary: Phrase = ""
    notes: Prose = ""
    credit: Phrase = ""
    subject: Subject = "other"
    games: Annotated[list[Word], Field(max_length=12)] = Field([], description="Those it is meant for. Default: all.")
    suits: Literal["party", "everyone"] = "party"
    options: Annotated[list[Option], Field(max_length=24)] = []
    buttons: Annotated[list[Button], Field(max_length=12)] = []
    mechanics: Annotated[list[Annotated[Mechanic, OneOf(Mechanic)]], Field(max_length=100)] = []

    def stored(self) -> dict[str, Any]:
        return {"format": FORMAT, "version": FORMAT_VERSION, **self.model_dump(mode="json", exclude_defaults=True)}

    @property
    def counters(self) -> dict[str, Counter]:
        return {each.key: each for each in self.mechanics if isinstance(each, Counter)}

    @property
    def tables(self) -> dict[str, RollTable]:
        return {each.key: each for each in self.mechanics if isinstance(each, RollTable)}

    @property
    def labels(self) -> dict[str, str]:
        """The labels of its tables, counters and options, by key."""
        tables = {key: each.label for key, each in self.tables.items()}
        counters = {key: each.label for key, each in self.counters.items()}
        return tables | counters | {each.key: each.label for each in self.options}

    def within_reach(self, outcomes: list[OutcomeBlock], table: str | None = None) -> list[OutcomeBlock]:
        """These outcomes, with those of every table that they, or a roll on `table`, can lead to at once."""
        found, tables = [inner for each in outcomes for inner in each.at_once()], self.tables
        waiting = [table or "", *(each.table for each in found if isinstance(each, RollOn))]
        while waiting:
            if rolled := tables.pop(waiting.pop(), None):
                more = [inner for row in rolled.rows for each in row.then for inner in each.at_once()]
                found += more
                waiting += [each.table for each in more if isinstance(each, RollOn)]
        return found
