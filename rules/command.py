"""What every command has, and who may send it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self

from pydantic import Field, model_validator

from rules.errors import Malformed, NotYours
from rules.fields import Bonus, Id, Model, Natural, Whole, Words
from rules.state import Creature

if TYPE_CHECKING:
    from rules.game import Game

MAX_TARGETS = 200

Result = dict[str, Any] | None
Face = Annotated[int, Field(ge=1, le=1000), Whole]
Ids = Annotated[list[Id], Field(max_length=MAX_TARGETS)]


class Command(Model):
    """The GM's, unless a subclass says otherwise."""

    repeatable: ClassVar[bool] = True
    """Whether a reaction may resolve it again."""
    can_wait: ClassVar[bool] = True
    """Whether it still makes sense after waiting for the GM's approval."""

    type: str
    dice: Annotated[list[Face], Field(max_length=1000)] = Field([], description="Real dice, used in order.")
    total: Bonus | None = Field(None, description="A d20 roll's total as called out. Nothing is added to it.")
    natural: Natural | None = Field(None, description="The d20 that counted, or the face behind `total`.")
    situation: Words = Field([], description="Circumstances of the roll, such as `flanking` or `cover`.")
    modifier: Bonus = Field(0, description="Added to this command's d20 rolls.")
    key: Annotated[str, Field(max_length=200)] | None = Field(None, description="A repeat changes nothing.")
    during: int | None = Field(None, description="The table's `turns_begun`; stale once another turn has begun.")
    overrule: bool = Field(False, description="From the GM: sets aside a limit of the rules.")
    private: bool = Field(False, description="From the GM: players get no log line.")

    @property
    def subject(self) -> str | None:
        """The creature that an optional rule must apply to, if this is that rule's command."""
        return None

    def authorize(self, game: "Game") -> None:
        if not game.sender.is_gm:
            raise NotYours("Only the GM can do that.")

    def affected(self, game: "Game") -> list[Creature]:
        """Whom it is done to. A campaign can make what players do to others wait for the GM."""
        return []

    def in_words(self, game: "Game") -> str:
        """What it would do, without its targets: for a request to the GM, or a tap that came too late."""
        fields = self.model_dump(exclude_defaults=True)
        said = ("power", "spell", "name", "condition", "amount", "roll", "damage")
        details = [str(fields[name]) for name in said if isinstance(fields.get(name), str | int)]
        details += fields.get("damage_types", [])
        what = self.type.replace("_", " ").replace("temp hp", "temporary hit points")
        return f"{what} ({', '.join(details)})" if details else what

    def summary(self, game: "Game") -> str:
        targets = ", ".join(str(creature) for creature in self.affected(game))
        return f"{self.in_words(game)} on {targets}" if targets else self.in_words(game)


class ActorCommand(Command):
    """Anyone who controls the actor may send it."""

    actor: Id

    @property
    def subject(self) -> str:
        return self.actor

    def authorize(self, game: "Game") -> None:
        game.controlled(self.actor)


class TargetedCommand(Command):
    """Anyone may send it, at creatures that they can see."""

    target: Id | None = None
    targets: Ids | None = Field(None, description="In place of `target`; the result is then `{results: {ID: …}}`.")

    @model_validator(mode="after")
    def _has_targets(self) -> Self:
        if (self.target is None) == (not self.targets):
            raise ValueError("Choose a target, or several targets")
        if self.targets and len(set(self.targets)) < len(self.targets):
            raise ValueError("A target is listed twice")
        return self

    def authorize(self, game: "Game") -> None:
        self.affected(game)

    def affected(self, game: "Game") -> list[Creature]:
        return [game.creature(target) for target in self.targets or [self.target or ""]]

    def gather(self, results: dict[str, dict[str, Any]]) -> dict[str, Any]:
        return {"results": results} if self.targets else next(iter(results.values()))


class ActorAtTargets(TargetedCommand, ActorCommand):
    def authorize(self, game: "Game") -> None:
        game.controlled(self.actor)
        self.affected(game)


def check_corrections(corrected: Iterable[str], targets: Iterable[Creature]) -> None:
    if set(corrected) - {target.id for target in targets}:
        raise Malformed("A correction is for a creature that is not a target.")
