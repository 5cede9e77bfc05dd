"""A campaign's characters. Callers log each change, in the same transaction."""

from django.db.models import QuerySet

from campaign.characters.models import Character
from campaign.folding import fold
from campaign.models import Campaign, Membership
from rules.errors import NotYours, Refusal, Unknown
from rules.sheet import Sheet

MAX_CHARACTERS = 200


def characters_of(campaign: Campaign) -> QuerySet[Character]:
    return Character.objects.filter(campaign=campaign).select_related("player")


def find_character(campaign: Campaign, creature_id: str) -> Character:
    character = characters_of(campaign).filter(creature_id=creature_id).first() if creature_id.isprintable() else None
    if character is None:
        raise Unknown("This campaign has no such character.")
    return character


def namesake_of(campaign: Campaign, name: str) -> Character | None:
    """The character that a file with this name in it describes."""
    characters = list(characters_of(campaign).defer("sheet"))
    by_name = (character for character in characters if fold(character.name) == fold(name))
    by_former_name = (character for character in characters if fold(character.imported_as) == fold(name))
    return next(by_name, None) or next(by_former_name, None)


def may_edit(member: Membership, character: Character) -> bool:
    return member.is_gm or character.player_id == member.pk


def check_may_edit(member: Membership, character: Character) -> None:
    if not may_edit(member, character):
        raise NotYours(f"Only the GM and {character.name}’s player can change that sheet.")


def create_character(campaign: Campaign, sheet: Sheet, player: Membership | None = None) -> Character:
    if Character.objects.filter(campaign=campaign).count() >= MAX_CHARACTERS:
        raise Refusal(f"A campaign holds at most {MAX_CHARACTERS} characters. Creatures belong in the bestiary.")
    character = Character(campaign=campaign, player=player)
    character.set_sheet(sheet)
    character.save()
    return character


def update_character(character: Character, sheet: Sheet) -> None:
    character.set_sheet(sheet)
    character.save(update_fields=["sheet", "name", "updated"])
