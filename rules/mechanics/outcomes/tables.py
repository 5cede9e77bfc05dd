"""Rolling on a table."""

from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from rules.command import Result
from rules.core.rolls import Roll, dice_term, roll_d20, rolls_openly
from rules.dice import Formula
from rules.game import Game
from rules.mechanics import carried
from rules.mechanics.formulas import HowMuch
from rules.mechanics.kinds import roll_tables
from rules.mechanics.kinds.roll_tables import RollTable
from rules.mechanics.language import Key, Names, OutcomeBlock, run
from rules.mechanics.occasion import Occasion
from rules.numbers import Quantity, Term
from rules.offers import Forecast, Offer, odds_record
from rules.state import Creature

MOST_CHANCES_SHOWN = 8

TableName = Annotated[Key, Names("tables")]


def find_table(game: Game, occasion: Occasion, key: str | None) -> RollTable | None:
    """One of the rule's own, or else one that the user carries. An edit may have taken it away."""
    held = (each.mechanic for each in carried.carried(game, occasion.me, "tables")) if occasion.me else ()
    among = occasion.rule.mechanics if occasion.rule else held
    return next((each for each in among if isinstance(each, RollTable) and each.key == key), None)


class RollOn(OutcomeBlock):
    kind = "roll"
    sentence = "{whom} rolls on {table}[, adding {bonus}]"
    reaches_the_dead = True

    table: TableName
    bonus: HowMuch = 0

    def apply(self, game: Game, occasion: Occasion, recipient: Creature) -> None:
        if table := find_table(game, occasion, self.table):
            bonus = [Term("Bonus", occasion.number(game, self.bonus, recipient))]
            work = partial(roll_on, game, occasion, recipient, table, bonus)
            game.agenda.add(f"{occasion.name}: a roll on {table.label}", work)


def roll_on(
    game: Game, occasion: Occasion, roller: Creature, table: RollTable, bonuses: list[Term], *, by_hand: bool = False
) -> Result:
    """`by_hand` is a roll that the command itself asks for, so that a total called out is this roll's."""
    occasion = replace(occasion, them=(roller,), me=occasion.doer or roller)
    terms = [term for term in bonuses if term.amount]
    if by_hand and table.dice == "1d20":
        roll = roll_d20(game, Quantity("table", roller), *terms)
    else:
        roll = Roll(None, game.sum([dice_term(game, Formula.parse(table.dice)), *terms]), rolls_openly(game, roller))
    threshold = partial(occasion.number, game, recipient=roller)
    row = roll_tables.row_for(table, roll.total, threshold)
    result = row.text if row else roll_tables.NOTHING
    expected = roll_tables.chances(table, sum(int(term.amount) for term in terms), threshold)
    with game.running(occasion.rule or carried.rule):
        game.tell(
            "table_rolled",
            f"{roller} rolls{roll.aside(f' {roll.total}')} on {table.label}: {result.rstrip('.')}.",
            roller,
            numbers=[roll.explained(table.label)],
            total=roll.guarded,
            table_key=table.key,
            **odds_record(table.label, result, expected),
        )
    run(game, occasion, row.then if row else ())
    return {"total": roll.total, "result": result}


def forecasts(game: Game, occasion: Occasion, table: RollTable, bonuses: list[Term]) -> list[Forecast]:
    if len({row.text for row in table.rows}) > MOST_CHANCES_SHOWN:
        return []
    chances = roll_tables.chances(table, sum(int(term.amount) for term in bonuses), partial(occasion.number, game))
    return [Forecast(chances)] if len(chances) <= MOST_CHANCES_SHOWN else []


def table_offer(game: Game, occasion: Occasion, table: RollTable, command: dict[str, Any]) -> Offer:
    odds = forecasts(game, occasion, table, [])
    return Offer(f"Roll on {table.label}", command, note=table.dice, rolls=table.dice == "1d20", odds=odds)
