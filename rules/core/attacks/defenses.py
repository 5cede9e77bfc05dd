"""What an attack must reach."""

from rules.game import Game
from rules.numbers import Number, Quantity, Term
from rules.state import Creature


def defense(
    game: Game, creature: Creature, key: str, attacker: Creature | None = None, tags: frozenset[str] = frozenset()
) -> Number:
    base = Term("Sheet", creature.sheet.defenses.get(key, 10), "base")
    return game.number(Quantity("defense", creature, key, attacker, tags), base)


def defense_label(game: Game, key: str) -> str:
    """An attack can also be aimed at a saving throw's DC."""
    return game.system.defenses.get(key) or game.system.saves[key]
