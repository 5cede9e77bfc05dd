"""Skill checks and flat checks."""

from collections.abc import Mapping
from dataclasses import replace

from rules.core import rolls
from rules.core.degrees import DEGREES, Degree, four_degrees, words
from rules.core.rolls import Roll, odds, roll_d20
from rules.game import Game
from rules.numbers import Number, Quantity, Term
from rules.offers import Chance, Forecast
from rules.sheet import Sheet
from rules.state import Creature
from rules.systems.pf2e.vocabulary import SKILL_ABILITIES


def initiative_bonus(sheet: Sheet) -> int:
    return sheet.initiative or sheet.skills.get("perception", 0)


def skill_bonus(creature: Creature, skill: str) -> int:
    """An untrained skill has only its ability. A sheet's initiative is its Perception."""
    sheet = creature.sheet
    untrained = sheet.initiative if skill == "perception" else sheet.abilities.get(SKILL_ABILITIES.get(skill, skill), 0)
    return sheet.skills.get(skill, untrained)


def is_trained(creature: Creature, skill: str) -> bool:
    """A character's sheet may list untrained skills too, and only a trained one has the level in it."""
    sheet = creature.sheet
    if skill not in sheet.skills:
        return skill == "perception"
    ability = sheet.abilities.get(SKILL_ABILITIES.get(skill, "wis" if skill == "perception" else "int"), 0)
    return not creature.is_character or skill == "perception" or sheet.skills[skill] - ability >= max(1, sheet.level)


def skill_check(game: Game, creature: Creature, skill: str, *tags: str) -> Roll:
    quantity = Quantity("check", creature, skill, tags=frozenset({*tags, *game.command.situation}))
    return roll_d20(game, quantity, Term(skill.capitalize(), skill_bonus(creature, skill), "base"))


def judged(game: Game, creature: Creature, name: str, roll: Roll, dc: int, target: Creature | None = None) -> Degree:
    """Tells the roll and its degree. A DC that is `target`'s stays as secret as its other numbers."""
    degree = rolls.judged(game, roll, four_degrees(roll.natural, roll.total, dc), DEGREES)
    sums = roll.aside(f" ({roll.total}{(target or creature).aside(f' against DC {dc}')})")
    text = f"{creature}, {name}{f' on {target}' if target else ''}: {words(degree)}{sums}."
    numbers = [roll.explained(name)]
    game.tell("checked", text, creature, numbers=numbers, gm_only=roll.secret, total=roll.guarded, degree=degree)
    return degree


def flat_check(game: Game, creature: Creature) -> Roll:
    """It takes no modifiers, so a total that is called out is the die itself."""
    game.roll_terms = []
    roll = roll_d20(game, Quantity("flat_check", creature))
    return replace(roll, natural=roll.natural or roll.total)


def flat_odds(dc: int, labels: Mapping[Degree, str] | None = None) -> list[Forecast]:
    """The chance of each degree that has a label. By default, of success of either kind."""
    named = labels or {"critical_success": "Success", "success": "Success"}
    chances = odds(Number(0, []), lambda natural, total: named.get(four_degrees(natural, total, dc)))
    return [Forecast([Chance(label, chances[label]) for label in dict.fromkeys(named.values())])]
