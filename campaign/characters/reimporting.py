"""What becomes of a sheet or a library power when a file describes it again: only what the file changed is changed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from typing import Any

from campaign.characters.importers import ImportResult
from campaign.characters.merging import Difference, merge
from campaign.characters.models import Character, Importable, stored
from rules import Power, Sheet
from rules.errors import validate

SPREADSHEET = "spreadsheet"

_BY_NAME = ("defenses", "abilities", "saves", "skills")
_BROUGHT_ONCE = ("starting_treasure", "starting_xp")
_RAISED_BY_A_LEVEL = ("level", "max_hp", "hit_dice")


def format_of(reading: ImportResult) -> str:
    return SPREADSHEET if reading.headers else reading.format


@dataclass(frozen=True)
class Clash:
    """A value that both the file and someone here have changed."""

    row: Importable
    difference: Difference
    suggests_file: bool

    @cached_property
    def id(self) -> str:
        """A choice holds only for the values that were shown."""
        return sha256(repr((self.row.pk, self.difference)).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Choices:
    """Whether to take the file's side: by a clash's id, and for all the others. Otherwise it is as suggested."""

    by_clash: Mapping[str, bool] = field(default_factory=dict)
    others: bool | None = None

    def take_file(self, clash: Clash) -> bool:
        return self.by_clash.get(clash.id, clash.suggests_file if self.others is None else self.others)


def read_again(row: Importable, item: Sheet | Power, file_format: str, choices: Choices) -> list[Clash]:
    """Changes the row in memory, and gives the clashes that `choices` settled."""
    present: Any = row.read_contents()
    # What one builder leaves out is no reason to remove what another said.
    remembers = row.file_said is not None and row.file_format == file_format
    before: Any = type(item).model_validate(row.file_said) if remembers else None
    if file_format == SPREADSHEET and isinstance(before, Sheet) and isinstance(item, Sheet):
        item = _with_empty_cells_filled(item, before)
    clashes = []

    def settle(difference: Difference) -> bool:
        clashes.append(Clash(row, difference, _is_out_of_date(row, difference.path[0], before, present, item)))
        return choices.take_file(clashes[-1])

    theirs = item
    if isinstance(item, Sheet):  # XP, coins and gear come once. After that the table keeps count.
        theirs = item.model_copy(update={name: getattr(present, name) for name in _BROUGHT_ONCE})
    row.set_contents(merge(before, present, theirs, settle))
    remember(row, item, file_format)
    return clashes


def _is_out_of_date(row: Importable, part: str, before: Any, present: Any, item: Any) -> bool:
    """Whether what is here is likelier to be left over from an earlier level than to be someone's choice."""
    if part == "name":
        return bool(present.name == getattr(row, "imported_as", None))
    if not isinstance(row, Character) or "level" not in item.model_fields_set or item.level <= present.level:
        return False
    if before is None:
        return part != "notes"
    return part in _RAISED_BY_A_LEVEL and present.level > before.level


def remember(row: Importable, item: Sheet | Power, file_format: str) -> None:
    row.file_said, row.file_format = stored(item), file_format


def _with_empty_cells_filled(sheet: Sheet, before: Sheet) -> Sheet:
    """So that a spreadsheet of hit points never wipes out what a fuller one said."""
    said, earlier = sheet.model_dump(mode="json", exclude_unset=True), stored(before)
    if sheet.unrated:
        said.pop("level", None)
    said["unrated"] = sheet.unrated and before.unrated
    numbers = {name: earlier.get(name, {}) | said.get(name, {}) for name in _BY_NAME}
    return validate(Sheet, earlier | said | numbers)
