"""Which conditions a creature has: from its effects, from being down, and from what those imply."""

from rules.effect import Effect
from rules.game import Game
from rules.state import Creature


def conditions(game: Game, creature: Creature) -> dict[str, int]:
    if not creature.effects and creature.state == "up":
        return {}
    found = game.system.state_conditions(game, creature)
    for effect in game.effects(creature):
        for name, value in sorted(effect.conditions.items()):
            found[name] = max(value, found.get(name, 0))
    waiting = list(found)
    while waiting:
        for implied in game.system.conditions[waiting.pop()].implies:
            if implied not in found:
                found[implied] = 1
                waiting.append(implied)
    return found


def has(game: Game, creature: Creature, *names: str) -> str | None:
    """The first of these conditions that it has."""
    held = conditions(game, creature)
    return next((name for name in names if name in held), None)


def is_conscious(game: Game, creature: Creature) -> bool:
    return creature.state == "up" and "unconscious" not in conditions(game, creature)


def effects_with(game: Game, creature: Creature, condition: str) -> list[Effect]:
    return [effect for effect in game.effects(creature) if condition in effect.conditions]


def tagged(game: Game, creature: Creature, tag: str) -> list[Effect]:
    return [effect for effect in game.effects(creature) if tag in effect.tags]


def escape_tag(dc: int) -> str:
    return f"escape:{dc}"


def escape_dc(effect: Effect) -> int | None:
    """The one that the card behind a hold prints."""
    printed = (tag.removeprefix("escape:") for tag in effect.tags if tag.startswith("escape:"))
    return next((int(each) for each in printed if each.isdecimal()), None)
