"""The form that corrects which field each column of a spreadsheet holds. The importer checks what comes back."""

from dataclasses import dataclass

from django.http import QueryDict
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from campaign.characters.importers import ImportResult

_COLUMN = "column:"
KINDS = {"": "Guess", "character": "Characters", "creature": "Creatures"}


@dataclass(frozen=True)
class Column:
    name: str
    header: str
    example: str
    options: SafeString
    """Not a template's loop: a wide sheet has thousands of options, which took seconds."""


def chosen_columns(data: QueryDict) -> dict[str, str] | None:
    """By header. None until the person has seen the match."""
    return {name.removeprefix(_COLUMN): str(data[name]) for name in data if name.startswith(_COLUMN)} or None


def columns_of(reading: ImportResult) -> list[Column]:
    return [
        Column(_COLUMN + header, header, reading.examples.get(header, ""), _options(reading, header))
        for header in reading.headers
    ]


def _options(reading: ImportResult, header: str) -> SafeString:
    """A column of one numbered power is not offered the fields of the others."""
    chosen = reading.columns.get(header, "")
    own_power = chosen.split()[:2] if chosen.startswith("power ") else ["power", "1"]
    offered = (
        (field, (" selected" if field == chosen else ""), label)
        for field, label in {"": "Leave out", **reading.fields}.items()
        if not field.startswith("power ") or field.split()[:2] == own_power
    )
    return format_html_join("", '<option value="{}"{}>{}</option>', offered)
