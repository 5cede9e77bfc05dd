"""A table in memory. It stays open between commands, which saves reading it again for each."""

from collections.abc import Iterator, MutableMapping
from dataclasses import dataclass
from typing import Any, cast

from rules.dice import Dice
from rules.engine.applying import Outcome, apply_to
from rules.engine.past import Record
from rules.engine.seating import load_table
from rules.errors import RulesError
from rules.game import Game
from rules.rulebook import Rulebook
from rules.sheet import Sheet
from rules.state import Document
from rules.triggers import Trigger
from rules.viewer import GM


@dataclass(frozen=True, slots=True)
class Step:
    command: dict[str, Any]
    before: Document
    outcome: Outcome
    happened: list[Trigger]


class PretendTable:
    def __init__(self, document: Document, rulebook: Rulebook, dice: Dice) -> None:
        self.rulebook, self.dice = rulebook, dice
        self.steps: list[Step] = []
        self._open(document)

    def _open(self, document: Document) -> None:
        self.document = document
        self.game = Game(load_table(document, self.rulebook), self.rulebook)
        """For looking. Each command can replace it, and its creatures."""

    def send(self, command: dict[str, Any]) -> Step | None:
        """Sends as the GM. None if the rules refuse the command, which changes nothing."""
        try:
            return self.insist(command)
        except RulesError:
            self._open(self.document)
            return None

    def insist(self, command: dict[str, Any]) -> Step:
        self.dice.used = []
        game = Game(self.game.table, self.rulebook, GM, self.dice, self)
        outcome = apply_to(game, command)
        cast(MutableMapping[str, Sheet], self.rulebook.copied_sheets).update(outcome.copied_sheets)
        self.dice.give(())
        self.dice.repeat(())
        self.steps.append(step := Step(command, self.document, outcome, game.happened))
        self.document, self.game.table = outcome.table, game.table
        return step

    def take_back(self) -> None:
        self._open(self.steps.pop().before)

    def counting(self) -> list[Step]:
        """Without those that a reaction resolved again."""
        replaced = {step.outcome.replaces for step in self.steps}
        return [step for place, step in enumerate(self.steps) if str(place) not in replaced]

    def latest(self) -> Record | None:
        if not self.steps:
            return None
        step = self.steps[-1]
        return Record(str(len(self.steps) - 1), step.command, GM, step.outcome.dice, step.outcome.events)

    def table_before_latest(self) -> Document:
        step = self.steps[-1]
        while step.outcome.replaces:
            step = self.steps[int(step.outcome.replaces)]
        return step.before

    # Nobody fixes an older line here, so the rest of a `Past` is empty.

    def record(self, entry: str) -> Record | None:
        return None

    def amendment(self, entry: str) -> Record | None:
        return None

    def rewind(self) -> Iterator[tuple[Record, Document]]:
        return iter(())
