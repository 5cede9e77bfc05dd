"""Names for actions that serve in every game."""

from rules.game import Game
from rules.state import Creature

ACTIONS = {
    "main": "a main action",
    "move": "a move action",
    "minor": "a minor or bonus action",
    "reaction": "a reaction",
}
OWN_NAMES = {"move": ("move", "movement"), "minor": ("minor", "bonus")}
"""What one game or another calls each."""


def action_kind(game: Game, name: str) -> str:
    """A game's own name stands as it is. Where a game lacks a kind, its main action stands in."""
    system = game.system
    if name == "reaction":
        return system.reaction
    if name not in ACTIONS:
        return name
    return next((kind for kind in OWN_NAMES.get(name, ()) if kind in system.actions), system.main_action)


def action_size(game: Game, creature: Creature, kind: str) -> int:
    """Where movement is counted in feet, one move is the creature's speed."""
    action = game.system.actions.get(kind)
    return max(1, creature.sheet.speeds.get("walk", 0)) if action and action.is_distance else 1
