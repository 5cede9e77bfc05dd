"""What a game must tell the core: its vocabulary, and the steps where the three games differ."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from rules.dice import Formula
from rules.effect import SimpleEffect, Until
from rules.numbers import Term
from rules.rule import Rule
from rules.sheet import Caster, Power, Shape, Sheet
from rules.sheet_style import SheetStyle
from rules.state import Creature

if TYPE_CHECKING:
    from rules.game import Game
    from rules.mechanics.reader.vocabulary import Vocabulary

AttackOutcome = Literal["miss", "hit", "critical"]


@dataclass(frozen=True)
class ActionKind:
    id: str
    label: str
    budget: int = 1
    usable: Literal["own_turn", "others_turns", "any_turn"] = "own_turn"
    every_turn: bool = False
    """It comes back with everyone's turn, not only with the creature's own."""
    paid_by: tuple[str, ...] = ()
    """The kinds that can be traded down for it, cheapest first."""
    is_distance: bool = False


@dataclass(frozen=True)
class Condition:
    id: str
    text: str
    implies: tuple[str, ...] = ()
    valued: bool = False
    helpful: bool = False
    usually: Until | None = None
    """The duration that a screen preselects."""
    fleeting: bool = False
    """With no duration it still ends at a rest."""
    aliases: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return self.id.replace("-", " ").capitalize() if self.id.count("-") > 1 else self.id.capitalize()


@dataclass(frozen=True)
class Blow:
    """Damage that has got past resistances and temporary hit points."""

    amount: int
    hp_before: int
    critical: bool = False
    knock_out: bool = False
    source: Creature | None = None
    tags: frozenset[str] = frozenset()
    """Its damage types, and the keywords of what dealt it."""


class System(ABC):
    id: str
    title: str
    editions: Mapping[str, str] = {}
    rules: Sequence[Rule]
    sheets: SheetStyle
    prose: "Vocabulary"

    defenses: Mapping[str, str]
    saves: Mapping[str, str] = {}
    skills: Sequence[str]
    damage_types: Sequence[str]
    other_type_names: Mapping[str, str] = {}
    """Letters and older names, each with the damage type that it stands for."""
    least_halved_damage: int = 0
    resistance_halves: bool = False
    """A resistance of 1 halves the damage, so it is written with no number."""
    conditions: Mapping[str, Condition]
    situations: Mapping[str, str]
    """The circumstances that an attack roll offers with one tap."""
    house_situations: Sequence[str] = ()
    """Accepted in a command, though only a house rule offers them or gives them meaning."""
    rests: Mapping[str, str]
    rest_minutes: Mapping[str, int]
    minutes_between_long_rests: int = 16 * 60
    """From the end of one to the start of the next."""
    speeds_in_squares: bool = False
    foe_level_word: str = "Level"
    spell_level_word: str = "level"
    powers_title: str = "Attacks and abilities"
    usages: Mapping[str, str] = {"at-will": "", "recharge": "Recharge", "encounter": "Per rest", "daily": "Per day"}
    groups_by_usage: bool = False
    """How a long list of powers is sorted. Otherwise it is attacks, abilities, and spells by level."""
    coins: Mapping[str, int] = {"cp": 1, "sp": 10, "gp": 100, "pp": 1000}
    """What each is worth in coppers."""

    actions: Mapping[str, ActionKind]
    main_action: str
    reaction: str
    ready_cost: int = 1
    ready_moves_initiative: bool = False
    has_delay: bool = True
    random_ties: bool = False
    has_negative_hp: bool = False
    death_save_name: str = "Death save"
    """What the log calls the number that a dying creature rolls."""
    forgets_death_failures: str = ""
    """One of the choices in `rules.core.policies.dying`, for a game that counts them."""
    attack_kinds: Sequence[str] = ("melee", "ranged")
    critical_damage: str
    """One of the choices in `rules.core.policies.criticals`."""
    ongoing_word: str = "Ongoing"
    ongoing_until: Until | None = None
    """How long ongoing damage from an attack lasts."""

    @abstractmethod
    def stacking_group(self, term: Term) -> Hashable: ...

    @abstractmethod
    def tiebreak(self, creature: Creature) -> int:
        """At equal initiative, the higher goes first."""

    @abstractmethod
    def start_turn(self, game: "Game", creature: Creature) -> None: ...

    @abstractmethod
    def end_turn(self, game: "Game", creature: Creature) -> None: ...

    def delay_turn(self, game: "Game", creature: Creature) -> None:
        """The end-of-turn steps that happen at once when a creature delays."""
        return

    @abstractmethod
    def attack_outcome(self, natural: int | None, total: int, defense: int) -> AttackOutcome: ...

    def attacks_made(self, tags: frozenset[str], targets: int) -> int:
        """How many attacks must be paid for, to aim this one at that many targets."""
        return 1

    def critical_weapon(self, dice: Formula, extra: Formula, tags: frozenset[str]) -> tuple[Formula, Formula]:
        """The main dice of a critical hit, and those that it adds afterwards."""
        return dice, extra

    def critical_ongoing(self, dice: Formula) -> Formula:
        """The ongoing damage that a critical hit, or a critically failed save, leaves."""
        return dice

    @abstractmethod
    def suffer(self, game: "Game", creature: Creature, blow: Blow) -> None:
        """Takes the hit points off, and decides whether the creature drops or dies."""

    def shrugs_off(self, creature: Creature, spec: SimpleEffect) -> str | None:
        """Why an effect cannot take hold, other than an immunity to its condition."""
        return None

    def initiative_bonus(self, sheet: Sheet) -> int:
        return sheet.initiative

    def state_conditions(self, game: "Game", creature: Creature) -> dict[str, int]:
        """The conditions that come with being down."""
        return {"unconscious": 1} if creature.state in ("dying", "stable") else {}

    def adjust_outcome(
        self, game: "Game", target: Creature, outcome: AttackOutcome, tags: frozenset[str]
    ) -> AttackOutcome:
        return outcome

    def bonus_to_throw(self, creature: Creature, power: Power) -> int | None:
        """How a melee weapon's attack bonus changes when it is thrown. None if this game has no such attack."""
        return None

    def check_bonus(self, creature: Creature, skill: str) -> int:
        """What the sheet adds to a check of a skill or an ability."""
        return creature.sheet.skills.get(skill, creature.sheet.abilities.get(skill, 0))

    def check_degree(self, natural: int | None, total: int, dc: int) -> str:
        return "success" if total >= dc else "failure"

    @property
    def provoked_action(self) -> str:
        """What an opportunity attack costs."""
        return self.reaction

    def is_trained(self, creature: Creature, skill: str) -> bool:
        return skill in creature.sheet.skills

    @abstractmethod
    def stabilise(self, game: "Game", creature: Creature) -> None:
        """Of one who is dying."""

    def gains_from_rest(self, game: "Game", creature: Creature, long: bool) -> bool:
        """Asked once as a rest begins, of each who takes it."""
        return True

    def gained_with_a_level(self, sheet: Sheet, level: int) -> dict[str, Any]:
        """The sheet's fields that change by themselves, with their new values."""
        return {}

    def scroll_caster(self, reader: Sheet, level: int) -> Caster | None:
        """The numbers of a spell that is cast from a scroll, unless they are its reader's own."""
        return None

    def in_shape(self, sheet: Sheet, shape: Shape, edition: str) -> Sheet:
        """A character's sheet while they have another creature's shape."""
        return sheet

    def rest_name(self, long: bool) -> str:
        return self.rests["long" if long else "short"]

    def condition(self, name: str) -> Condition | None:
        name = name.replace("_", "-").replace(" ", "-")
        return self.conditions.get(name) or next((c for c in self.conditions.values() if name in c.aliases), None)
