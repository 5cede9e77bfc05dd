"""The numbers and blocks that only this game has."""

from functools import partial

from rules.game import Game
from rules.mechanics.formulas import NUMBERS, HowMuch, NamedNumber
from rules.mechanics.language import OutcomeBlock
from rules.mechanics.occasion import Occasion
from rules.state import Creature
from rules.systems.dnd5e import resting
from rules.systems.dnd5e.caster_level import caster_level
from rules.systems.dnd5e.vocabulary import proficiency

CLASSES = "artificer barbarian bard cleric druid fighter monk paladin ranger rogue sorcerer warlock wizard"


def _level_in(class_name: str, game: Game, creature: Creature) -> int:
    return creature.sheet.level_in(class_name)


NUMBERS.update(
    {f"{name}_level": NamedNumber(f"{name} level", partial(_level_in, name)) for name in CLASSES.split()},
    proficiency=NamedNumber("proficiency bonus", lambda game, creature: proficiency(creature)),
)
NUMBERS["caster_level"] = NamedNumber("caster level", lambda game, creature: caster_level(creature.sheet))
NUMBERS["hit_dice"] = NamedNumber("hit dice left", lambda game, creature: len(resting.dice_left(game, creature)))


class SpendHitDice(OutcomeBlock):
    """The largest first, for as many as are left. Unlike a rest's, they can be spent in a fight."""

    kind = "hit_dice"
    sentence = "{whom} spends {count} hit dice[, {heals}]"
    choices = {"heals": {True: "and heals by them", False: "and regains nothing"}}

    count: HowMuch = 1
    heals: bool = True

    def apply(self, game: Game, occasion: Occasion, recipient: Creature) -> None:
        for sides in resting.dice_left(game, recipient)[: max(0, occasion.number(game, self.count, recipient))]:
            resting.HIT_DICE[sides].change(game, recipient, -1, occasion.reason)
            if self.heals:
                resting.heal_by_die(game, recipient, sides)
            else:
                game.tell("hit_die", f"{recipient} spends a hit die.", recipient)
