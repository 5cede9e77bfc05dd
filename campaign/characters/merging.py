"""A three-way merge of sheets or powers: as they were, as they are here, and as someone else has them.

It goes by the shape of the models, and knows none of their fields.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import BaseModel
from pydantic_core import PydanticUndefined

from rules.errors import validate

ABSENT: Any = PydanticUndefined
"""Stands for a part that one side lacks."""

M = TypeVar("M", bound=BaseModel)
Path = tuple[str, ...]
Parts = dict[tuple[str, int], Any]
"""By name, and by place among namesakes."""


@dataclass(frozen=True)
class Difference:
    path: Path
    ours: Any
    theirs: Any
    """Either side may be `ABSENT`."""


def merge(base: M | None, ours: M, theirs: M, takes_theirs: Callable[[Difference], bool]) -> M:
    """Keeps both sides' changes, and asks where they clash. With no base, whatever is not a default is a change."""
    return validate(type(ours), _merge((), base or ABSENT, ours, theirs, takes_theirs))


def differences(ours: Any, theirs: Any, path: Path = ()) -> Iterator[Difference]:
    if ours == theirs:
        return
    if not (parts := _split(ours, theirs)):
        yield Difference(path, ours, theirs)
        return
    for key in parts[0] | parts[1]:
        yield from differences(parts[0].get(key, ABSENT), parts[1].get(key, ABSENT), (*path, key[0]))


def _merge(path: Path, base: Any, ours: Any, theirs: Any, takes_theirs: Callable[[Difference], bool]) -> Any:
    if theirs in (base, ours):
        return ours
    if ours == base:
        return theirs
    if type(base) is not type(ours):
        base = _blank(ours)
    if not (parts := _split(base, ours, theirs)):
        return theirs if takes_theirs(Difference(path, ours, theirs)) else ours
    merged = [
        (key[0], value)
        for key in parts[1] | parts[2]
        if (value := _merge((*path, key[0]), *_at(key, *parts), takes_theirs)) is not ABSENT
    ]
    return [value for _, value in merged] if isinstance(ours, list) else dict(merged)


def _at(key: tuple[str, int], base: Parts, ours: Parts, theirs: Parts) -> tuple[Any, Any, Any]:
    return base.get(key, ABSENT), ours.get(key, ABSENT), theirs.get(key, ABSENT)


def _blank(like: Any) -> Any:
    """What it would be if nobody had filled it in."""
    if isinstance(like, BaseModel):
        return like.model_construct()
    return type(like)() if isinstance(like, dict | list) else ABSENT


def _split(*sides: Any) -> list[Parts]:
    """Each side's parts, or nothing if they can only be compared whole."""
    parts = [found for side in sides if type(side) is type(sides[0]) and (found := _parts(side)) is not None]
    return parts if len(parts) == len(sides) else []


def _parts(whole: Any) -> Parts | None:
    if isinstance(whole, BaseModel | dict):
        return {(str(name), 0): value for name, value in dict(whole).items()}
    if not isinstance(whole, list):
        return None
    parts: Parts = {}
    seen: Counter[str] = Counter()
    for item in whole:
        if not (name := item if isinstance(item, str) else getattr(item, "name", "")):
            return None
        parts[_Name(name), seen[name.casefold()]] = item
        seen[name.casefold()] += 1
    return parts


class _Name(str):
    """Equal in any letter case, as powers' names are."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, str) and self.casefold() == other.casefold()

    def __hash__(self) -> int:
        return hash(self.casefold())
