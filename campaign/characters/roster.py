"""A campaign's characters. Callers log each change, in the same transaction."""

from collections.abc import Iterable

from django.db.models import QuerySet

from campaign.characters.models import Character
from campaign.characters.scrolls import with_scrolls
from campaign.folding import fold
from campaign.models import Campaign, Membership
from rules.errors import NotYours, Refusal, Unknown
from rules.sheet import Sheet

MAX_CHARACTERS = 200


def characters_of(campaign: Campaign) -> QuerySet[Character]:
    return Character.objects.filter(campaign=campaign).select_related("player").defer("file_said")


def find_character(campaign: Campaign, creature_id: str) -> Character:
    character = characters_of(campaign).filter(creature_id=creature_id).first() if creature_id.isprintable() else None
    if character is None:
        raise Unknown("This campaign has no such character.")
    return character


def namesakes_among(characters: Iterable[Character], sheet: Sheet) -> list[Character]:
    """The characters that a file with this sheet in it may describe, the likeliest first."""
    name = fold(sheet.name)
    namesakes = (each for each in characters if name in (fold(each.name), fold(each.imported_as)))
    return sorted(
        namesakes, key=lambda each: (each.sheet.get("class", "") != sheet.class_name, fold(each.name) != name)
    )


def may_edit(member: Membership, character: Character) -> bool:
    return member.is_gm or character.player_id == member.pk


def check_may_edit(member: Membership, character: Character) -> None:
    if not may_edit(member, character):
        raise NotYours(f"Only the GM and {character.name}’s player can change that sheet.")


def create_character(campaign: Campaign, sheet: Sheet, player: Membership | None = None) -> Character:
    if Character.objects.filter(campaign=campaign).count() >= MAX_CHARACTERS:
        raise Refusal(f"A campaign holds at most {MAX_CHARACTERS} characters. Creatures belong in the bestiary.")
    character = Character(campaign=campaign, player=player)
    character.set_sheet(with_scrolls(campaign, sheet, sheet.starting_treasure.items if sheet.starting_treasure else ()))
    character.save()
    return character


def update_character(character: Character, sheet: Sheet) -> None:
    character.set_sheet(sheet)
    character.save(update_fields=["sheet", "name", "updated"])
