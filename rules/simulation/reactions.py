"""Reacting to a hit, and rolling a miss again."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from rules.core.corrections.last_blow import LAST_BLOW, REMEDIES, LastBlow
from rules.core.turns import actions
from rules.game import Game
from rules.mechanics.kinds.cards import Playable, hand
from rules.simulation import moves
from rules.simulation.judgement import kind_of
from rules.simulation.pretend import PretendTable
from rules.simulation.worth import Scales
from rules.state import Creature
from rules.triggers import Attacked

TRIES_BEFORE_GIVING_UP = 12


class Reactions:
    def __init__(self, scales: Scales) -> None:
        self._scales = scales
        self._cards: dict[str, list[Playable]] = {}
        self._vain_tries: Counter[tuple[str, str]] = Counter()
        self._helped: set[tuple[str, str]] = set()

    def react(self, table: PretendTable, actor_id: str) -> set[tuple[str, str]]:
        """To the latest command. Gives what was used, by kind of creature and name."""
        attacks = [each for each in table.steps[-1].happened if isinstance(each, Attacked)]
        if not attacks or not (actor := table.game.creatures.get(actor_id)):
            return set()
        if all(each.outcome == "miss" for each in attacks):
            return self._roll_again(table, actor)
        struck = dict.fromkeys(each.target.id for each in attacks if each.dealt)
        return {used for each in struck if (used := self._defend(table, each))}

    def _roll_again(self, table: PretendTable, actor: Creature) -> set[tuple[str, str]]:
        """The new roll stands, whatever it is."""
        game = table.game
        for remedy in game.gather(REMEDIES, actor):
            allowed = remedy.after == "rolled" and not (remedy.why_not and remedy.why_not(game, actor))
            if allowed and table.send({"type": "react", "actor": actor.id, "remedy": remedy.id}):
                return {(kind_of(actor), remedy.label)}
        return set()

    def _defend(self, table: PretendTable, creature_id: str) -> tuple[str, str] | None:
        """The dice are known by now, so a reaction is kept only if it helps."""
        if not (creature := table.game.creatures.get(creature_id)):
            return None
        for name, command in list(self._defences(table.game, creature)):
            key = kind_of(creature), name
            if key not in self._helped and self._vain_tries[key] >= TRIES_BEFORE_GIVING_UP:
                continue
            before = table.document
            if step := table.send(command):
                then = Game(before, table.rulebook)
                if step.outcome.replaces and self._scales.life_gained(then, table.game, creature_id) > 0:
                    self._helped.add(key)
                    return key
                table.take_back()
            self._vain_tries[key] += 1
        return None

    def _defences(self, game: Game, creature: Creature) -> Iterator[tuple[str, dict[str, Any]]]:
        last: LastBlow | None = None
        for remedy in game.gather(REMEDIES, creature):
            if remedy.after == "struck" and remedy.how != "reroll":
                last = last or LAST_BLOW.read(game.table)
                paid_for = remedy.cost not in game.system.actions or actions.left(game, creature, remedy.cost)
                if (
                    paid_for
                    and last.allows(creature.id, remedy)
                    and not (remedy.why_not and remedy.why_not(game, creature))
                ):
                    yield remedy.label, {"type": "react", "actor": creature.id, "remedy": remedy.id}
        if (kind := kind_of(creature)) not in self._cards:
            self._cards[kind] = [
                each
                for each in hand(game, creature)
                if moves.is_reaction(game, each) and each.card.aim == "self" and each.card.then
            ]
        for playable in self._cards[kind]:
            if moves.can_play(game, creature, playable):
                yield playable.power.name, {"type": "play_card", "actor": creature.id, "card": playable.power.name}
