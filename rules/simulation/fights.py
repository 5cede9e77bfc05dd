"""One fight, from initiative to its end, and what is kept of it."""

from collections import Counter
from dataclasses import dataclass
from random import Random
from typing import Literal

from rules.core.damage import health
from rules.dice import Dice
from rules.game import Game
from rules.rulebook import Rulebook
from rules.secrecy import gm_reading
from rules.simulation.plan import MAX_ROUNDS
from rules.simulation.players import Players
from rules.simulation.pretend import PretendTable
from rules.state import Document
from rules.triggers import Damaged, Dropped

Ending = Literal["won", "lost", "draw"]
Log = list[tuple[str, str]]
"""Each event's type and text, as the GM would read them."""


@dataclass(frozen=True)
class Fight:
    run: int
    ending: Ending
    rounds: int
    dropped: frozenset[str]
    died: frozenset[str]
    hp_left: dict[str, int]
    dealt: Counter[str]
    """By creature. Damage with no source, such as ongoing damage, is under the empty id."""
    spent: Counter[tuple[str, str]]
    """By character and resource."""

    @property
    def course(self) -> tuple[Ending, int, int]:
        return self.ending, self.rounds, len(self.dropped)

    @property
    def badness(self) -> tuple[bool, int, int, int]:
        return self.ending != "won", len(self.died), len(self.dropped), -sum(self.hp_left.values())


def _ending(game: Game) -> Ending | None:
    standing = [each for each in game.combatants if each.state == "up" and not each.is_hazard]
    if not any(each.with_party for each in standing):
        return "lost"
    return None if any(each.side == "foe" for each in standing) else "won"


def play(start: Document, rulebook: Rulebook, players: Players, seed: int, run: int) -> PretendTable:
    """Each turn has dice of its own. Two series then stay in step, however much more one of them rolls."""
    random = Random(f"{seed} {run}")
    table = PretendTable(start, rulebook, Dice(random))
    while not _ending(table.game):
        encounter = table.game.encounter
        if encounter.round >= MAX_ROUNDS and not _turns_left_in_round(table.game):
            break
        table.insist({"type": "next_turn"})
        random.seed(f"{seed} {run} {table.game.encounter.round} {_seat_of_whoever_acts(table.game)}")
        players.answer_prompts(table, random)
        for creature in [each for each in table.game.combatants if table.game.is_turn_of(each)]:
            if not _ending(table.game):
                players.take_turn(table, creature.id, random)
    return table


def _seat_of_whoever_acts(game: Game) -> int | None:
    """Ids are random, so the same party in another campaign would get other dice from them."""
    return list(game.creatures).index(game.acting.id) if game.acting else None


def _turns_left_in_round(game: Game) -> bool:
    order = game.combatants
    return game.acting is not None and any(each.alive for each in order[order.index(game.acting) + 1 :])


def summary(table: PretendTable, run: int) -> Fight:
    game = table.game
    party = [each for each in game.combatants if each.is_character and each.with_party]
    ids, dropped = {each.id for each in party}, {each.id for each in party if each.state != "up"}
    dealt, spent = Counter[str](), Counter[tuple[str, str]]()
    for step in table.counting():
        for trigger in step.happened:
            if isinstance(trigger, Dropped) and trigger.creature.id in ids:
                dropped.add(trigger.creature.id)
            elif isinstance(trigger, Damaged):
                dealt[trigger.source.id if trigger.source else ""] += trigger.amount
        for line in step.outcome.ledger:
            if line.change < 0 and line.resource != "hp":
                spent[line.character, line.resource] -= line.change
    return Fight(
        run,
        _ending(game) or "draw",
        min(game.encounter.round, MAX_ROUNDS),
        frozenset(dropped),
        frozenset(each.id for each in party if not each.alive),
        {each.id: max(0, health.hp(game, each)) for each in party},
        dealt,
        spent,
    )


def log(table: PretendTable) -> Log:
    return [(event.type, gm_reading(event.text)) for step in table.counting() for event in step.outcome.events]
