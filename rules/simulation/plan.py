"""What is to be played out. It is plain data, so that it can go to another process."""

from dataclasses import replace
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from rules.core.creatures import AddCreature
from rules.engine.catalogue import optional_rules, rulebook_for
from rules.fields import AnyCase, Model, Whole
from rules.optional_rule import RuleSetting
from rules.rulebook import Rulebook
from rules.sheet import Sheet
from rules.state import Document, new_table
from rules.workshop.checking import read_rule
from rules.workshop.interpreter import interpret

MAX_RUNS = 10_000
MAX_FOES = 60
MAX_ROUNDS = 30

Runs = Annotated[int, Field(ge=1, le=MAX_RUNS), Whole]
Percent = Annotated[int, Field(ge=0, le=100), Whole]


class Assumptions(Model):
    """What stands in for a map, and for the table's habits."""

    reach: Annotated[Literal["anyone", "front"], AnyCase] = Field(
        "anyone", title="Who can reach whom", description="`front`: melee must get through the front line first."
    )
    area: Annotated[int, Field(ge=1, le=20), Whole] = Field(2, title="Enemies that an area catches")
    flanking: Percent = Field(
        50, title="Flanking, in % of turns", description="For a melee attacker with a melee ally."
    )
    cornered: Percent = Field(
        25, title="Cornered, in % of turns", description="One who shoots or casts cannot step out of reach first."
    )
    foes: Annotated[Literal["spread", "focus"], AnyCase] = Field(
        "spread", title="How foes fight", description="Each picks a target at random, or all go for the easiest."
    )
    dailies: bool = Field(True, title="The party spends daily powers and spell slots")


class Plan(Model):
    system: str
    edition: str = ""
    table: Document = Field(default_factory=new_table)
    characters: dict[str, Sheet]
    copied_sheets: dict[str, Sheet] = {}
    own_rules: dict[str, dict[str, Any]] = Field({}, description="The campaign's rule files, by id.")
    settings: dict[str, RuleSetting] = {}
    compare: dict[str, RuleSetting] = Field({}, description="These replace their `settings` in a second series.")
    foes: list[AddCreature]
    runs: Runs = 500
    seed: int = 1
    rested: bool = False
    assumptions: Assumptions = Assumptions()

    def rulebooks(self) -> list[Rulebook]:
        """The campaign's own, and then the one to compare it with, if any."""
        own = [interpret(name, read_rule(body), (self.system,)) for name, body in self.own_rules.items()]
        rulebook = rulebook_for(
            self.system,
            edition=self.edition,
            optional_rules=(*optional_rules(self.system), *own),
            settings=self.settings,
            characters=self.characters,
            copied_sheets=dict(self.copied_sheets),
        )
        changed = replace(rulebook, settings=self.settings | self.compare, copied_sheets=dict(self.copied_sheets))
        return [rulebook, changed] if self.compare else [rulebook]

    @model_validator(mode="after")
    def _has_a_fair_number_of_foes(self) -> Self:
        if not any(each.side == "foe" for each in self.foes):
            raise ValueError("Add at least one foe")
        if sum(each.count for each in self.foes) > MAX_FOES:
            raise ValueError(f"A fight to play out has at most {MAX_FOES} foes")
        return self
