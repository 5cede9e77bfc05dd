"""What the sender chose for one card, and what has come of it so far."""

from collections import deque
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from rules.core.degrees import Degree
from rules.sheet import DamageRoll, Power
from rules.state import Creature
from rules.system import AttackOutcome
from rules.triggers import ForOne

if TYPE_CHECKING:
    from rules.game import Game
    from rules.mechanics.kinds.cards import Playable
    from rules.mechanics.kinds.extras import Ticked
    from rules.mechanics.language import OutcomeBlock
    from rules.mechanics.play_card import PlayCard


@dataclass
class Play:
    command: "PlayCard"
    power: Power
    lead: "OutcomeBlock | None"
    """The card's first roll, which is the one that the command's corrections are for."""
    called_attacks: deque[AttackOutcome] = field(default_factory=deque)
    called_saves: deque[Degree] = field(default_factory=deque)
    d20s: deque[tuple[int | None, int | None]] = field(default_factory=deque)
    """Each attack's face and total, as far as they were called out."""
    amount: int | None = None
    """As called out, until the first dice that need no d20 have taken it."""
    extras: list["Ticked"] = field(default_factory=list)
    results: dict[str, dict[str, Any]] = field(default_factory=dict)
    struck: set[str] = field(default_factory=set)
    """Those that any of its attacks hit."""

    def note(self, creature: Creature, result: dict[str, Any], *, first: bool = False) -> None:
        """Amounts add up. Of anything else, the first roll's stands, though it is noted after those that it led to."""
        if result.get("outcome") in ("hit", "critical"):
            self.struck.add(creature.id)
        known = self.results.setdefault(creature.id, {})
        for name, value in result.items():
            if name in ("dealt", "healed"):
                known[name] = known.get(name, 0) + value
            elif first or name not in known:
                known[name] = value

    def extra_damage(self, game: "Game", target: Creature, outcome: AttackOutcome) -> list[tuple[str, DamageRoll]]:
        return [part for extra in self.extras for part in extra.attacked(game, target, outcome)]

    def finish_extras(self, game: "Game") -> None:
        for extra in self.extras:
            extra.finish(game)


@dataclass(frozen=True)
class CardPlayed(ForOne):
    """After all that it does."""

    playable: "Playable"
    play: Play
    passed_over: list[tuple["Ticked", Creature]]
    """The extras that were not ticked, each with a target that it suited."""
