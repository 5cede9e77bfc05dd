"""A monster at another level, by the Dungeon Master's Guide's formulas."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError

from rules.core.creatures import CreatureCommand, copy_sheet
from rules.core.turns.acts import action_panel
from rules.dice import Formula
from rules.errors import Refusal, describe
from rules.fields import Whole
from rules.game import Game
from rules.offers import Offer, Panel
from rules.rule import PANELS, Rule
from rules.sheet import Power, Sheet
from rules.state import Creature

HIGHEST_LEVEL = 40

# The second names are Orcus's. Every other role gains 8.
_HIT_POINTS_A_LEVEL = {"brute|wrecker": 10, "artillery|archer|lurker|skulker": 6}
_TIMES_BY_RANK = {"minion": 0, "standard": 1, "elite": 2, "solo": 4}
_PROSE = ("hit", "miss", "effect", "text")
_ATTACK = re.compile(r"(?i)[+-]\d{1,2}(?= vs\.? (?:AC|Fort|Ref|Will))")
_DICE = r"\d{1,3}d\d{1,3}(?: ?[+-] ?\d{1,4}(?![\dd]))?"
_DAMAGE = re.compile(
    rf"(?i)^{_DICE}|^\d{{1,3}}(?=(?: [a-z]+){{0,3}} damage)|(?<!extra )(?<!additional )(?<!plus )(?<!ongoing )\b{_DICE}"
    r"(?=(?: (?!extra|additional)[a-z]+){0,3} damage| on a crit)"
)

rule = Rule()


def at_level(sheet: Sheet, level: int) -> Sheet:
    """Each level gives +1 to attacks and defenses, and hit points. Every second gives +1 to damage and checks."""
    if level == sheet.level and not sheet.unrated:
        return sheet
    levels, halves = level - int(sheet.level), level // 2 - int(sheet.level) // 2
    by_role = next((hp for roles, hp in _HIT_POINTS_A_LEVEL.items() if re.search(roles, sheet.role.lower())), 8)
    changes = {
        "level": level,
        "unrated": False,
        "max_hp": max(1, sheet.max_hp + levels * by_role * _TIMES_BY_RANK[sheet.rank]),
        "hp_dice": None,
        "xp": None,
        "initiative": sheet.initiative + halves,
        "defenses": _shifted(dict.fromkeys(("ac", "fortitude", "reflex", "will"), 10) | sheet.defenses, levels),
        "skills": _shifted(sheet.skills, halves),
        "powers": [_power(power, levels, halves) for power in sheet.powers],
    }
    try:
        return Sheet.model_validate(sheet.model_dump() | changes)
    except ValidationError as error:
        raise Refusal(f"{sheet.name} cannot be made level {level}. {describe(error)}") from None


def _shifted(numbers: Mapping[str, int], step: int) -> dict[str, int]:
    return {name: number + step for name, number in numbers.items()}


def _more_damage(dice: str, step: int) -> str:
    formula = Formula.parse(dice)
    flat = formula.flat + step
    return str(Formula(formula.groups, flat if formula.groups else max(1, flat))) if step else dice


def _power(power: Power, levels: int, halves: int) -> dict[str, Any]:
    """Its text changes with its numbers, since cards are read from it."""
    changed = power.model_dump()
    if power.attack:
        changed["attack"]["bonus"] += levels
    if first := next((part for part in changed["damage"] if not part["persistent"]), None):
        first["dice"] = _more_damage(first["dice"], halves)
    for part in _PROSE:
        changed[part] = _ATTACK.sub(lambda bonus: f"{int(bonus[0]) + levels:+}", changed[part])
        if power.attack or _ATTACK.search(changed[part]):
            changed[part] = _DAMAGE.sub(lambda dice: _in_text(dice[0], halves), changed[part])
    return changed


def _in_text(dice: str, step: int) -> str:
    try:
        return _more_damage(dice, step)
    except ValueError:
        return dice


class ChangeLevel(CreatureCommand):
    """Raises or lowers the level of a monster in play. It keeps the damage that it has taken."""

    type: Literal["change_monster_level"] = "change_monster_level"
    level: Annotated[int, Field(ge=1, le=HIGHEST_LEVEL), Whole]


@rule.handles(ChangeLevel)
def change_level(game: Game, command: ChangeLevel) -> None:
    creature = game.creature(command.creature)
    if creature.is_character:
        raise Refusal("A character changes level on its sheet.")
    sheet = at_level(creature.sheet, command.level)
    if sheet.max_hp <= creature.damage < creature.sheet.max_hp:
        raise Refusal(f"At level {command.level}, the damage that {creature} has taken would drop it.")
    creature.sheet, creature.sheet_key = sheet, copy_sheet(game, sheet)
    game.tell("creature_adjusted", f"{creature} is now level {command.level}.", creature, gm_only=True)


@rule.supplies(PANELS)
def offers(game: Game, creature: Creature) -> Iterator[Panel]:
    if game.sender.is_gm and not creature.is_character and creature.sheet.role:
        command, level = {"type": "change_monster_level", "creature": creature.id}, int(creature.sheet.level)
        note = "Its attacks, defenses, hit points and damage follow."
        steps = {"Raise a level": level + 1, "Lower a level": level - 1}
        yield action_panel(
            *(
                Offer(label, command | {"level": to}, note=note)
                for label, to in steps.items()
                if 1 <= to <= HIGHEST_LEVEL
            )
        )
