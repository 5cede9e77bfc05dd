"""“Goblin 2”. A gap in the numbers would give an ambush away, so the unseen are counted apart until they appear."""

import re

from rules.game import Game
from rules.state import Creature


def label_arrival(game: Game, creature: Creature, *, one_of_several: bool) -> None:
    """Call it before the creature is at the table."""
    name = creature.sheet.name
    namesakes = [each for each in game.creatures.values() if each.sheet.name == name]
    if len(namesakes) == 1 and namesakes[0].hidden and not namesakes[0].label:
        namesakes[0].label = _next_label(game, _unseen(name))
    if creature.hidden:
        creature.label = _next_label(game, _unseen(name)) if namesakes or one_of_several else None
    else:
        creature.label = _next_label(game, name) if one_of_several or _numbers(game, name) else None


def bring_into_view(game: Game, creature: Creature) -> None:
    name = creature.sheet.name
    if _number_in(creature.name, _unseen(name)):
        creature.label = _next_label(game, name) if _numbers(game, name) else None
    creature.hidden = False


def once_in_view(label: str) -> str:
    """A hidden creature's label, without what marks it as counted apart."""
    return label.removeprefix(_unseen("")) if label[-1:].isdecimal() else label


def _unseen(name: str) -> str:
    return f"Unseen {name}"


def _next_label(game: Game, name: str) -> str:
    return f"{name} {max(_numbers(game, name), default=0) + 1}"


def _numbers(game: Game, name: str) -> list[int]:
    return [number for each in game.creatures.values() if (number := _number_in(each.name, name))]


def _number_in(label: str, name: str) -> int | None:
    match = re.fullmatch(rf"{re.escape(name)}(?: ([0-9]{{1,6}}))?", label)
    return int(match[1] or 1) if match else None
