"""Plays a share of a plan's runs, and hands over what came of them in batches."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from time import monotonic

from rules.game import Game
from rules.rulebook import Rulebook
from rules.simulation import fights
from rules.simulation.fights import Fight, Log
from rules.simulation.judgement import kind_of
from rules.simulation.plan import Plan
from rules.simulation.players import Players
from rules.simulation.staging import stage

LANES = 2
"""The runs are dealt out to this many. The players of each learn as they go, so another number gives other results."""
SECONDS_IN_A_BATCH = 0.3

Names = set[tuple[str, str]]
"""The names of cards and buttons, each with its owner's name."""


@dataclass
class Batch:
    """Fights from one series, so all under one set of rules."""

    fights: list[Fight] = field(default_factory=list)
    logs: dict[int, Log] = field(default_factory=dict)
    """By run, for any fight that might prove to be the typical one or the worst."""
    creatures: dict[str, tuple[str, str]] = field(default_factory=dict)
    """By id: the name of its sheet, and its side."""
    resources: dict[str, str] = field(default_factory=dict)
    seen: Names = field(default_factory=set)
    used: Names = field(default_factory=set)

    def add(self, later: "Batch") -> None:
        self.fights = sorted(self.fights + later.fights, key=lambda fight: fight.run)
        self.logs |= later.logs
        self.creatures |= later.creatures
        self.resources |= later.resources
        self.seen |= later.seen
        self.used |= later.used


class _Series:
    def __init__(self, plan: Plan, rulebook: Rulebook) -> None:
        self._plan, self._rulebook, self._players = plan, rulebook, Players(plan.assumptions)
        self._start, self._batch = stage(plan, rulebook), Batch()
        self._courses: set[object] = set()
        self._worst: Fight | None = None

    def play(self, run: int) -> None:
        table = fights.play(self._start, self._rulebook, self._players, self._plan.seed, run)
        self._batch.fights.append(fight := fights.summary(table, run))
        is_worst = not self._worst or fight.badness > self._worst.badness
        if is_worst or fight.course not in self._courses:
            self._batch.logs[run] = fights.log(table)
        self._courses.add(fight.course)
        self._worst = fight if is_worst else self._worst

    def hand_over(self) -> Batch:
        batch, self._batch, game = self._batch, Batch(), Game(self._start, self._rulebook)
        names = {kind_of(each): each.sheet.name for each in game.combatants}
        batch.creatures = {each.id: (each.sheet.name, each.side) for each in game.combatants}
        # The urgent ones count death saves, which are wiped and not spent.
        held = (each for character in game.party for each in game.resources(character))
        batch.resources = {each.id: each.label for each in held if not each.urgent}
        batch.seen = {(names[kind], name) for kind, name in self._players.seen if kind in names}
        batch.used = {(names[kind], name) for kind, name in self._players.used if kind in names}
        return batch


def play_lane(plan: Plan, lane: int) -> Iterator[list[Batch]]:
    """A batch for each of the plan's rulebooks, of the same runs."""
    series = [_Series(plan, rulebook) for rulebook in plan.rulebooks()]
    due = monotonic()
    for run in range(lane, plan.runs, LANES):
        for each in series:
            each.play(run)
        if monotonic() >= due:
            yield [each.hand_over() for each in series]
            due = monotonic() + SECONDS_IN_A_BATCH
    yield [each.hand_over() for each in series]
