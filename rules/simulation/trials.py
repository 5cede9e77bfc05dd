"""Finds what a move is worth by trying it on copies of the table, across the faces of the d20."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import cycle
from random import Random
from typing import Any

from rules.core import prompts
from rules.core.cards import powers
from rules.core.turns import actions
from rules.dice import Dice
from rules.game import Game
from rules.simulation.moves import Move, offer_moves, offers_of
from rules.simulation.pretend import PretendTable
from rules.simulation.worth import Scales
from rules.state import Creature, Document

FACES = (18, 3, 11, 7, 14)
MOST_FREE_REPEATS = 5
LESSER_ACTION, NO_ACTION = 0.2, 0.05
"""What other kinds of action cost, beside the game's main one."""
LATER = 0.8
"""What a gain counts for if it can only be used later."""


class MiddlingDice(Dice):
    """The d20s go round `FACES`, and other dice show their average."""

    def __init__(self, start: int) -> None:
        super().__init__(Random(start))
        self._d20s, self._half = cycle(FACES[start:] + FACES[:start]), cycle((1, 0))
        self.rolled_a_d20 = False

    def roll_one(self, sides: int) -> int:
        if sides > 20:
            return super().roll_one(sides)
        self.rolled_a_d20 |= sides == 20
        return next(self._d20s) if sides == 20 else max(1, sides // 2 + next(self._half))


@dataclass(frozen=True, slots=True)
class Verdict:
    worth: float = 0
    cost: float = 1
    """In main actions."""
    spends: bool = False
    """The move uses up something other than an action."""
    gives: frozenset[str] = frozenset()
    """The names of the effects that it can leave."""
    saves_up: bool = False
    """The move adds to something that is spent later."""
    changes_nothing: bool = False
    """The actions that the move costs do not count as a change."""


@dataclass
class Trials:
    scales: Scales
    power_worth: Callable[[Creature, str], float]
    """The worth of one more use of a power."""

    def judge(
        self, game: Game, document: Document, actor: Creature, move: Move, command: dict[str, Any]
    ) -> Verdict | None:
        """`game` is `document`, opened. None if the rules refuse the move."""
        actor, gains, gives = game.creatures[actor.id], [], set[str]()
        had = {each.id for creature in game.creatures.values() for each in creature.effects}
        for start in range(len(FACES)):
            table = PretendTable(document, game.rulebook, dice := MiddlingDice(start))
            if not table.send(command):
                return None
            if table.game.table.turns_begun != game.table.turns_begun or actor.id not in table.game.creatures:
                return Verdict(changes_nothing=True)
            gains.append(self._gain(game, table, actor, move))
            gives |= {each.name for c in table.game.creatures.values() for each in c.effects if each.id not in had}
            if not dice.rolled_a_d20 or gains == [0, 0]:
                break
        cost, spends = _cost(game, table.game, actor), _spends(game, table.game, actor)
        worth = sum(gains) / len(gains)
        if (
            worth > 0
            and not spends
            and command["type"] != "answer"
            and (repeats := _free_repeats(table, actor, command))
        ):
            if cost == NO_ACTION and not move.card:
                # A button that costs nothing, again and again, only keeps the books.
                return Verdict(changes_nothing=True)
            worth *= 1 + (repeats if cost > NO_ACTION else 0)
        saves_up = _has_more(game, table.game, actor)
        idle = not (any(gains) or gives or saves_up or (spends and not move.card))
        return Verdict(worth, cost, spends, frozenset(gives), saves_up, idle)

    def _gain(self, before: Game, table: PretendTable, actor: Creature, move: Move | None) -> float:
        """Includes what the move leads to: the best answer to each prompt, and a button that it has opened."""
        waiting = {each.id for each in before.table.prompts}
        for prompt in [each for each in table.game.table.prompts if each.id not in waiting]:
            answers = [
                each.command
                for offer in prompts.offers(table.game, prompt)[:-1]
                if not offer.refusal and prompt in table.game.table.prompts
                for each in offer_moves(offer)
                if each.aim == "self"
            ]
            if answers and prompt.creature == actor.id:
                table.send(max(answers, key=lambda answer: self._after(table, actor, answer)))
        gain = self.scales.gain(before, table.game, actor) + self._means(before, table.game, actor)
        if not gain and move and move.panel and _has_more(before, table.game, actor):
            offers = [
                each for each in offers_of(table.game, table.game.creatures[actor.id], move.panel) if not each.refusal
            ]
            opened = [each.command for offer in offers for each in offer_moves(offer) if each.aim == "self"]
            gain = LATER * max((self._after(table, actor, each) for each in opened), default=0)
        return gain

    def _after(self, table: PretendTable, actor: Creature, command: dict[str, Any]) -> float:
        copy = PretendTable(table.document, table.rulebook, MiddlingDice(FACES.index(11)))
        return self._gain(table.game, copy, table.game.creatures[actor.id], None) if copy.send(command) else 0

    def _means(self, before: Game, after: Game, actor: Creature) -> float:
        """The worth of the actions and the uses that the actor has gained."""
        then, now, main = before.creatures[actor.id], after.creatures[actor.id], before.system.main_action
        gained = max(0, actions.left(after, now, main) - actions.left(before, then, main))
        regained = [
            self.power_worth(then, power.name)
            for power in powers.spent_powers(then, lambda power: True)
            if powers.uses_left(now, power) > powers.uses_left(then, power)
        ]
        return gained * self.scales.damage(then) / before.system.actions[main].budget + LATER * sum(regained)


def _cost(before: Game, after: Game, actor: Creature) -> float:
    then, now = before.creatures[actor.id], after.creatures[actor.id]
    cost = 0.0
    for kind in before.system.actions.values():
        if now.actions_spent.get(kind.id) != then.actions_spent.get(kind.id) or kind.id in then.actions_gained:
            spent = max(0, actions.left(before, then, kind.id) - actions.left(after, now, kind.id))
            if spent:
                cost += spent if kind.id == before.system.main_action else LESSER_ACTION
    return cost or NO_ACTION


def _balances(game: Game, actor: Creature) -> dict[str, int]:
    creature = game.creatures[actor.id]
    return game.table.resources | creature.resources | {name: -spent for name, spent in creature.uses_spent.items()}


def _spends(before: Game, after: Game, actor: Creature) -> bool:
    return _has_more(after, before, actor)


def _has_more(before: Game, after: Game, actor: Creature) -> bool:
    then, now = _balances(before, actor), _balances(after, actor)
    return any(now.get(name, 0) > then.get(name, 0) for name in now.keys() | then.keys())


def _free_repeats(table: PretendTable, actor: Creature, command: dict[str, Any]) -> int:
    """How often it can follow at no further cost, as a second attack of one action can."""
    for repeats in range(MOST_FREE_REPEATS):
        paid = dict((creature := table.game.creatures[actor.id]).actions_spent), dict(creature.actions_gained)
        if not table.send(command) or not (creature := table.game.creatures.get(actor.id)):  # type: ignore[assignment]
            return repeats
        if (creature.actions_spent, creature.actions_gained) != paid:
            return repeats
    return MOST_FREE_REPEATS
