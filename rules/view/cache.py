"""Does work again only when something that it read from the table has changed.

No rule says what it depends on. Each answer is kept with the fields that it read, as `rules.view.watching` noted them.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeVar, cast

from rules.state import Creature, Table
from rules.view.watching import Key, Reads, Snapshot, Watch, reading

if TYPE_CHECKING:
    from rules.game import Game

T = TypeVar("T")
Question = tuple[Hashable, ...]

ANSWERS_KEPT = 2
"""Most things swing between two states, such as on and off a creature's turn."""
CHANGES_BETWEEN_SWEEPS = 4


@dataclass(slots=True, eq=False)
class Finding:
    answer: Any = None
    inner: dict[Question, Any] = field(default_factory=dict)
    """The questions that it asked in turn, with their answers."""
    reads: int = 0
    all_reads: int = 0
    """With those of its inner questions."""
    snapshot: Snapshot = field(default_factory=dict)
    """A table for which it holds."""


class Findings:
    """They hold for one rulebook."""

    def __init__(self) -> None:
        self.answers: dict[Question, list[Finding]] = {}
        self.asked_lately: set[Question] = set()
        self._bits: dict[tuple[Hashable, Key], int] = {}
        self._latest: Snapshot = {}
        self._changes = 0

    def watch(self, table: Table) -> Watch:
        watch = Watch(table, self._bits, self._latest)
        self._changes += bool(watch.changed_since(self._latest))
        self._latest = watch.snapshot
        if self._changes > CHANGES_BETWEEN_SWEEPS:
            self._sweep()
        return watch

    def _sweep(self) -> None:
        """Keeps what was asked lately, and whatever that rests on."""
        kept, waiting = {}, list(self.asked_lately)
        while waiting:
            if findings := self.answers.pop(question := waiting.pop(), None):
                kept[question] = findings
                for finding in findings:
                    waiting += finding.inner
        self.answers, self.asked_lately, self._changes = kept, set(), 1


class Inquiry:
    """The questions asked of one table, which must not change meanwhile. Without `findings`, none outlast it."""

    def __init__(self, table: Table, findings: Findings | None, work_out: Callable[..., Any]) -> None:
        self._findings, self._work_out = findings or Findings(), work_out
        self._watch = findings and findings.watch(table)
        self._settled: dict[Question, Finding] = {}
        self._asker: Finding | None = None

    def answer(self, question: Question) -> Any:
        """`work_out(*question)`, which may depend on nothing but the question, the table and the rulebook."""
        found = self._settled.get(question) or self._settle(question)
        if asker := self._asker:
            asker.inner[question] = found.answer
            asker.all_reads |= found.all_reads
        else:
            self._findings.asked_lately.add(question)
        return found.answer

    def _settle(self, question: Question) -> Finding:
        found = self._find(question, self._watch) if self._watch else Finding(self._work_out(*question))
        self._settled[question] = found
        return found

    def _find(self, question: Question, watch: Watch) -> Finding:
        earlier = self._findings.answers.setdefault(question, [])
        for place, finding in enumerate(earlier):
            if self._still_holds(finding, watch):
                finding.snapshot = watch.snapshot
                earlier.insert(0, earlier.pop(place))
                return finding
        finding, asker = Finding(snapshot=watch.snapshot), self._asker
        reads: Reads = set()
        token, self._asker = reading.set(reads), finding
        try:
            finding.answer = self._work_out(*question)
        finally:
            reading.reset(token)
            self._asker = asker
        finding.reads = watch.fields(reads)
        finding.all_reads |= finding.reads
        earlier[:] = [finding, *earlier][:ANSWERS_KEPT]
        return finding

    def _still_holds(self, finding: Finding, watch: Watch) -> bool:
        changed = watch.changed_since(finding.snapshot)
        if not changed & finding.all_reads:
            return True
        if changed & finding.reads:
            return False
        all_reads = finding.reads
        # In the order in which they were asked, because a later one may make sense only after the same earlier answers.
        for question, then in finding.inner.items():
            now = self._settled.get(question) or self._settle(question)
            if now.answer is not then:
                if now.answer != then:
                    return False
                finding.inner[question] = now.answer
            all_reads |= now.all_reads
        finding.all_reads = all_reads
        return True


def steady(question: Callable[["Game", Creature], T]) -> Callable[["Game", Creature], T]:
    """For a question whose answer changes less often than what it reads. Those who ask depend on the answer alone."""

    @wraps(question)
    def ask(game: "Game", creature: Creature) -> T:
        return cast(T, game.recall(question, creature)) if game.recall else question(game, creature)

    return ask
