"""What triggers still have to do in the present command.

Their work waits here until the engine is between steps, so no rule cuts into an attack that is half resolved. Each
piece remembers what led to it, so a loop is refused by name.
"""

from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass, field
from typing import NoReturn

from rules.errors import Refusal
from rules.state import Creature

MAX_CHAIN = 40
MAX_STEPS = 3000

Watcher = Callable[[], AbstractContextManager[object]]


@dataclass
class Agenda:
    waiting: deque[tuple[tuple[str, ...], tuple[Watcher, ...], Callable[[], object]]] = field(default_factory=deque)
    chain: tuple[str, ...] = ()
    watchers: list[Watcher] = field(default_factory=list)
    """Blocks that are open now. Work that is added meanwhile is later done inside them too."""
    steps: int = 0
    gathered: dict[str, tuple[list[Creature], Callable[[list[Creature]], None]]] = field(default_factory=dict)
    """By trigger, whom it has happened to so far and what then to do. A party's rest is one happening."""

    def add(self, cause: str, work: Callable[[], object]) -> None:
        self.waiting.append(((*self.chain, cause), tuple(self.watchers), work))

    def work_through(self) -> bool:
        """Whether there was anything to do."""
        if self.chain or not self.waiting:
            return False
        while self.waiting:
            self.chain, watchers, work = self.waiting.popleft()
            if len(self.chain) > MAX_CHAIN:
                self._refuse()
            with ExitStack() as blocks:
                for watcher in watchers:
                    blocks.enter_context(watcher())
                work()
        self.chain = ()
        return True

    def count_steps(self, count: int, cause: str) -> None:
        self.steps += count
        if self.steps > MAX_STEPS and self.chain:
            self._refuse()
        if self.steps > MAX_STEPS:
            raise Refusal(f"{cause or 'That'} would take more than {MAX_STEPS:,} steps, so nothing was done.")

    def _refuse(self) -> NoReturn:
        causes = list(dict.fromkeys(self.chain))
        causes += (
            [self.chain[-1]] if len(causes) == 1 else [cause for cause in causes if self.chain.count(cause) > 1][:1]
        )
        self.waiting.clear()
        raise Refusal(f"Rules keep setting each other off, so nothing was done: {' → '.join(causes)}.")
