"""What the players have learnt of their moves. Each is tried once in each kind of situation, and then remembered."""

from collections.abc import Hashable
from typing import Any

from rules.core.damage import health
from rules.game import Game
from rules.simulation.moves import Move
from rules.simulation.pretend import PretendTable
from rules.simulation.trials import Trials, Verdict
from rules.simulation.worth import Scales, usual_damage
from rules.state import Creature

IN_NEED = 0.4
"""A share of the maximum hit points. Nobody who is above it is healed."""
THRIFT = 0.8
"""What uses something up must be this much better than what does not."""


def kind_of(creature: Creature) -> str:
    return creature.sheet_key or creature.id


def in_need(game: Game, creature: Creature) -> bool:
    if creature.state != "up" or not creature.damage:
        return creature.state != "up"
    return health.hp(game, creature) <= IN_NEED * health.max_hp(game, creature)


class Judgement:
    def __init__(self) -> None:
        self.scales = Scales(self._damage)
        self._trials = Trials(self.scales, self._power_worth)
        self._verdicts: dict[Hashable, Verdict] = {}
        self.gives: dict[tuple[str, str], frozenset[str]] = {}
        """By kind of creature and move: the names of the effects that it has left."""
        self._usual: dict[str, float] = {}
        self.best: dict[tuple[str, str], float] = {}
        """By kind of creature and name of move: the most that it has been found worth."""

    def meet(self, game: Game) -> None:
        for creature in game.creatures.values():
            if kind_of(creature) not in self._usual:
                self._usual[kind_of(creature)] = usual_damage(game, creature.sheet)

    def _damage(self, creature: Creature) -> float:
        return self._usual.get(kind_of(creature), 1)

    def _power_worth(self, creature: Creature, name: str) -> float:
        """By how much it beats an ordinary turn."""
        usual = self._damage(creature)
        return max(self.best.get((kind_of(creature), name), 0) - usual, usual / 4)

    def known(self, key: Hashable) -> Verdict | None:
        return self._verdicts.get(key)

    def learn(
        self, table: PretendTable, key: Hashable, actor: Creature, move: Move, command: dict[str, Any], hurt: str = ""
    ) -> Verdict | None:
        """Everyone is put at full health for it, but the one who is `hurt`, so that the verdict serves again."""
        game = Game(table.document, table.rulebook)
        for creature in game.combatants:
            if creature.state == "up":
                creature.damage = health.max_hp(game, creature) * 3 // 4 if creature.id == hurt else 0
        if verdict := self._trials.judge(game, game.table.document(), actor, move, command):
            self._verdicts[key] = verdict
            kind = kind_of(actor)
            self.gives[kind, move.key] = self.gives.get((kind, move.key), frozenset()) | verdict.gives
            self.best[kind, move.name] = max(verdict.worth, self.best.get((kind, move.name), 0))
        return verdict


def appeal(verdict: Verdict, at_stake: float) -> float:
    """For each action that it costs."""
    return min(verdict.worth, at_stake) * (THRIFT if verdict.spends else 1) / verdict.cost
