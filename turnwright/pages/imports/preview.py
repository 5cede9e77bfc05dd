"""What importing a file would do, for this member in this campaign."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from campaign.characters.bestiary import bestiary_of
from campaign.characters.collecting import known_keys
from campaign.characters.import_keys import creatures_in, powers_in
from campaign.characters.importers import ImportResult
from campaign.characters.library import library_of
from campaign.characters.reimporting import changes_between, updated_sheet
from campaign.characters.roster import MAX_CHARACTERS, may_edit, namesake_of
from campaign.characters.sheets.stat_block import StatBlock, stat_block
from campaign.folding import fold
from campaign.models import Membership
from rules import Power, Sheet
from turnwright.pages.imports.parcels import Kind, Parcel, pack

_EXAMPLES = 5
_MOST_NAMES = 400


@dataclass(frozen=True)
class FoundCharacter:
    stats: StatBlock
    updates: str
    changes: list[str]
    parcels: list[Parcel]


@dataclass(frozen=True)
class FoundMany:
    noun: str
    place: str
    count: int
    updates: int
    examples: list[StatBlock]
    other_names: list[str]
    unlisted: int
    parcels: list[Parcel]


@dataclass
class Preview:
    characters: list[FoundCharacter] = field(default_factory=list)
    collections: list[FoundMany] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)


def preview_of(member: Membership, reading: ImportResult) -> Preview:
    preview = Preview()
    _add_characters(preview, member, [found.sheet for found in reading.sheets if found.is_character])
    creatures, powers = creatures_in(reading), powers_in(reading.powers)
    if not member.is_gm and (creatures or powers):
        preview.skipped.append("Only the GM can import creatures and library powers.")
    elif member.is_gm:
        found: dict[Kind, Mapping[str, Sheet | Power]] = {"creatures": creatures, "powers": powers}
        preview.collections = [_many(member, kind, items) for kind, items in found.items() if items]
    preview.skipped += reading.skipped
    return preview


def _add_characters(preview: Preview, member: Membership, sheets: list[Sheet]) -> None:
    if len(sheets) > MAX_CHARACTERS:
        preview.skipped.append(f"{len(sheets):,} characters: a campaign holds at most {MAX_CHARACTERS}.")
        return
    seen = set()
    for sheet in sheets:
        namesake = namesake_of(member.campaign, sheet.name)
        if fold(sheet.name) in seen:
            preview.skipped.append(f"{sheet.name}: an earlier character in this file has the same name.")
        elif namesake and not may_edit(member, namesake):
            preview.skipped.append(f"{sheet.name} is already in this campaign and is not yours. Ask the GM.")
        else:
            preview.characters.append(_character(member, sheet, namesake.read_sheet() if namesake else None))
        seen.add(fold(sheet.name))


def _character(member: Membership, from_file: Sheet, present: Sheet | None) -> FoundCharacter:
    sheet = updated_sheet(present, from_file) if present else from_file
    return FoundCharacter(
        stats=stat_block(sheet, member.campaign, is_character=True),
        updates=present.name if present else "",
        changes=changes_between(present, sheet) if present else [],
        parcels=pack(member, "characters", {"": from_file}),
    )


def _many(member: Membership, kind: Kind, items: Mapping[str, Sheet | Power]) -> FoundMany:
    campaign, listed = member.campaign, list(items.values())[:_MOST_NAMES]
    known = known_keys(bestiary_of(campaign)) if kind == "creatures" else known_keys(library_of(campaign))
    sheets = [item for item in listed[:_EXAMPLES] if isinstance(item, Sheet)]
    return FoundMany(
        noun=kind.removesuffix("s"),
        place="bestiary" if kind == "creatures" else "power library",
        count=len(items),
        updates=len(known.intersection(items)),
        examples=[stat_block(sheet, campaign, is_character=False) for sheet in sheets],
        other_names=[item.name for item in listed[len(sheets) :]],
        unlisted=len(items) - len(listed),
        parcels=pack(member, kind, items),
    )
