"""A rule is a set of hooks. The core, the three games and the optional rules are all made of these."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from rules.command import Command, Result
from rules.fields import Model
from rules.numbers import Quantity, Term
from rules.offers import Input, Offer, Panel
from rules.policy import Policy
from rules.resource import Resource
from rules.state import Creature, Prompt
from rules.triggers import Activity, Trigger

if TYPE_CHECKING:
    from rules.game import Game

T = TypeVar("T")
C = TypeVar("C", bound=Command)
M = TypeVar("M", bound=Model)
G = TypeVar("G", bound=Trigger)
A = TypeVar("A", bound=Command | Activity)

Hook = Callable[..., Any]
Modifies = Callable[["Game", Quantity], Iterable[Term]]


@dataclass(frozen=True, eq=False)
class Supply(Generic[T]):
    """A kind of thing that rules give a creature, such as its panels or its named actions."""

    name: str


PANELS: Supply[Panel] = Supply("panels")
RESOURCES: Supply[Resource] = Supply("resources that differ from creature to creature")
SET_ASIDE: Supply[str] = Supply("the ids of resources that a creature does without")
END_TURN_OFFERS: Supply[Offer] = Supply("other ways to end a turn")


@dataclass(frozen=True)
class PromptKind(Generic[M]):
    """A roll or choice that waits for an answer, and never holds up the table."""

    id: str
    answer: type[M]
    resolve: Callable[["Game", Prompt, M], Result]
    offers: Callable[["Game", Prompt], Iterable[Offer]]
    stands: Callable[["Game", Prompt], bool] | None = None
    """Asked after every command. A prompt that no longer stands is dropped."""
    dismissed: Callable[["Game", Prompt], Result] | None = None
    dismiss_label: str = "Dismiss"
    for_gm: bool = False
    routine: bool = False
    """It needs no choice, so a foe's can roll itself."""
    pressing: bool = False
    """Someone's action is half done until it is answered, so the screens list it first."""


@dataclass(frozen=True)
class Extension(Generic[M]):
    """Fields that a rule adds to another's command, or to the answer of a kind of prompt."""

    of: type[Command] | str
    fields: type[M]
    before: Callable[["Game", Creature, M], None] | None = None
    """Runs ahead of the command, if any of the fields was used."""
    inputs: Callable[["Game", Creature], Iterable[Input]] | None = None


class Rule:
    id: str | None = None

    def __init__(self) -> None:
        self.hooks: dict[tuple[str, object], list[Hook]] = defaultdict(list)
        self.commands: dict[str, tuple[type[Command], Hook]] = {}
        self.prompts: dict[str, PromptKind[Any]] = {}
        self.extensions: list[Extension[Any]] = []
        self.resources: list[Resource] = []
        self.situations: dict[str, str] = {}

    def applies(self, game: "Game", creature: Creature) -> bool:
        return True

    def modifies(self, *quantities: str, against: bool = False) -> Callable[[Modifies], Modifies]:
        """Gives terms for its creatures' quantities or, with `against`, for what others roll against them."""
        return self._hook("against" if against else "modifies", *quantities)

    def checks(
        self, attempt: type[A]
    ) -> Callable[[Callable[["Game", A], str | None]], Callable[["Game", A], str | None]]:
        """Gives the reason why a command or an activity is not allowed, which the GM can overrule."""
        return self._hook("checks", attempt)

    def on(
        self, trigger: type[G]
    ) -> Callable[[Callable[["Game", Creature, G], None]], Callable[["Game", Creature, G], None]]:
        """Reacts once for each of its creatures that the trigger concerns."""
        return self._hook("on", trigger)

    def watches(self, trigger: type[G]) -> Callable[[Callable[["Game", G], None]], Callable[["Game", G], None]]:
        """Reacts once, whomever the trigger concerns."""
        return self._hook("watches", trigger)

    def supplies(
        self, supply: Supply[T]
    ) -> Callable[[Callable[["Game", Creature], Iterable[T]]], Callable[["Game", Creature], Iterable[T]]]:
        return self._hook("supplies", supply)

    def sets(
        self, policy: Policy[T]
    ) -> Callable[[Callable[["Game", Quantity], T | None]], Callable[["Game", Quantity], T | None]]:
        """Replaces a base rule for its creatures, wherever it gives a value."""
        return self._hook("sets", policy)

    def gm_offers(self, offers: Callable[["Game"], Iterable[Offer]]) -> Callable[["Game"], Iterable[Offer]]:
        """Buttons for the GM that belong to no one creature."""
        return self._hook("gm_offers", None)(offers)

    def handles(self, command: type[C]) -> Callable[[Callable[["Game", C], Result]], Callable[["Game", C], Result]]:
        def register(handler: Callable[["Game", C], Result]) -> Callable[["Game", C], Result]:
            self.commands[command.model_fields["type"].default] = (command, handler)
            return handler

        return register

    def asks(self, kind: PromptKind[M]) -> PromptKind[M]:
        self.prompts[kind.id] = kind
        return kind

    def extends(self, extension: Extension[M]) -> None:
        self.extensions.append(extension)

    def keeps(self, resource: Resource) -> Resource:
        self.resources.append(resource)
        return resource

    def _hook(self, kind: str, *keys: object) -> Callable[[T], T]:
        def register(hook: Any) -> Any:
            for key in keys:
                self.hooks[kind, key].append(hook)
            return hook

        return register
