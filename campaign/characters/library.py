"""The GM's powers, shared by all their campaigns of one game."""

from django.db.models import Q, QuerySet

from campaign.characters.collecting import collection_of, filtered, named, owner_of
from campaign.characters.models import LibraryPower
from campaign.models import Campaign
from rules.sheet import Power


def library_of(campaign: Campaign) -> QuerySet[LibraryPower]:
    return collection_of(LibraryPower, campaign)


def search_library(
    campaign: Campaign,
    text: str = "",
    *,
    class_name: str = "",
    min_level: int | None = None,
    max_level: int | None = None,
    power_source: str = "",
    role: str = "",
    keyword: str = "",
    usage: str = "",
) -> QuerySet[LibraryPower]:
    wanted = {
        "level__gte": min_level,
        "level__lte": max_level,
        "power_source__contains": power_source.lower(),
        "role__contains": role.lower(),
        "keywords__contains": keyword and f"|{keyword.lower()}|",
        "usage": usage.lower(),
    }
    powers = filtered(library_of(campaign), wanted)
    if class_name := class_name.lower():
        powers = powers.filter(Q(class_name=class_name) | Q(taken_by__contains=f"|{class_name}|"))
    return named(powers, text)


def _listed_in(campaign: Campaign, *columns: str) -> list[str]:
    rows = library_of(campaign).order_by().values_list(*columns).distinct()
    return sorted({word for row in rows for cell in row for word in cell.split("|")} - {""})


def keywords_of(campaign: Campaign) -> list[str]:
    return _listed_in(campaign, "keywords")


def classes_of(campaign: Campaign) -> list[str]:
    return _listed_in(campaign, "class_name", "taken_by")


def add_power(campaign: Campaign, power: Power) -> LibraryPower:
    row = LibraryPower(owner_id=owner_of(campaign), system=campaign.system)
    update_power(row, power)
    return row


def update_power(row: LibraryPower, power: Power) -> None:
    row.set_power(power)
    row.save()


def copy_power(row: LibraryPower) -> LibraryPower:
    copy = LibraryPower(owner=row.owner, system=row.system, source=row.source)
    copy.taken_by, copy.role, copy.power_source = row.taken_by, row.role, row.power_source
    update_power(copy, row.read_power().model_copy(update={"name": f"{row.name[:110]} (copy)"}))
    return copy
