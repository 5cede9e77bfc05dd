"""The numbers and blocks that only this game has."""

from functools import partial

from rules.game import Game
from rules.mechanics.formulas import NUMBERS, NamedNumber
from rules.state import Creature
from rules.systems.dnd5e.vocabulary import proficiency

CLASSES = "artificer barbarian bard cleric druid fighter monk paladin ranger rogue sorcerer warlock wizard"


def _level_in(class_name: str, game: Game, creature: Creature) -> int:
    return creature.sheet.level_in(class_name)


NUMBERS.update(
    {f"{name}_level": NamedNumber(f"{name} level", partial(_level_in, name)) for name in CLASSES.split()},
    proficiency=NamedNumber("proficiency bonus", lambda game, creature: proficiency(creature)),
)
