"""What the sender chose for one card, and what has come of it so far."""

from collections import deque
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from rules.core.degrees import Degree
from rules.sheet import DamageRoll, Power
from rules.state import Creature
from rules.system import AttackOutcome

if TYPE_CHECKING:
    from rules.game import Game
    from rules.mechanics.kinds.extras import Ticked
    from rules.mechanics.language import Outcome
    from rules.mechanics.play_card import PlayCard


@dataclass
class Play:
    command: "PlayCard"
    power: Power
    lead: "Outcome | None"
    """The card's first roll, which is the one that the command's corrections are for."""
    called_attacks: deque[AttackOutcome] = field(default_factory=deque)
    called_saves: deque[Degree] = field(default_factory=deque)
    extras: list["Ticked"] = field(default_factory=list)
    results: dict[str, dict[str, Any]] = field(default_factory=dict)

    def note(self, creature: Creature, result: dict[str, Any], *, first: bool = False) -> None:
        """Amounts add up. Of anything else, the first roll's stands, though it is noted after those that it led to."""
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
