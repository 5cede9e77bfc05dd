"""The families of blocks, and the interpreter. A new block is a subclass in any module of this package."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, StringConstraints

from rules.block import Block, OneOf
from rules.fields import Word
from rules.game import Game
from rules.mechanics.occasion import Occasion
from rules.offers import Input
from rules.state import Creature


@dataclass(frozen=True)
class Names:
    """Marks a word that comes from a list of the game's or the rule's, so that an editor can offer that list."""

    of: Literal["conditions", "damage_types", "defenses", "saves", "actions", "resources", "tables", "stats", "tags"]


Key = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9]*(?:_[a-z0-9]+)*$", max_length=24)]
ConditionName = Annotated[Word, Names("conditions")]
DamageTypes = Annotated[list[Word], Field(max_length=60), Names("damage_types")]
ResourceName = Annotated[Word, Names("resources")]
ActionName = Annotated[Word, Names("actions")]
Tags = Annotated[list[Word], Field(max_length=60), Names("tags")]


class Whom(Block):
    family: ClassVar[dict[str, Any]] = {}

    def find(self, game: Game, occasion: Occasion) -> Iterable[Creature]:
        raise NotImplementedError


class Them(Whom):
    """A card's targets, the one that a roll was against, or those that an event happened to."""

    kind = "them"
    sentence = "the creature"

    def find(self, game: Game, occasion: Occasion) -> Iterable[Creature]:
        return occasion.them


AnyWhom = Annotated[Whom, OneOf(Whom)]
THEM = Them()


class Requirement(Block):
    family: ClassVar[dict[str, Any]] = {}

    def holds(self, game: Game, occasion: Occasion) -> bool:
        raise NotImplementedError

    def is_known_beforehand(self) -> bool:
        """Whether the user's sheet alone settles it, so that a card need not mention it."""
        return False


Requirements = Annotated[list[Annotated[Requirement, OneOf(Requirement)]], Field(max_length=12)]


def unmet(game: Game, occasion: Occasion, requirements: Iterable[Requirement]) -> Requirement | None:
    return next((each for each in requirements if not each.holds(game, occasion)), None)


class Price(Block):
    """What a card or an extra costs, beside its action."""

    family: ClassVar[dict[str, Any]] = {}

    def shortfall(self, game: Game, occasion: Occasion, payer: Creature) -> str | None:
        raise NotImplementedError

    def pay(self, game: Game, occasion: Occasion, payer: Creature) -> None:
        raise NotImplementedError

    def values(self, game: Game, occasion: Occasion, payer: Creature) -> dict[str, int]:
        """The named numbers that paying it settles, such as `slot`."""
        return {}


Prices = Annotated[list[Annotated[Price, OneOf(Price)]], Field(max_length=6)]


class OutcomeBlock(Block):
    """A subclass gives `apply`, or `apply_to_all` if its recipients share something, such as a roll."""

    family: ClassVar[dict[str, Any]] = {}
    reaches_the_dead: ClassVar[bool] = False
    """Only where they are the ones that it is about."""

    needs_nobody: ClassVar[bool] = False
    """It happens even where `whom` finds nobody, if its requirements hold."""

    whom: AnyWhom = THEM
    only_if: Requirements = []

    def recipients(self, game: Game, occasion: Occasion) -> list[Creature]:
        even_dead = self.reaches_the_dead and isinstance(self.whom, Them)
        return [
            each
            for each in self.whom.find(game, occasion)
            if each.id in game.creatures
            and (each.alive or even_dead)
            and not (self.only_if and unmet(game, occasion.about(each), self.only_if))
        ]

    def apply_to_all(self, game: Game, occasion: Occasion, recipients: list[Creature]) -> None:
        for recipient in recipients:
            self.apply(game, occasion, recipient)

    def apply(self, game: Game, occasion: Occasion, recipient: Creature) -> None:
        raise NotImplementedError

    def inputs(self, game: Game, user: Creature) -> list[Input]:
        """What its card must ask for, beyond what any card does."""
        return []

    def briefly(self) -> str:
        """For a list of what is at stake."""
        return self.kind.replace("_", " ")

    def at_once(self) -> Iterator["OutcomeBlock"]:
        """Itself and those inside it that can follow in the same command, unlike an effect's triggers."""
        yield self
        for value in vars(self).values():
            for each in value if isinstance(value, list) else ():
                if isinstance(each, OutcomeBlock):
                    yield from each.at_once()


AnyOutcome = Annotated[OutcomeBlock, OneOf(OutcomeBlock)]
Outcomes = Annotated[list[AnyOutcome], Field(max_length=24)]


def run(game: Game, occasion: Occasion, outcomes: Sequence[OutcomeBlock]) -> None:
    """Applies outcomes in order."""
    for outcome in outcomes:
        recipients = outcome.recipients(game, occasion)
        if recipients or (outcome.needs_nobody and not unmet(game, occasion, outcome.only_if)):
            game.agenda.count_steps(len(recipients), occasion.name)
            if occasion.rule:
                with game.running(occasion.rule):
                    outcome.apply_to_all(game, occasion, recipients)
            else:
                outcome.apply_to_all(game, occasion, recipients)
