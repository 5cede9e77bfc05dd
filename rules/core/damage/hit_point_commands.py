"""Damage, healing and temporary hit points, as someone calls them out."""

from typing import Any, Literal, Self

from pydantic import Field, model_validator

from rules.command import Result, TargetedCommand
from rules.core.damage import health
from rules.core.damage.dealing import Harm, deal, give_temp_hp, share_of
from rules.core.rolls import dice_term
from rules.dice import Formula
from rules.fields import Amount, DiceText, Id, Words
from rules.game import Game
from rules.numbers import HALF
from rules.rule import Rule

rule = Rule()


class AmountCommand(TargetedCommand):
    amount: Amount | None = None
    roll: DiceText | None = Field(None, description="Dice, in place of `amount`. They are rolled once for all targets.")

    @model_validator(mode="after")
    def _has_an_amount(self) -> Self:
        if (self.amount is None) == (self.roll is None):
            raise ValueError("Give an amount, as a whole number or as dice to roll")
        return self

    def rolled(self, game: Game) -> int:
        if self.roll is None:
            return self.amount or 0
        formula = Formula.parse(self.roll)
        if not formula.groups:
            return max(0, formula.flat)
        term = dice_term(game, formula)
        hidden = all(target.hidden for target in self.affected(game))
        game.tell("rolled", f"Rolled {term.label}: {term.amount}.", gm_only=hidden, total=term.amount)
        return max(0, int(term.amount))


class Damage(AmountCommand):
    """Deals damage. The result's `dealt` is after resistance and before temporary hit points."""

    type: Literal["damage"] = "damage"
    damage_types: Words = []
    critical: bool = Field(False, description="It matters only for dying.")
    knock_out: bool = Field(False, description="A target that drops is left unconscious and stable.")
    shares: dict[Id, Literal["full", "half", "none"]] = Field({}, description="By target. Default: full.")


class Heal(AmountCommand):
    """Restores hit points, counting from 0."""

    type: Literal["heal"] = "heal"


class TempHp(AmountCommand):
    """Gives temporary hit points. The higher of old and new stays."""

    type: Literal["temp_hp"] = "temp_hp"
    replace: bool = Field(False, description="Take the new amount even if it is lower.")


@rule.handles(Damage)
def damage(game: Game, command: Damage) -> Result:
    amount, results = command.rolled(game), {}
    for target in command.affected(game):
        share = {"full": amount, "half": share_of(game, amount, HALF), "none": 0}[command.shares.get(target.id, "full")]
        harm = Harm(share, frozenset(command.damage_types))
        dealt = deal(game, target, [harm], critical=command.critical, knock_out=command.knock_out)
        results[target.id] = {"dealt": dealt}
    return command.gather(results)


@rule.handles(Heal)
def heal(game: Game, command: Heal) -> Result:
    return heal_targets(game, command)


def heal_targets(game: Game, command: AmountCommand) -> Result:
    amount = command.rolled(game)
    results: dict[str, dict[str, Any]] = {}
    for target in command.affected(game):
        if command.targets and not target.alive and not command.overrule:
            game.tell("not_healed", f"{target} is dead, and is not healed.", target)
            results[target.id] = {}
            continue
        game.forbid(None if target.alive else f"{target} is dead, and healing cannot help.")
        regained = health.heal(game, target, amount)
        results[target.id] = {"healed": regained} if game.sender.knows_numbers_of(target) else {}
    return command.gather(results)


@rule.handles(TempHp)
def temp_hp(game: Game, command: TempHp) -> None:
    amount = command.rolled(game)
    for target in command.affected(game):
        give_temp_hp(game, target, amount, replace=command.replace)
