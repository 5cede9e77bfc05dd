"""A base rule with a name, which another rule can replace for the creatures that it applies to."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, TypeVar

if TYPE_CHECKING:
    from rules.system import System

T = TypeVar("T")


@dataclass(frozen=True)
class Choice(Generic[T]):
    words: str
    """They finish a sentence that begins with the policy's title."""
    value: T


@dataclass(frozen=True, eq=False)
class Policy(Generic[T]):
    """Of the rules that set one, the last wins: the game's own come first, then the optional rules by id."""

    id: str
    title: str
    usual: Callable[["System"], T]
    choices: Callable[["System"], Mapping[str, Choice[T]]]
    """What a rule file can set it to, by id. A rule in Python can give any value."""
    for_the_table: bool = False
    """It cannot differ between creatures, so it holds for all if it is set for one."""
