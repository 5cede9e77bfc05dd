"""Portraits in a campaign's export. They are imported after the characters and the bestiary."""

from typing import Annotated, Any

from django.db import transaction
from pydantic import Base64Bytes, FailFast, Field

from campaign.characters.bestiary import bestiary_of
from campaign.characters.models import Portrait
from campaign.characters.portraits import Subject, link_to, portrait_id_of, portraits_in
from campaign.characters.roster import find_character
from campaign.characters.transfer import MAX_ROWS
from campaign.journal import pictures
from campaign.models import Campaign, Membership
from campaign.portraits.editing import LONGEST_SIDE
from rules import Malformed, Sheet
from rules.fields import Model


class ExportedPortrait(Model):
    of: Annotated[str | Sheet, Field(description="A character's id, or the sheet of a bestiary entry.")]
    data: Base64Bytes


class Part(Model):
    portraits: Annotated[list[ExportedPortrait], Field(max_length=MAX_ROWS), FailFast()] = []


def export_part(campaign: Campaign, member: Membership) -> dict[str, Any]:
    portraits = portraits_in(campaign).select_related("character", "entry").order_by("created")
    return Part(portraits=[_exported(each) for each in portraits]).model_dump(mode="json", exclude_defaults=True)


def _exported(portrait: Portrait) -> ExportedPortrait:
    entry, character = portrait.entry, portrait.character
    subject = entry.read_sheet() if entry else character.creature_id if character else ""
    # Constructed, not validated: validation would take the bytes for Base64.
    return ExportedPortrait.model_construct(of=subject, data=bytes(portrait.webp))


@transaction.atomic
def import_part(campaign: Campaign, member: Membership, data: object) -> None:
    """An entry that was in the importer's bestiary already keeps the portrait that it has."""
    for exported in Part.model_validate(data).portraits:
        subject = _subject(campaign, exported.of)
        if not portrait_id_of(subject):
            webp = pictures.imported(exported.data, f"{subject.name}’s portrait", LONGEST_SIDE)
            Portrait.objects.create(webp=webp, **link_to(subject))
    pictures.check_room(campaign, 0)


def _subject(campaign: Campaign, of: str | Sheet) -> Subject:
    if isinstance(of, str):
        return find_character(campaign, of)
    for entry in bestiary_of(campaign).filter(name=of.name):
        if entry.read_sheet() == of:
            return entry
    raise Malformed(f"{of.name} has a portrait, but is not in this file’s bestiary.")
