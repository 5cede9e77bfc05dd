"""What importing a file would do, for this member in this campaign."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field, replace

from campaign.characters.collecting import Items, collection_of, with_earlier_rows
from campaign.characters.import_keys import creatures_in, powers_in
from campaign.characters.importers import ImportResult
from campaign.characters.importers.named_spells import fill_in
from campaign.characters.models import Character
from campaign.characters.past_imports import last_file_of
from campaign.characters.reimporting import Choices, format_of, read_again
from campaign.characters.roster import MAX_CHARACTERS, characters_of, may_edit, namesakes_among
from campaign.characters.sheets.changes import every_change, headlines, only_on
from campaign.characters.sheets.stat_block import StatBlock, stat_block
from campaign.characters.spell_library import spells_of
from campaign.models import Membership, random_id
from combat.encounters.models import PreparedEncounter
from rules import Malformed, Sheet
from rules.core.words import plural
from rules.engine.catalogue import systems
from rules.mechanics.reader.coverage import coverage
from rules.sheet import Power, Treasure
from turnwright.pages.imports.clashes import Question, questions_about
from turnwright.pages.imports.parcels import Kind, Label, Parcel, pack
from turnwright.pages.imports.storing import COLLECTIONS

_EXAMPLES = 5
_MOST_NAMES = 400


@dataclass(frozen=True)
class FoundCharacter:
    field_name: str
    """Of the box that says whose file this is."""
    stats: StatBlock
    parcels: list[Parcel]
    updates: Character | None = None
    headlines: list[str] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)


@dataclass(frozen=True)
class FoundMany:
    title: str
    place: str
    updates: int
    questions: list[Question]
    examples: list[StatBlock]
    other_names: list[str]
    unlisted: int
    parcels: list[Parcel]


@dataclass
class Preview:
    characters: list[FoundCharacter] = field(default_factory=list)
    editable: list[Character] = field(default_factory=list)
    collections: list[FoundMany] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    cards_read: str = ""


def preview_of(member: Membership, reading: ImportResult, answers: Mapping[str, object]) -> Preview:
    """`answers` say whose file it is, where the person has."""
    preview = Preview()
    fill_in(reading, spells_of(member.campaign))
    _add_characters(preview, member, reading, answers)
    found: dict[Kind, Items] = {"creatures": creatures_in(reading), "powers": powers_in(reading.powers)}
    if member.is_gm:
        preview.collections = [
            found_many(member, kind, items, format_of(reading)) for kind, items in found.items() if items
        ]
        preview.collections += [_encounters(member, reading)] if reading.encounters else []
    elif any(found.values()) or reading.encounters:
        preview.skipped.append("Only the GM can import creatures and library powers.")
    preview.skipped += reading.skipped
    things: list[Sheet | Power] = [*(each.sheet for each in reading.sheets), *reading.powers]
    if preview.characters or preview.collections:
        preview.cards_read = str(coverage(systems()[member.campaign.system], member.campaign.edition, things))
    return preview


def _add_characters(preview: Preview, member: Membership, reading: ImportResult, answers: Mapping[str, object]) -> None:
    sheets = [found.sheet for found in reading.sheets if found.is_character]
    if len(sheets) > MAX_CHARACTERS:
        preview.skipped.append(f"{len(sheets):,} characters: a campaign holds at most {MAX_CHARACTERS}.")
        return
    unmatched = list(characters_of(member.campaign)) if sheets else []
    preview.editable = [each for each in unmatched if may_edit(member, each)]
    for number, sheet in enumerate(sheets):
        name = f"character:{number}"
        # “Update from a file” on a character's page has already said whose a file of one character is.
        answer = answers.get(name, (answers.get("character") or None) if len(sheets) == 1 else None)
        if answer is None:
            candidates = sorted(namesakes_among(unmatched, sheet), key=lambda each: not may_edit(member, each))
        else:
            candidates = [each for each in preview.editable if each.creature_id == answer]
        present = next(iter(candidates), None)
        unmatched = [each for each in unmatched if each != present]
        if present and not may_edit(member, present):
            preview.skipped.append(f"{sheet.name} is already in this campaign and is not yours. Ask the GM.")
            continue
        try:
            preview.characters.append(_character(member, name, sheet, format_of(reading), present))
        except Malformed as fault:
            preview.skipped.append(f"{sheet.name} cannot be merged with the sheet that is here. {fault.message}")


def _character(member: Membership, name: str, sheet: Sheet, file_format: str, row: Character | None) -> FoundCharacter:
    campaign, label = member.campaign, Label(random_id(), "characters", sheet.name, file_format)
    if row is None:
        stats = stat_block(sheet, campaign, is_character=True)
        return FoundCharacter(name, stats, pack(member, label, {"": sheet}), headlines=_what_it_brings(sheet))
    label = replace(label, character=row.creature_id, last_file=last_file_of(row))
    clashes = read_again(updated := copy(row), sheet, file_format, Choices())
    before, after = row.read_sheet(), updated.read_sheet()
    return FoundCharacter(
        name,
        stat_block(after, campaign, is_character=True),
        pack(member, label, {"": sheet}),
        updates=row,
        headlines=headlines(before, after)
        + (["XP, coins and gear stay as they are."] if _what_it_brings(sheet) else []),
        changes=every_change(before, after, campaign.system),
        kept=only_on(after, sheet),
        questions=questions_about(clashes, campaign.system),
    )


def _what_it_brings(sheet: Sheet) -> list[str]:
    treasure = sheet.starting_treasure or Treasure()
    parts = [f"{sheet.starting_xp:,} XP"] if sheet.starting_xp else []
    parts += [f"{count:,} {coin}" for coin, count in reversed(treasure.coins.items())]
    parts += [f"{plural(len(treasure.items), 'kind')} of item"] if treasure.items else []
    return [f"Brings {', '.join(parts)}."] if parts else []


def _encounters(member: Membership, reading: ImportResult) -> FoundMany:
    found = {each.name: each for each in reading.encounters}
    known = set(PreparedEncounter.objects.filter(campaign=member.campaign).values_list("name", flat=True))
    for name in known.intersection(found):
        reading.assume(f"The encounter “{name}” is already here, and stays as it is.")
    title = plural(len(found), "encounter")
    parcels = pack(member, Label(random_id(), "encounters", title, reading.format), found)
    listed = list(found)[:_MOST_NAMES]
    return FoundMany(title, "prepared encounters", 0, [], [], listed, len(found) - len(listed), parcels)


def found_many(member: Membership, kind: Kind, items: Items, file_format: str) -> FoundMany:
    campaign, listed = member.campaign, list(items.values())[:_MOST_NAMES]
    updates, clashes = 0, []
    for _, item, row in with_earlier_rows(collection_of(COLLECTIONS[kind], campaign), items):
        if row:
            updates += 1
            clashes += read_again(row, item, file_format, Choices())
    sheets = [item for item in listed[:_EXAMPLES] if isinstance(item, Sheet)]
    title = plural(len(items), kind.removesuffix("s"))
    examples = f"{listed[0].name}{' and others' if len(items) > 1 else ''}"
    return FoundMany(
        title=title,
        place="bestiary" if kind == "creatures" else "power library",
        updates=updates,
        questions=questions_about(clashes, campaign.system, name_each_sheet=True),
        examples=[stat_block(sheet, campaign, is_character=False) for sheet in sheets],
        other_names=[item.name for item in listed[len(sheets) :]],
        unlisted=len(items) - len(listed),
        parcels=pack(member, Label(random_id(), kind, f"{title} ({examples})", file_format), items),
    )
