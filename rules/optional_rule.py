"""An optional rule's declaration, and the GM's setting that says whom it applies to."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Any, Generic, Literal, TypeVar

from pydantic import Field

from rules.errors import Malformed, validate
from rules.fields import AnyCase, Id, Model
from rules.offers import OddsTable
from rules.policy import Policy
from rules.rule import Rule
from rules.sheet import Sheet
from rules.state import Creature, Override

if TYPE_CHECKING:
    from rules.game import Game

AppliesTo = Literal["everyone", "party", "chosen", "nobody"]
Subject = Literal["rolls", "criticals", "health", "rests", "turns", "points", "magic", "foes", "levels", "other"]
SUBJECTS: dict[Subject, str] = {
    "rolls": "Attacks, saves and checks",
    "criticals": "Criticals and fumbles",
    "health": "Damage, healing and dying",
    "rests": "Rests",
    "turns": "Turns and actions",
    "points": "Points and luck",
    "magic": "Magic",
    "foes": "Foes",
    "levels": "Levels and bonuses",
    "other": "Other rules",
}

Options = TypeVar("Options", bound=Model)


class RuleSetting(Model):
    applies_to: Annotated[AppliesTo, AnyCase] = "nobody"
    options: dict[str, Any] = {}
    characters: Annotated[dict[Id, Override], Field(max_length=1000)] = {}

    @property
    def adopted(self) -> bool:
        return self.applies_to != "nobody" or any(override.enabled for override in self.characters.values())

    def covers(self, creature: Creature) -> bool:
        """Whether it applies to a creature that has no override."""
        return self.applies_to == "everyone" or (self.applies_to == "party" and creature.is_character)


@dataclass(frozen=True)
class Survey:
    """What a rule has to say about a bestiary. `candidates` are positions in the list that it was given."""

    sentence: str
    candidates: list[int] = field(default_factory=list)


@dataclass(frozen=True)
class Figure:
    """A running total. `amount` names the event's field that says how many. Without it, an event counts once."""

    label: str
    amount: str = ""


@dataclass(eq=False, kw_only=True)
class OptionalRule(Rule, Generic[Options]):
    """Any module or package in `rules.optional` that has one of these as `rule` is found at start-up."""

    id: str = field()
    title: str
    games: tuple[str, ...]
    summary: str
    description: str
    """Markdown, for the rule's page. It may hold secrets marked by `rules.secrecy.veil`."""
    credit: str
    options: type[Options]
    subject: Subject = "other"
    """Its place in the catalogue."""
    is_published: bool = False
    """It follows one author's published text, and comes first in the catalogue."""
    suits: Literal["party", "everyone"] = "party"
    """Whom a GM would usually adopt it for. A rule about foes must apply to them."""
    secret_options: frozenset[str] = frozenset()
    """The names of the options that only the GM may read."""
    rulings: Sequence[str] = ()
    characters_only: bool = False
    suggests: tuple[str, ...] = ()
    """Ids of rules that go well with this one."""
    survey: Callable[[Sequence[tuple[Sheet, Override]]], Survey] | None = None
    odds: Callable[[Options], Sequence[OddsTable]] | None = None
    """Its roll tables under those options, for charts."""
    figures: Mapping[str, Figure] = field(default_factory=dict)
    """By type of event: what its own events add up to, on the page that shows what it does to the game."""

    def __post_init__(self) -> None:
        super().__init__()

    @property
    def is_own(self) -> bool:
        """A GM wrote it, and so its options can change from one day to the next."""
        return False

    @property
    def for_the_table(self) -> bool:
        """It sets a policy that cannot differ between creatures."""
        return any(kind == "sets" and isinstance(key, Policy) and key.for_the_table for kind, key in self.hooks)

    def applies(self, game: "Game", creature: Creature) -> bool:
        setting = game.rulebook.settings.get(self.id)
        if not setting or not setting.adopted or (self.characters_only and not creature.is_character):
            return False
        for override in (setting.characters.get(creature.id), creature.rules.get(self.id)):
            if override and override.enabled is not None:
                return override.enabled
        return setting.covers(creature)

    def holders(self, game: "Game") -> list[Creature]:
        return [creature for creature in game.creatures.values() if self.applies(game, creature)]

    def options_for(self, game: "Game", creature: Creature) -> Options:
        setting = game.rulebook.settings.get(self.id, RuleSetting())
        own = [
            override.options
            for override in (creature.rules.get(self.id), setting.characters.get(creature.id))
            if override
        ]
        try:
            return self.read_options(setting.options, *own)
        except Malformed:
            # A bestiary entry's options can clash with what the campaign chose later. The campaign's then stand.
            return self.read_options(setting.options, setting.characters.get(creature.id, Override()).options)

    def read_options(self, *layers: Mapping[str, Any]) -> Options:
        """Later layers override earlier ones."""
        return validate(self.options, {name: value for layer in layers for name, value in layer.items()})

    def read_setting(self, body: object) -> RuleSetting:
        """Checks a whole setting, with each character's options laid over the campaign's."""
        setting = validate(RuleSetting, body)
        setting.options = self._tidy(setting.options)
        for override in setting.characters.values():
            override.options = self._tidy(setting.options, override.options)
        return setting

    def _tidy(self, *layers: Mapping[str, Any]) -> dict[str, Any]:
        return self.read_options(*layers).model_dump(mode="json", include=set(layers[-1]))
