"""The GM's creatures, shared by all their campaigns of one game."""

from django.db.models import QuerySet

from campaign.characters.collecting import collection_of, filtered, named, owner_of
from campaign.characters.models import BestiaryEntry
from campaign.characters.portraits import copy_portraits
from campaign.models import Campaign
from rules.sheet import Sheet

_SHEET_COLUMNS = ("sheet", "name", "search_name", "level", "rank", "role", "creature_type")


def bestiary_of(campaign: Campaign) -> QuerySet[BestiaryEntry]:
    return collection_of(BestiaryEntry, campaign)


def search_bestiary(
    campaign: Campaign,
    text: str = "",
    *,
    min_level: float | None = None,
    max_level: float | None = None,
    role: str = "",
    rank: str = "",
    creature_type: str = "",
) -> QuerySet[BestiaryEntry]:
    wanted = {
        "level__gte": min_level,
        "level__lte": max_level,
        "role__contains": role.lower(),
        "rank": rank.lower(),
        "creature_type__contains": creature_type.lower(),
    }
    return named(filtered(bestiary_of(campaign), wanted), text)


def add_entry(campaign: Campaign, sheet: Sheet) -> BestiaryEntry:
    entry = BestiaryEntry(owner_id=owner_of(campaign), system=campaign.system)
    entry.set_sheet(sheet)
    entry.save()
    return entry


def update_entry(entry: BestiaryEntry, sheet: Sheet) -> None:
    entry.set_sheet(sheet)
    entry.save(update_fields=_SHEET_COLUMNS)


def copy_entry(entry: BestiaryEntry) -> BestiaryEntry:
    """The copy keeps its licence and rule settings, and no later import overwrites it."""
    copy = BestiaryEntry(owner=entry.owner, system=entry.system, source=entry.source, rule_settings=entry.rule_settings)
    copy.set_sheet(entry.read_sheet().model_copy(update={"name": f"{entry.name[:110]} (copy)"}))
    copy.save()
    copy_portraits({entry.pk: copy.pk})
    return copy
