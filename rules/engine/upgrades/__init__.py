"""Brings what an earlier release stored up to today's format. `docs/stored-data.md` says how to add a step."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from copy import deepcopy
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Literal

from rules.state import FORMAT_VERSION, Document

Kind = Literal["table", "slot", "sheet", "power", "rule", "setting", "entry"]
Step = Callable[[Document], None]

MISSHAPEN = (AttributeError, LookupError, RecursionError, TypeError, ValueError)
"""What a step raises when an uploaded file is not what its version says."""

_STEPS: defaultdict[tuple[int, Kind, str], list[Step]] = defaultdict(list)


def step(kind: Kind, name: str = "", *, to: int) -> Callable[[Step], Step]:
    """Declares a function that changes stored JSON in place, from version `to - 1` to version `to`.

    `name` is a slot's key, or the id of the rule whose setting it is.
    """

    def declare(change: Step) -> Step:
        _STEPS[to, kind, name].append(change)
        return change

    return declare


def upgrade(kind: Kind, stored: Document, since: int, *, to: int = FORMAT_VERSION, name: str = "") -> Document:
    """A copy of something written in version `since`, as version `to` would have written it."""
    _find_steps()
    upgraded = deepcopy(stored)
    for version in range(since + 1, to + 1):
        _advance(kind, upgraded, version, name)
    return upgraded


def is_older(stored: Document) -> bool:
    """For a table, a rule file or an export, which each say their version."""
    return stored.get("version") in range(1, FORMAT_VERSION)


def is_newer(stored: Document) -> bool:
    return isinstance(stored.get("version"), int) and stored["version"] > FORMAT_VERSION


def _advance(kind: Kind, stored: Document, version: int, name: str = "") -> None:
    """A thing's parts go first: a table's slots, and a sheet's powers."""
    if kind == "table":
        for slots in _slots_in(stored):
            for key, slot in slots.items():
                _advance("slot", slot, version, key)
    elif kind == "sheet":
        for holder in (stored, *stored.get("shapes", [])):
            for power in holder.get("powers", []):
                _advance("power", power, version)
    for change in _STEPS.get((version, kind, name), []):
        change(stored)
    if kind in ("table", "rule"):
        stored["version"] = version


def _slots_in(table: Document) -> Iterator[Document]:
    for keeper in (table, *table.get("creatures", {}).values()):
        yield keeper.get("slots", {})


@cache
def _find_steps() -> None:
    package = import_module(f"{__name__}.steps")
    for module in iter_modules(package.__path__):
        import_module(f"{package.__name__}.{module.name}")
