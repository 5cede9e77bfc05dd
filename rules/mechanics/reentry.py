"""Stops a number from being worked out from itself, as a bonus to hit points while bloodied would be."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

_under_way: ContextVar[frozenset[str]] = ContextVar("under_way", default=frozenset())


def unless_under_way(name: str, work: Callable[[], T], otherwise: T) -> T:
    if name in (names := _under_way.get()):
        return otherwise
    token = _under_way.set(names | {name})
    try:
        return work()
    finally:
        _under_way.reset(token)
