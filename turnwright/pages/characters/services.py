"""Every change to a character's sheet. Each is logged, and so reaches open screens."""

from django.db import transaction

from campaign.characters import roster
from campaign.characters.models import Character, stored
from campaign.models import Membership
from campaign.play.services import note
from campaign.play.writing import lock_table
from rules import Refusal, Sheet
from rules.core.creatures import MAX_CREATURES
from rules.engine.seating import sheet_keys


def _log(member: Membership, text: str) -> None:
    note(member.campaign, member.user, text)


@transaction.atomic
def add_character(member: Membership, sheet: Sheet) -> Character:
    """A player's new character is their own. The GM's has no player yet."""
    foes = len(sheet_keys(lock_table(member.campaign).document))
    if foes and foes + roster.characters_of(member.campaign).count() >= MAX_CREATURES:
        raise Refusal(f"A table holds at most {MAX_CREATURES} creatures, characters included. Remove a foe first.")
    character = roster.create_character(member.campaign, sheet, None if member.is_gm else member)
    _log(member, f"{sheet.name} joins the party.")
    return character


@transaction.atomic
def change_sheet(member: Membership, character: Character, sheet: Sheet, change: str = "") -> None:
    roster.check_may_edit(member, character)
    if stored(sheet) == character.sheet:
        return
    former_name = character.name
    roster.update_character(character, sheet)
    change = change or ("" if former_name == sheet.name else f"now called {sheet.name}")
    _log(member, f"{member.display_name} edits {former_name}’s sheet{f': {change}' if change else ''}.")


@transaction.atomic
def hand_over(gm: Membership, character: Character, player: Membership | None) -> None:
    if character.player != player:
        character.player = player
        character.save(update_fields=["player"])
        _log(gm, f"{player.display_name if player else 'The GM'} now plays {character.name}.")


def sheet_for(member: Membership, character: Character) -> Sheet:
    """The party can read each other's sheets, but not the notes on them."""
    sheet = character.read_sheet()
    return sheet if roster.may_edit(member, character) else sheet.model_copy(update={"notes": ""})
