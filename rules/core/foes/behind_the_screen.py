"""What the GM does without the players seeing: editing a foe, and letting foes' routine prompts roll themselves."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from rules.command import Command
from rules.core import prompts
from rules.core.creatures import CreatureCommand, copy_sheet
from rules.core.damage import health
from rules.errors import Refusal
from rules.fields import Bonus, HitPoints, Name, Whole
from rules.game import Game
from rules.offers import Input, Offer, Panel
from rules.rule import PANELS, Rule
from rules.sheet import Power, Sheet
from rules.state import Creature
from rules.triggers import CommandEnded

rule = Rule()


class EditCreature(CreatureCommand):
    """Changes a foe's numbers in mid-fight. Players get no log line, and the bestiary is untouched."""

    type: Literal["edit_creature"] = "edit_creature"
    sheet: Sheet | None = Field(None, description="A whole new sheet, which the other fields then change.")
    name: Name | None = None
    hp: HitPoints | None = None
    max_hp: HitPoints | None = None
    ac: Bonus | None = None
    fortitude: Bonus | None = None
    reflex: Bonus | None = None
    will: Bonus | None = None
    attacks_by: Annotated[int, Field(ge=-20, le=20), Whole] = Field(0, description="Added to attack bonuses and DCs.")


class RollForFoes(Command):
    """Whether foes' saves and other prompts that need no choice roll themselves."""

    type: Literal["roll_for_foes"] = "roll_for_foes"
    enabled: bool = True


def _shifted(power: Power, by: int) -> Power:
    power = power.model_copy(deep=True)
    if power.attack:
        power.attack.bonus = max(-1000, min(power.attack.bonus + by, 1000))
    if power.save:
        power.save.dc = max(0, min(power.save.dc + by, 1000))
    return power


@rule.handles(EditCreature)
def edit_creature(game: Game, command: EditCreature) -> None:
    creature = game.creature(command.creature)
    if creature.is_character:
        raise Refusal(f"{creature} is a character. Edit their sheet instead.")
    sheet, hp_before = command.sheet or creature.sheet, health.hp(game, creature)
    given = {key: value for key in game.system.defenses if (value := getattr(command, key, None)) is not None}
    changes = {
        "max_hp": command.max_hp or sheet.max_hp,
        "defenses": sheet.defenses | given,
        "powers": [_shifted(power, command.attacks_by) for power in sheet.powers],
    }
    creature.sheet = sheet.model_copy(update=changes)
    creature.sheet_key, creature.label = copy_sheet(game, creature.sheet), command.name or creature.label
    if creature.state != "up":
        health.set_hp(game, creature, hp_before)
    elif command.hp:
        health.set_hp(game, creature, command.hp)
    points = f"{health.hp(game, creature)} of {health.max_hp(game, creature)} hit points"
    game.tell("edited", f"{creature} is edited, and has {points}.", creature, gm_only=True)


@rule.supplies(PANELS)
def edit_offer(game: Game, creature: Creature) -> Iterator[Panel]:
    if game.sender.is_gm and not creature.is_character and not creature.is_hazard:
        numbers = {"hp": "Hit points", "max_hp": "Maximum hit points", **game.system.defenses}
        inputs = [
            Input("name", "Name", "text", required=False),
            *(Input(name, label, "number", required=False) for name, label in numbers.items()),
            Input("attacks_by", "Change attacks and DCs by", "number", minimum=-20, maximum=20, required=False),
        ]
        command = {"type": "edit_creature", "creature": creature.id}
        offer = Offer("Edit quietly", command, inputs, note="What you leave empty stays as it is.")
        yield Panel("behind-the-screen", "Behind the screen", [offer], folded=True)


@rule.handles(RollForFoes)
def roll_for_foes(game: Game, command: RollForFoes) -> None:
    game.table.rolls_for_foes = command.enabled
    text = "Foes’ routine prompts " + ("roll themselves." if command.enabled else "wait for the GM.")
    game.tell("setting", text, gm_only=True)


@rule.watches(CommandEnded)
def answer_routine_prompts(game: Game, trigger: CommandEnded) -> None:
    for prompt in list(game.table.prompts) if game.table.rolls_for_foes else ():
        creature, (owner, kind) = (
            game.creatures.get(prompt.creature),
            game.rulebook.prompts.get(prompt.kind, (None, None)),
        )
        if not (creature and owner and kind and kind.routine) or creature.is_open or not owner.applies(game, creature):
            continue
        if prompt in game.table.prompts and (not kind.stands or kind.stands(game, prompt)):
            with game.own_dice():
                prompts.resolve(game, prompt, {})


@rule.gm_offers
def rolling_offer(game: Game) -> Iterator[Offer]:
    rolling = game.table.rolls_for_foes
    label = "Ask me for foes’ saves" if rolling else "Let foes’ saves roll themselves"
    yield Offer(label, {"type": "roll_for_foes", "enabled": not rolling})
