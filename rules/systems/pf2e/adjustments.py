"""Elite and weak creatures."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal

from pydantic import ValidationError

from rules.core.creatures import CreatureCommand, copy_sheet
from rules.core.turns.acts import action_panel
from rules.dice import Formula
from rules.errors import Refusal, describe
from rules.fields import AnyCase
from rules.game import Game
from rules.offers import Offer, Panel
from rules.rule import PANELS, Rule
from rules.sheet import Power, Sheet
from rules.state import Creature
from rules.systems.pf2e.checks import initiative_bonus
from rules.systems.pf2e.vocabulary import SAVES

Adjustment = Literal["elite", "weak"]

rule = Rule()


def adjusted(sheet: Sheet, adjustment: Adjustment) -> Sheet:
    """The elite or weak version. `Sheet.adjustment` records that its numbers already include this."""
    if sheet.adjustment:
        raise Refusal(f"{sheet.name} is already {sheet.adjustment}.")
    step, level = (2 if adjustment == "elite" else -2), sheet.level
    if adjustment == "elite":
        new_level, hp = (
            level + (2 if level <= 0 else 1),
            10 if level <= 1 else 15 if level <= 4 else 20 + (10 if level >= 20 else 0),
        )
    else:
        new_level, hp = (
            level - (2 if level == 1 else 1),
            -(10 if level <= 2 else 15 if level <= 5 else 20 + (10 if level > 20 else 0)),
        )
    changes = {
        "adjustment": adjustment,
        "level": max(-1, new_level),
        "max_hp": max(1, sheet.max_hp + hp),
        "hp_dice": None,
        "xp": None,
        "initiative": initiative_bonus(sheet) + step,
        "defenses": _shifted({"ac": 10} | sheet.defenses, step),
        "saves": _shifted(dict.fromkeys(SAVES, 0) | sheet.saves, step),
        "skills": _shifted(sheet.skills, step),
        "powers": [_adjusted_power(power, step) for power in sheet.powers],
    }
    if sheet.spell_dc:
        changes |= {"spell_dc": max(0, sheet.spell_dc + step), "spell_attack": sheet.spell_attack + step}
    try:
        return Sheet.model_validate(sheet.model_dump() | changes)
    except ValidationError as error:
        raise Refusal(f"{sheet.name} cannot be made {adjustment}. {describe(error)}") from None


def _shifted(numbers: Mapping[str, int], step: int) -> dict[str, int]:
    return {name: number + step for name, number in numbers.items()}


def _adjusted_power(power: Power, step: int) -> dict[str, Any]:
    changed = power.model_dump()
    # A spell's 0 stands for its caster's number, which is adjusted on the sheet.
    if power.attack and (power.attack.bonus or "spell" not in power.keywords):
        changed["attack"]["bonus"] += step
    if power.save and power.save.dc:
        changed["save"]["dc"] = max(0, power.save.dc + step)
    if power.caster:
        changed["caster"] |= {"attack": power.caster.attack + step, "dc": max(0, power.caster.dc + step)}
    if first := next((part for part in changed["damage"] if not part["persistent"]), None):
        more, place = step * (2 if power.limited or power.slot else 1), changed["damage"].index(first)
        first["dice"] = _plus(first["dice"], more)
        for parts in changed["scaling"].values():
            parts[place : place + 1] = [_plus(dice, more) for dice in parts[place : place + 1]]
    return changed


def _plus(dice: str, more: int) -> str:
    formula = Formula.parse(dice)
    return str(Formula(formula.groups, formula.flat + more))


class AdjustCreature(CreatureCommand):
    """Makes a creature in play elite or weak. It keeps the damage that it has taken."""

    type: Literal["adjust_creature"] = "adjust_creature"
    adjustment: Annotated[Adjustment, AnyCase]


@rule.handles(AdjustCreature)
def adjust_creature(game: Game, command: AdjustCreature) -> None:
    creature = game.creature(command.creature)
    if creature.is_character:
        raise Refusal("A character cannot be made elite or weak.")
    creature.sheet = adjusted(creature.sheet, command.adjustment)
    creature.sheet_key = copy_sheet(game, creature.sheet)
    game.tell("creature_adjusted", f"{creature} is now {command.adjustment}.", creature, gm_only=True)


@rule.supplies(PANELS)
def offers(game: Game, creature: Creature) -> Iterator[Panel]:
    if game.sender.is_gm and not creature.is_character and not creature.sheet.adjustment:
        command = {"type": "adjust_creature", "creature": creature.id}
        yield action_panel(
            Offer("Make elite", command | {"adjustment": "elite"}, note="+2 to its numbers, and more hit points."),
            Offer("Make weak", command | {"adjustment": "weak"}, note="-2 to its numbers, and fewer hit points."),
        )
