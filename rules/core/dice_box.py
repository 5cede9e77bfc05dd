"""Dice that no rule asks for, such as a d100 for the weather."""

from typing import Literal

from pydantic import Field

from rules.command import Command, Result
from rules.core.words import because
from rules.dice import Formula
from rules.fields import DiceText, Id, Phrase
from rules.game import Game
from rules.numbers import Explained, Line
from rules.rule import Rule

rule = Rule()


class RollDice(Command):
    """Rolls any dice, and changes nothing. Anyone may send it."""

    type: Literal["roll_dice"] = "roll_dice"
    roll: DiceText = Field(description="Such as `d100` or `2d6+3`.")
    reason: Phrase = ""
    roller: Id | None = Field(None, description="Default: the GM, or the sender's first character.")
    secret: bool = Field(False, description="Only the GM learns the result, whoever rolls.")

    def authorize(self, game: Game) -> None:
        if self.roller:
            game.controlled(self.roller)


@rule.handles(RollDice)
def roll_dice(game: Game, command: RollDice) -> Result:
    own = None if game.sender.is_gm else next(filter(game.sender.controls, game.characters), None)
    roller = game.creature(command.roller) if command.roller else own
    who = roller or ("The GM" if game.sender.is_gm else "A player")
    rolled = game.dice.roll(Formula.parse(command.roll))
    is_blind = command.secret and not game.sender.is_gm
    if is_blind:
        game.tell("dice_hidden", f"{who} rolls for the GM’s eyes only.")
    game.tell(
        "dice_rolled",
        f"{who} rolls {rolled.formula}{because(command.reason)}: {rolled.total}.",
        numbers=[Explained(label=str(rolled.formula), total=rolled.total, lines=[Line(text=str(rolled))])],
        gm_only=command.secret or bool(roller and roller.hidden),
        total=rolled.total,
    )
    return None if is_blind else {"total": rolled.total, "faces": list(rolled.faces)}
