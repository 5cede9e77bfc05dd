"""When spells arrive in the library, they fill in the sheets that only name them, and the scrolls of them."""

from typing import Any

from django.db import transaction

from campaign.characters import roster
from campaign.characters.bestiary import bestiary_of, update_entry
from campaign.characters.collecting import owner_of
from campaign.characters.importers.named_spells import filled_in
from campaign.characters.library import library_of
from campaign.characters.models import Character
from campaign.characters.scrolls import with_scrolls
from campaign.characters.spell_library import spells_of
from campaign.models import Campaign, Membership, Role
from campaign.play.reading import open_scene
from campaign.play.services import note
from campaign.play.writing import lock_table


def fill_in_stored_sheets(campaign: Campaign) -> None:
    """The bestiary, and the characters of every campaign that shares the library. Call it outside a transaction."""
    if not library_of(campaign).filter(keywords__contains="|spell|").exists():
        return
    _fill_in_bestiary(campaign)
    owner = owner_of(campaign)
    seats = Membership.objects.filter(user=owner, role=Role.GM, campaign__system=campaign.system)
    for seat in seats.select_related("campaign"):
        if owner_of(seat.campaign) == owner:
            _fill_in_characters(seat.campaign)


def _has_spells(sheet: dict[str, Any]) -> bool:
    return any("spell" in power.get("keywords", ()) for power in sheet.get("powers", ()))


def _fill_in_bestiary(campaign: Campaign) -> None:
    entries, lookup = bestiary_of(campaign), spells_of(campaign)
    for key in [key for key, sheet in entries.values_list("pk", "sheet").iterator() if _has_spells(sheet)]:
        with transaction.atomic():
            for entry in entries.select_for_update(of=["self"]).filter(pk=key):
                if (filled := filled_in(sheet := entry.read_sheet(), lookup)) is not sheet:
                    update_entry(entry, filled)


@transaction.atomic
def _fill_in_characters(campaign: Campaign) -> None:
    lock_table(campaign)
    lookup, hoards = spells_of(campaign), open_scene(campaign).treasure()
    for character in Character.objects.filter(campaign=campaign).select_for_update():
        sheet = character.read_sheet()
        filled = with_scrolls(campaign, filled_in(sheet, lookup), hoards[character.creature_id].items)
        if filled is not sheet:
            roster.update_character(character, filled)
            names = ", ".join(power.name for power in filled.powers if power != sheet.power(power.name))
            note(campaign, None, f"Filled in from the library, for {character.name}: {names}.")
