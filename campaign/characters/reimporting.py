"""What becomes of a character's sheet when a file describes them again."""

from campaign.characters.models import stored
from campaign.web.typed_fields import write_number
from rules import Sheet

_BY_NAME = ("defenses", "abilities", "saves", "skills")


def updated_sheet(present: Sheet, from_file: Sheet) -> Sheet:
    """What the file leaves unsaid stays, so that a spreadsheet of hit points never wipes out anyone's powers."""
    kept = stored(present)
    said = {name: v for name, v in from_file.model_dump(exclude_unset=True).items() if v not in (None, "", [], {})}
    numbers = {name: kept.get(name, {}) | said.get(name, {}) for name in _BY_NAME}
    return Sheet.model_validate(
        kept | said | numbers | {"name": present.name, "notes": present.notes or from_file.notes}
    )


def changes_between(before: Sheet, after: Sheet) -> list[str]:
    """The ones worth a look before importing."""
    numbers = {"Level": (before.level, after.level), "Hit points": (before.max_hp, after.max_hp)}
    changes = [f"{what} {write_number(a)} → {write_number(b)}." for what, (a, b) in numbers.items() if a != b]
    had, has = (
        {part.name for part in sheet.powers} | {part.name for part in sheet.traits} for sheet in (before, after)
    )
    for verb, names in (("Gains", has - had), ("Loses", had - has)):
        if names:
            changes.append(f"{verb} {', '.join(sorted(names))}.")
    return changes
