"""The numbers that a formula can name."""

from functools import partial

from rules.core.damage import health
from rules.game import Game
from rules.mechanics import weapons
from rules.mechanics.formulas import NUMBERS, NamedNumber
from rules.sheet import ABILITIES
from rules.state import Creature


def _modifier(ability: str, game: Game, creature: Creature) -> int:
    return creature.sheet.abilities.get(ability, 0)


def _round(game: Game, creature: Creature) -> int:
    return game.table.encounter.round if game.table.encounter else 0


NUMBERS.update(
    {ability: NamedNumber(f"{name} modifier", partial(_modifier, ability)) for ability, name in ABILITIES.items()},
    level=NamedNumber("level", lambda game, creature: int(creature.sheet.level)),
    hp=NamedNumber("hit points", health.hp),
    max_hp=NamedNumber("maximum hit points", health.max_hp),
    spell_attack=NamedNumber("spell attack bonus", lambda game, creature: creature.sheet.spell_attack),
    spell_dc=NamedNumber("spell DC", lambda game, creature: creature.sheet.spell_dc),
    spell_modifier=NamedNumber("spellcasting modifier", lambda game, creature: creature.sheet.spell_modifier),
    round=NamedNumber("round of the fight", _round),
    attack_modifier=NamedNumber("the attack’s ability modifier", of_weapon=weapons.modifier_of),
    weapon_dice=NamedNumber("the weapon’s number of dice", of_weapon=lambda _, weapon: weapons.dice_of(weapon)[0]),
    weapon_die=NamedNumber("the sides of the weapon’s die", of_weapon=lambda _, weapon: weapons.dice_of(weapon)[1]),
    slot=NamedNumber("the slot’s level"),
    slots_above=NamedNumber("the slot’s levels above the lowest"),
    damage=NamedNumber("the damage dealt"),
    healing=NamedNumber("the hit points regained"),
    spent=NamedNumber("the points spent"),
    natural=NamedNumber("the die"),
    total=NamedNumber("the roll’s total"),
)
