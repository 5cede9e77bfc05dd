"""A base rule with a name, which another rule can replace for the creatures that it applies to."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, TypeVar, cast

if TYPE_CHECKING:
    from rules.system import System

T = TypeVar("T")


@dataclass(frozen=True)
class Choice(Generic[T]):
    words: str
    """They finish a sentence that begins with the policy's title."""
    value: T | None = None
    for_number: Callable[[int], T] | None = None
    """In place of `value`, for words that lead up to a number."""

    def at(self, number: int = 1) -> T:
        return self.for_number(number) if self.for_number else cast(T, self.value)


@dataclass(frozen=True, eq=False)
class Policy(Generic[T]):
    """Of the rules that set one, the last wins: the game's own come first, then the optional rules by id."""

    id: str
    title: str
    usual: Callable[["System"], T]
    choices: Callable[["System | None"], Mapping[str, Choice[T]]]
    """What a rule file can set it to, by id: in one game or, with None, in any. A rule in Python can give any value."""
    for_the_table: bool = False
    """It cannot differ between creatures, so it holds for all if it is set for one."""
