"""Does work again only when something that it read from the table has changed.

No rule says what it depends on. Each answer is kept with the fields that it read, as `rules.view.watching` noted them.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeVar, cast

from rules.state import Creature, Table
from rules.view.watching import Key, Reads, TableValues, Watch, current_reads

if TYPE_CHECKING:
    from rules.game import Game

T = TypeVar("T")
Question = tuple[Hashable, ...]

ANSWERS_KEPT = 2
"""Most things swing between two states, such as on and off a creature's turn."""
CHANGES_BETWEEN_SWEEPS = 4


@dataclass(slots=True, eq=False)
class CacheEntry:
    answer: Any = None
    inner: dict[Question, Any] = field(default_factory=dict)
    """The questions that it asked in turn, with their answers."""
    reads: int = 0
    """The fields that it read, as a bit mask."""
    all_reads: int = 0
    """With those of its inner questions."""
    values: TableValues = field(default_factory=dict)
    """Those of a table for which it holds."""


class AnswerCache:
    """Answers that outlast one table, for the scenes of one rulebook."""

    def __init__(self) -> None:
        self.answers: dict[Question, list[CacheEntry]] = {}
        self.asked_lately: set[Question] = set()
        self._bits: dict[tuple[Hashable, Key], int] = {}
        self._latest: TableValues = {}
        self._changes = 0

    def watch(self, table: Table) -> Watch:
        watch = Watch(table, self._bits, self._latest)
        self._changes += bool(watch.changed_since(self._latest))
        self._latest = watch.values
        if self._changes > CHANGES_BETWEEN_SWEEPS:
            self._sweep()
        return watch

    def _sweep(self) -> None:
        """Keeps what was asked lately, and whatever that rests on."""
        kept, waiting = {}, list(self.asked_lately)
        while waiting:
            if entries := self.answers.pop(question := waiting.pop(), None):
                kept[question] = entries
                for entry in entries:
                    waiting += entry.inner
        self.answers, self.asked_lately, self._changes = kept, set(), 1


class CachedQuestions:
    """The questions asked of one table, which must not change meanwhile. Without `cache`, none outlast it."""

    def __init__(self, table: Table, cache: AnswerCache | None, work_out: Callable[..., Any]) -> None:
        self._cache, self._work_out = cache or AnswerCache(), work_out
        self._watch = cache and cache.watch(table)
        self._entries: dict[Question, CacheEntry] = {}
        self._asker: CacheEntry | None = None

    def answer(self, question: Question) -> Any:
        """`work_out(*question)`, which may depend on nothing but the question, the table and the rulebook."""
        entry = self._entry_for(question)
        if asker := self._asker:
            asker.inner[question] = entry.answer
            asker.all_reads |= entry.all_reads
        else:
            self._cache.asked_lately.add(question)
        return entry.answer

    def _entry_for(self, question: Question) -> CacheEntry:
        if not (entry := self._entries.get(question)):
            entry = self._reuse_or_redo(question, self._watch) if self._watch else CacheEntry(self._work_out(*question))
            self._entries[question] = entry
        return entry

    def _reuse_or_redo(self, question: Question, watch: Watch) -> CacheEntry:
        earlier = self._cache.answers.setdefault(question, [])
        for place, entry in enumerate(earlier):
            if self._still_holds(entry, watch):
                entry.values = watch.values
                earlier.insert(0, earlier.pop(place))
                return entry
        entry, asker = CacheEntry(values=watch.values), self._asker
        reads: Reads = set()
        token, self._asker = current_reads.set(reads), entry
        try:
            entry.answer = self._work_out(*question)
        finally:
            current_reads.reset(token)
            self._asker = asker
        entry.reads = watch.fields(reads)
        entry.all_reads |= entry.reads
        earlier[:] = [entry, *earlier][:ANSWERS_KEPT]
        return entry

    def _still_holds(self, entry: CacheEntry, watch: Watch) -> bool:
        changed = watch.changed_since(entry.values)
        if not changed & entry.all_reads:
            return True
        if changed & entry.reads:
            return False
        all_reads = entry.reads
        # In the order in which they were asked, because a later one may make sense only after the same earlier answers.
        for question, then in entry.inner.items():
            now = self._entry_for(question)
            if now.answer is not then:
                if now.answer != then:
                    return False
                entry.inner[question] = now.answer
            all_reads |= now.all_reads
        entry.all_reads = all_reads
        return True


def memoized(question: Callable[["Game", Creature], T]) -> Callable[["Game", Creature], T]:
    """For a question whose answer changes less often than what it reads. Those who ask depend on the answer alone."""

    @wraps(question)
    def ask(game: "Game", creature: Creature) -> T:
        return cast(T, game.recall(question, creature)) if game.recall else question(game, creature)

    return ask
