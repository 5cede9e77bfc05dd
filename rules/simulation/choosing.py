"""Picks the move that is worth most for what it costs."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from math import inf
from typing import Any

from rules.game import Game
from rules.rule import Hook
from rules.simulation import moves
from rules.simulation.judgement import Judgement, appeal, in_need, kind_of
from rules.simulation.moves import Move
from rules.simulation.pretend import PretendTable
from rules.simulation.targets import Targets
from rules.simulation.trials import Verdict
from rules.state import Creature


@dataclass
class Turn:
    whim: dict[str, float]
    """Orders the enemies of one who picks at random."""
    situation: list[str]
    attacks: int = 0
    done_with: set[str] = field(default_factory=set)
    saved_up_at: set[Hook] = field(default_factory=set)
    """The panels at which it has saved something up, which it does not take back in the same turn."""


@dataclass(frozen=True, slots=True)
class Choice:
    appeal: float
    move: Move
    targets: list[Creature]
    verdict: Verdict
    key: Hashable
    at_stake: float


@dataclass(frozen=True, slots=True)
class _Moment:
    table: PretendTable
    actor: Creature
    turn: Turn
    is_open: dict[str, bool]
    """By move, as far as it is known."""
    stance: Hashable
    """What about the actor changes the worth of its moves."""


class Chooser:
    def __init__(self, judgement: Judgement, targets: Targets, seen: set[tuple[str, str]]) -> None:
        """Every button that it comes across is added to `seen`."""
        self._judgement, self._targets, self._seen = judgement, targets, seen
        self._by_means: dict[Hashable, tuple[dict[str, bool], list[Move]]] = {}
        """Which moves are open, as far as is known, and the buttons that can be pressed."""
        self._idle: dict[str, set[str]] = {}
        self._hopes: dict[Hashable, dict[str, float]] = {}
        """By kinds of attacker and target, and by move: the most appeal that it has had."""

    def choose(
        self, table: PretendTable, actor: Creature, repertoire: Iterable[Move], turn: Turn, asked: str = ""
    ) -> Choice | None:
        game, kind = table.game, kind_of(actor)
        if not (enemies := self._targets.enemies(game, actor, turn.whim)):
            return None
        is_open, buttons = ({}, []) if asked else self._known(game, actor)
        buttons = [each for each in buttons if each.panel not in turn.saved_up_at]
        ruled_out = self._idle.setdefault(kind, set()) | turn.done_with
        left = [move for move in (*repertoire, *buttons) if move.key not in ruled_out and is_open.get(move.key, True)]
        # A condition of its own making, such as concentration, is what another move can cost it.
        is_busy = any(each.conditions and each.source in (None, actor.id) for each in actor.effects)
        moment = _Moment(table, actor, turn, is_open, (kind, asked, is_busy))
        best = self._best_attack(moment, [each for each in left if each.aim == "enemy"], enemies)
        return self._best_help(moment, [each for each in left if each.aim != "enemy"], best)

    def _known(self, game: Game, actor: Creature) -> tuple[dict[str, bool], list[Move]]:
        if (known := self._by_means.get(means := _means(game, actor))) is None:
            buttons = list(moves.button_moves(game, actor))
            self._seen |= {(kind_of(actor), move.name) for move, _ in buttons}
            known = self._by_means[means] = {}, [move for move, is_open in buttons if is_open]
        return known

    def _best_attack(self, moment: _Moment, attacks: list[Move], enemies: list[Creature]) -> Choice | None:
        """If nothing can hurt its first choice, it turns to the next."""
        game, best = moment.table.game, None
        # Where a turn has several actions, later attacks can be worse.
        nth = min(moment.turn.attacks, game.system.actions[game.system.main_action].budget - 1)
        while attacks and enemies and not best:
            hopes = self._hopes.setdefault((moment.stance, kind_of(enemies[0])), {})
            reachable = self._targets.within_reach(enemies)
            for move in sorted(attacks, key=lambda each: -hopes.get(each.key, inf)):
                if hopes.get(move.key, inf) <= (best.appeal if best else 0):
                    break
                targets = (reachable if move.is_melee else enemies)[: self._targets.count(move)]
                found = self._weigh(moment, move, targets, (kind_of(targets[0]), len(targets), nth))
                if found:
                    hopes[move.key] = max(hopes.get(move.key, 0), appeal(found.verdict, inf))
                    best = self._better(moment, found, best)
            enemies = [each for each in enemies if kind_of(each) != kind_of(enemies[0])]
        return best

    def _best_help(self, moment: _Moment, helps: list[Move], best: Choice | None) -> Choice | None:
        game, actor = moment.table.game, moment.actor
        allies = self._targets.allies(game, actor) if any(each.aim == "ally" for each in helps) else [actor]
        needs = {"self": in_need(game, actor), "ally": in_need(game, allies[0])}
        for move in helps:
            targets = [actor] if move.aim == "self" else allies[: self._targets.count(move)]
            situation = targets[0].state, needs[move.aim], not move.card and bool(actor.uses_spent)
            if found := self._weigh(moment, move, targets, situation, hurt=needs[move.aim]):
                best = self._better(moment, found, best)
        return best

    def _weigh(
        self, moment: _Moment, move: Move, targets: list[Creature], situation: Hashable, hurt: bool = False
    ) -> Choice | None:
        judgement, actor, game = self._judgement, moment.actor, moment.table.game
        gives = judgement.gives.get((kind_of(actor), move.key), ())
        is_repeated = any(each.name in gives for each in (*targets[0].effects, *actor.effects)) if gives else False
        key = moment.stance, move.key, situation, is_repeated
        if not (verdict := judgement.known(key)):
            if not self._is_open(moment, move):
                return None
            command = move.aimed(actor, targets)
            verdict = judgement.learn(moment.table, key, actor, move, command, targets[0].id if hurt else "")
            if not verdict:
                moment.is_open[move.key] = False
                return None
            if verdict.changes_nothing and self._never_does_anything(moment, move, command, targets[0]):
                self._idle[kind_of(actor)].add(move.key)
        is_attack = move.aim == "enemy" and verdict.worth > 0
        at_stake = sum(judgement.scales.at_stake(game, each) for each in targets) if is_attack else inf
        return Choice(appeal(verdict, at_stake), move, targets, verdict, key, at_stake)

    def _never_does_anything(self, moment: _Moment, move: Move, command: dict[str, Any], target: Creature) -> bool:
        """An attack may only have met an immunity, and help may only be of use to the hurt or the fallen."""
        if move.card and not move.card.card.then:
            return True
        if move.aim == "enemy" or command["type"] == "answer":
            return not move.card and command["type"] != "answer"
        verdict = self._judgement.learn(moment.table, None, moment.actor, move, command, target.id)
        return verdict is not None and verdict.changes_nothing and move.aim == "self"

    def _better(self, moment: _Moment, found: Choice, best: Choice | None) -> Choice | None:
        return found if found.appeal > (best.appeal if best else 0) and self._is_open(moment, found.move) else best

    def _is_open(self, moment: _Moment, move: Move) -> bool:
        if move.key not in moment.is_open:
            moment.is_open[move.key] = moves.can_make(moment.table.game, moment.actor, move)
        return moment.is_open[move.key]


def _means(game: Game, actor: Creature) -> Hashable:
    """All that decides which of its moves are open."""
    tallies = {(span, *pair) for span, counts in actor.tallies.items() for pair in counts.items()}
    counts = (actor.resources, actor.uses_spent, actor.actions_spent, actor.actions_gained, game.table.resources)
    effects = frozenset(each.name for each in actor.effects)
    return kind_of(actor), effects, frozenset(tallies), *(frozenset(each.items()) for each in counts)
