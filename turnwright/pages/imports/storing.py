"""Stores one parcel of a preview, and keeps what is needed to take it back."""

from django.db import transaction

from campaign.characters import roster
from campaign.characters.collecting import store_imported
from campaign.characters.models import BestiaryEntry, Character, Collected, LibraryPower, PastImport, stored
from campaign.characters.past_imports import Changes, forget_old_imports, last_file_of, state_of
from campaign.characters.reimporting import Choices, read_again, remember
from campaign.models import Membership
from campaign.play.services import note
from campaign.play.writing import lock_table
from rules import NotYours, Sheet, Stale
from rules.state import FORMAT_VERSION
from turnwright.pages.characters.services import add_character
from turnwright.pages.imports.encounters import store_encounters
from turnwright.pages.imports.filling import fill_in_stored_sheets
from turnwright.pages.imports.parcels import Label, unpack

COLLECTIONS: dict[str, type[Collected]] = {"creatures": BestiaryEntry, "powers": LibraryPower}


def store_parcel(member: Membership, token: str, choices: Choices) -> PastImport:
    """Storing it twice changes nothing more."""
    label, number, items = unpack(member, token)
    if label.kind != "characters" and not member.is_gm:
        raise NotYours("Only the GM can add to the bestiary, the power library and the encounters.")
    which = {"campaign": member.campaign, "batch": label.batch, "number": number}
    with transaction.atomic():
        lock_table(member.campaign)
        if done := PastImport.objects.filter(**which).first():
            return done
        if label.kind in COLLECTIONS:
            model = COLLECTIONS[label.kind]
            changes = store_imported(model, member.campaign, items, label.file_format, choices=choices)
        elif label.kind == "encounters":
            changes = store_encounters(member.campaign, items.values())
        else:
            changes = _store_character(member, label, items[""], choices)
        forget_old_imports()
        about = {"by": member, "kind": label.kind, "title": label.title, "format_version": FORMAT_VERSION}
        done = PastImport.objects.create(**which, **about, **vars(changes))
    if label.kind == "powers":
        fill_in_stored_sheets(member.campaign)
    return done


def _store_character(member: Membership, label: Label, sheet: Sheet, choices: Choices) -> Changes:
    changes, before = Changes(), None
    if character := _to_update(member, label, sheet):
        roster.check_may_edit(member, character)
        before, former_name = state_of(character), character.name
        read_again(character, sheet, label.file_format, choices)
        if character.sheet != before["contents"]:
            renamed = "" if character.name == former_name else f": now called {character.name}"
            note(member.campaign, member.user, f"{member} updates {former_name}’s sheet from a file{renamed}.")
    else:
        character = add_character(member, sheet)
        remember(character, sheet, label.file_format)
    character.imported_as = sheet.name
    character.save()
    changes.record(character, before)
    return changes


def _to_update(member: Membership, label: Label, sheet: Sheet) -> Character | None:
    characters = Character.objects.filter(campaign=member.campaign).select_for_update()
    if not label.character:  # The very same file, dropped twice, is one character.
        return next((each for each in characters.filter(imported_as=sheet.name) if _came_from(each, sheet)), None)
    character = characters.filter(creature_id=label.character).first()
    if character is None:
        raise Stale("That character has left the campaign since this preview. Choose the file again.")
    if last_file_of(character) != label.last_file and not _came_from(character, sheet):
        raise Stale(
            f"{character.name} has just been updated from another file, so this one was not imported. "
            "If it is someone else, say that it is a new character. If not, choose the file again."
        )
    return character


def _came_from(character: Character, sheet: Sheet) -> bool:
    return bool(character.file_said == stored(sheet))
