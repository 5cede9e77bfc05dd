"""What came of reading a file."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import ValidationError

from campaign.characters.importers.building import build_power, build_sheet
from campaign.characters.importers.encounters import FoundEncounter
from rules.errors import Refusal, describe
from rules.sheet import Power, Sheet

_MOST_REMARKS = 100
_LONGEST_REMARK = 1000


class Unreadable(Exception):
    """Its message names the cause, on one line, for the person who chose the file."""


@dataclass(frozen=True)
class Found:
    sheet: Sheet
    is_character: bool = False
    key: str = ""
    """The file's own id for the creature, where it tells namesakes apart."""
    format: str = ""
    """Among several files, that of its own."""


@dataclass
class ImportResult:
    format: str
    sheets: list[Found] = field(default_factory=list)
    powers: list[Power] = field(default_factory=list)
    encounters: list[FoundEncounter] = field(default_factory=list)
    headers: list[str] = field(default_factory=list)
    """A spreadsheet's columns. `columns` gives the field that each was read as, out of `fields` and their labels."""
    columns: dict[str, str] = field(default_factory=dict)
    fields: dict[str, str] = field(default_factory=dict)
    examples: dict[str, str] = field(default_factory=dict)
    """By header, one of the column's values, to show beside it."""
    _skipped: Counter[str] = field(default_factory=Counter)
    _assumed: Counter[str] = field(default_factory=Counter)

    @property
    def is_empty(self) -> bool:
        return not (self.sheets or self.powers or self.encounters)

    @property
    def skipped(self) -> list[str]:
        return _shortened(self._skipped)

    @property
    def assumed(self) -> list[str]:
        return _shortened(self._assumed)

    def skip(self, remark: str) -> None:
        self._skipped[" ".join(remark.split())[:_LONGEST_REMARK]] += 1

    def assume(self, remark: str) -> None:
        self._assumed[" ".join(remark.split())[:_LONGEST_REMARK]] += 1

    def not_applied(self, name: str, what: Iterable[str]) -> None:
        """Names what would change a number in a fight, but has no place on a sheet."""
        if parts := list(dict.fromkeys(what)):
            self.skip(f"{name}: not applied, so add it by hand when it counts: {'; '.join(parts)}.")

    def add(self, fields: dict[str, Any], *, is_character: bool = False, key: str = "") -> None:
        for part, what in (("name", "name"), ("max_hp", "hit points")):
            if not fields.get(part):
                raise Unreadable(f"it has no {what}.")
        if fields.get("level") is None and is_character:
            self.assume("Characters with no level are level 1.")
        elif fields.get("level") is None or fields.get("unrated"):
            fields = fields | {"unrated": True}
            self.assume("Creatures with no level or challenge rating are not counted for XP or difficulty.")
        if "ac" not in fields.get("defenses", {}):
            self.assume("Those with no armor class have AC 10.")
        self.sheets.append(Found(build_sheet(fields, self.skip), is_character, key))

    def add_power(self, fields: dict[str, Any]) -> None:
        self.powers.append(build_power(fields))

    def include(self, other: "ImportResult") -> None:
        self.format = ", ".join(dict.fromkeys([*filter(None, self.format.split(", ")), other.format]))
        self.sheets += [replace(found, format=other.format) for found in other.sheets]
        self.powers += other.powers
        self.encounters += other.encounters
        self._skipped += other._skipped
        self._assumed += other._assumed

    def each(self, label: str, parts: Iterable[Any], read: Callable[[Any], Any]) -> list[Any]:
        """Reads a sheet's spells, say, so that one odd spell does not lose the sheet."""
        found = []
        for part in parts:
            with self.entry(label):
                found.append(read(part))
        return found

    @contextmanager
    def entry(self, label: str) -> Iterator[None]:
        """Files are other programs' data, in any shape. A fault in one entry skips that entry alone."""
        try:
            yield
        except ValidationError as error:
            self.skip(f"{label[:80]}: {describe(error)}")
        except (Unreadable, Refusal) as error:
            self.skip(f"{label[:80]}: {error}")
        except KeyError as error:
            self.skip(f"{label[:80]}: it has no “{error.args[0]}”.")
        except (TypeError, ValueError, AttributeError, IndexError, ArithmeticError):
            self.skip(f"{label[:80]}: it is not laid out as this format usually is.")


def _shortened(remarks: Counter[str]) -> list[str]:
    more = len(remarks) - _MOST_REMARKS
    return list(remarks)[:_MOST_REMARKS] + ([f"And {more:,} more."] if more > 0 else [])
