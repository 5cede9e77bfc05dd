"""One thread that does the most urgent work first. More threads would only take turns, and all finish late."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import count
from queue import PriorityQueue
from time import monotonic
from typing import Any, TypeVar

T = TypeVar("T")


class Lane:
    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(1, name)
        self._waiting: PriorityQueue[tuple[float, int, Callable[[], Any], Future[Any]]] = PriorityQueue()
        self._tickets = count()

    def submit(self, work: Callable[[], T], patience: float = 0) -> Future[T]:
        """Work that comes in the next `patience` seconds may go ahead of it."""
        future: Future[T] = Future()
        self._waiting.put((monotonic() + patience, next(self._tickets), work, future))
        self._thread.submit(self._do_next)
        return future

    def close(self) -> None:
        """What has not begun is never done."""
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _do_next(self) -> None:
        *_, work, future = self._waiting.get_nowait()
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)
