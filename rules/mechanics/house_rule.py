"""An optional rule that is made of mechanics."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from rules.block import Mechanic
from rules.fields import Model
from rules.game import Game
from rules.mechanics import formulas
from rules.mechanics.carried import Carried, carried_for
from rules.mechanics.occasion import Occasion
from rules.mechanics.outcomes.questions import add_prompts
from rules.optional_rule import OptionalRule, RuleSetting
from rules.resource import Resource
from rules.state import Creature

OWN = "x-"
"""A GM's own rule's id starts with this, and so do the names of its counters and commands."""


@dataclass(eq=False, kw_only=True)
class HouseRule(OptionalRule[Model]):
    mechanics: Sequence[Mechanic]
    counters: dict[str, Resource] = field(default_factory=dict)

    def __post_init__(self) -> None:
        super().__post_init__()
        add_prompts(self)
        for mechanic in self.mechanics:
            mechanic.install(self)

    def carry(self, mechanic: Mechanic) -> None:
        """Gives it to each creature that the rule applies to, as a sheet would."""
        given = [Carried(mechanic, self.title, rule=self)]
        for use in mechanic.uses:
            self.supplies(carried_for(use))(lambda game, creature: given)

    @property
    def is_own(self) -> bool:
        return self.id.startswith(OWN)

    @cached_property
    def labels(self) -> dict[str, str]:
        """The labels of its options, counters and tables, by key."""
        options = {key: option.title or key for key, option in self.options.model_fields.items()}
        named = (each for each in self.mechanics if hasattr(each, "label"))
        return {vars(each)["key"]: vars(each)["label"] for each in named} | options

    def public_name(self, key: str) -> str:
        return f"{self.id}:{key}" if self.is_own else key

    def occasion(self, creature: Creature | None = None) -> Occasion:
        return Occasion(self.title, creature, (creature,) if creature else (), rule=self)

    def table_options(self, game: Game) -> Model:
        return self.read_options(game.rulebook.settings.get(self.id, RuleSetting()).options)


def by_options(how_much: int | str, options: Model) -> int:
    """What a formula comes to away from any creature, where only the options are known."""
    known = {f"@{key}": value for key, value in options}
    return formulas.parse(str(how_much))(lambda whose, name: known.get(name, 0)).average
