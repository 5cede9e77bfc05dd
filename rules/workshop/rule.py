"""An optional rule that came from a document, and what its parts need to know of it while they run."""

from dataclasses import dataclass, field

from rules.core.damage import health
from rules.core.rolls import dice_term
from rules.dice import Formula
from rules.fields import Model
from rules.game import Game
from rules.optional_rule import OptionalRule
from rules.state import Creature
from rules.workshop.counters import Tracked
from rules.workshop.document import RuleDocument
from rules.workshop.values import reference

OWN = "x-"
"""A GM's own rule's id starts with this, and so do the names of its counters and commands."""

STATS = {"attack_or_save": ("attack", "saves"), "d20": ("attack", "saves", "checks")}

_ACTIONS = {"move": ("move", "movement"), "minor": ("minor", "bonus")}


@dataclass(eq=False, kw_only=True)
class WorkshopRule(OptionalRule[Model]):
    document: RuleDocument
    counters: dict[str, Tracked] = field(default_factory=dict)

    @property
    def is_own(self) -> bool:
        return self.id.startswith(OWN)

    def public_name(self, key: str) -> str:
        return f"{self.id}:{key}" if self.is_own else key

    def figure(self, game: Game, value: int | str, creature: Creature, spent: int = 0) -> int:
        if not (named := reference(value)):
            return int(value)
        sign, key = named
        match key:
            case "level" | "half_level":
                return sign * (int(creature.sheet.level) // (1 if key == "level" else 2))
            case "quarter_hp":
                return sign * (health.max_hp(game, creature) // 4)
            case "round":
                return sign * (game.table.encounter.round if game.table.encounter else 0)
            case "spent":
                return sign * spent
        if key in self.counters:
            return sign * self.counters[key].of(game, creature)
        return sign * int(getattr(self.options_for(game, creature), key))


@dataclass(frozen=True)
class Occasion:
    """Why outcomes are being applied, and to whom their words refer."""

    rule: WorkshopRule
    reason: str
    them: tuple[Creature, ...]
    target: Creature | None = None
    spent: int = 0

    def amount(self, game: Game, value: int | str, recipient: Creature) -> int:
        """Counters and options are the recipient's own if it has the rule, and otherwise those of who set it off."""
        if isinstance(value, str) and not reference(value):
            rolled = dice_term(game, Formula.parse(value))
            game.tell("rolled", f"Rolled {rolled.label}: {rolled.amount}.", recipient, total=rolled.amount)
            return int(rolled.amount)
        named = reference(value)
        borrowed = named and named[1] not in ("level", "half_level", "quarter_hp") and self.them
        owner = self.them[0] if borrowed and not self.rule.applies(game, recipient) else recipient
        return self.rule.figure(game, value, owner, self.spent)


def action_kind(game: Game, name: str) -> str:
    """A document names actions in a way that serves every game. Where a game lacks one, its main action stands in."""
    system = game.system
    if name == "reaction":
        return system.reaction
    return next((kind for kind in _ACTIONS.get(name, ()) if kind in system.actions), system.main_action)


def action_size(game: Game, creature: Creature, kind: str) -> int:
    """Where movement is counted in feet, one move is the creature's speed."""
    return max(1, creature.sheet.speeds.get("walk", 0)) if game.system.actions[kind].is_distance else 1
