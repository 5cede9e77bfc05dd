"""The numbers that a formula can name."""

from functools import partial

from rules.core.damage import health
from rules.core.party.experience import experience_of, is_counted
from rules.game import Game
from rules.mechanics import weapons
from rules.mechanics.formulas import NUMBERS, NamedNumber
from rules.sheet import ABILITIES
from rules.state import Creature


def _modifier(ability: str, game: Game, creature: Creature) -> int:
    return creature.sheet.abilities.get(ability, 0)


def _round(game: Game, creature: Creature) -> int:
    return game.table.encounter.round if game.table.encounter else 0


def _included(key: str, game: Game, creature: Creature) -> int:
    return creature.sheet.included.get(key, 0)


def _side_beaten(game: Game, creature: Creature) -> int:
    """Foes count by their XP, if all have some, and anyone else by heads."""
    side = [each for each in game.combatants if each.side == creature.side and not each.is_hazard]
    if creature.side != "foe" or not game.table.encounter:
        return 100 * sum(each.state != "up" for each in side) // max(1, len(side))
    experience = experience_of(game.system.id, game.rulebook.edition)
    defeats, levels = game.table.encounter.defeats, [int(each.sheet.level) for each in game.party] or [1]
    standing = [each.sheet for each in side if all(each.id != defeat.creature for defeat in defeats)]
    if not (all(map(is_counted, defeats)) and all(map(is_counted, standing))):
        return 100 * len(defeats) // (len(defeats) + len(standing))
    beaten = experience.total(defeats, levels)
    return 100 * beaten // max(1, beaten + experience.total(standing, levels))


NUMBERS.update(
    {ability: NamedNumber(f"{name} modifier", partial(_modifier, ability)) for ability, name in ABILITIES.items()},
    level=NamedNumber("level", lambda game, creature: int(creature.sheet.level)),
    hp=NamedNumber("hit points", health.hp),
    max_hp=NamedNumber("maximum hit points", health.max_hp),
    bloodied=NamedNumber("being bloodied, as 1 or 0", lambda game, creature: int(health.is_bloodied(game, creature))),
    spell_attack=NamedNumber("spell attack bonus", lambda game, creature: creature.sheet.spell_attack),
    spell_dc=NamedNumber("spell DC", lambda game, creature: creature.sheet.spell_dc),
    spell_modifier=NamedNumber("spellcasting modifier", lambda game, creature: creature.sheet.spell_modifier),
    round=NamedNumber("round of the fight", _round),
    attack_modifier=NamedNumber(
        "the attack’s ability modifier", of_weapon=lambda user, weapon: weapons.modifier_of(user.sheet, weapon)
    ),
    weapon_dice=NamedNumber("the weapon’s number of dice", of_weapon=lambda _, weapon: weapons.dice_of(weapon)[0]),
    weapon_die=NamedNumber("the sides of the weapon’s die", of_weapon=lambda _, weapon: weapons.dice_of(weapon)[1]),
    temp_hp=NamedNumber("temporary hit points", lambda game, creature: creature.temp_hp),
    armor_class=NamedNumber("AC on the sheet", lambda game, creature: creature.sheet.defenses.get("ac", 10)),
    side_beaten=NamedNumber("side’s losses, in per cent", _side_beaten),
    enhancement=NamedNumber("the weapon’s magic bonus", of_weapon=lambda _, weapon: weapons.enhancement_of(weapon)),
    ac_enhancement=NamedNumber("magic bonus to AC", partial(_included, "ac")),
    saves_enhancement=NamedNumber("magic bonus to Fortitude, Reflex and Will", partial(_included, "saves")),
    perception_enhancement=NamedNumber("magic bonus to Perception", partial(_included, "perception")),
    excess=NamedNumber("the damage left over"),
    slot=NamedNumber("the slot’s level"),
    slots_above=NamedNumber("the slot’s levels above the lowest"),
    damage=NamedNumber("the damage dealt"),
    healing=NamedNumber("the hit points regained"),
    spent=NamedNumber("the points spent"),
    margin=NamedNumber("the amount that the attack beat the defense by"),
    natural=NamedNumber("the die"),
    total=NamedNumber("the roll’s total"),
)
