"""Collects garbage between pieces of work, so that no screen waits for it.

Python starts a collection when objects have grown in number. A push frees as many as it makes, so young objects pile
up unseen, and one collection of a club's then takes a third of a second.
"""

import asyncio
import gc
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import Context
from time import monotonic

LULL_SECONDS = 0.005
FULL_EVERY_SECONDS = 1800
"""A full collection goes through all that tables in play keep, and finds little."""


def tune_collections() -> None:
    # What was loaded at the start is never garbage.
    gc.freeze()
    # For a server that has no lulls.
    gc.set_threshold(20_000, 1, 100_000)


class Collector:
    """It lives on the event loop."""

    def __init__(self) -> None:
        self._at_work = 0
        self._lull: asyncio.TimerHandle | None = None
        self._full_is_due = monotonic() + FULL_EVERY_SECONDS

    @contextmanager
    def held_off(self) -> Iterator[None]:
        """What is in use during a collection counts as old, and would then wait for a full one."""
        self._at_work += 1
        if self._lull:
            self._lull.cancel()
        try:
            yield
        finally:
            self._at_work -= 1
            if not self._at_work:
                self._lull = asyncio.get_running_loop().call_later(LULL_SECONDS, gc.collect, 1, context=Context())

    def collect_all_if_due(self) -> None:
        if monotonic() >= self._full_is_due:
            self._full_is_due = monotonic() + FULL_EVERY_SECONDS
            gc.collect()
