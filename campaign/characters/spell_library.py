"""The library's spells, for the cards that a file only names."""

from functools import cache

from campaign.characters.importers import ImportResult, Unreadable, read_pasted
from campaign.characters.importers.named_spells import Lookup, fill_in, is_only_named
from campaign.characters.library import library_of
from campaign.characters.models import LibraryPower
from campaign.characters.open_content.packs import PACKS, edition_of
from campaign.models import Campaign
from rules import Power

_MOST_NAMESAKES = 20


def spells_of(campaign: Campaign) -> Lookup:
    """Where spells share a name, the GM's own comes first, then the one for the campaign's edition."""
    editions = {name: pack.edition for pack in PACKS for name in (pack.slug, pack.book) if name}

    def fitness(row: LibraryPower) -> tuple[bool, bool, int]:
        origin = row.source.slug if row.source else row.read_power().source if row.import_key else ""
        is_own = not row.source and origin not in editions
        return is_own, editions.get(origin) == edition_of(campaign), row.pk

    @cache
    def lookup(name: str) -> Power | None:
        rows = library_of(campaign).filter(search_name=name, keywords__contains="|spell|").select_related("source")
        powers = (row.read_power() for row in sorted(rows[:_MOST_NAMESAKES], key=fitness, reverse=True))
        return next((power for power in powers if not is_only_named(power)), None)

    return lookup


def pasted_creatures(campaign: Campaign, text: str) -> ImportResult:
    """Raises `Unreadable` unless the text holds a creature."""
    reading = read_pasted(text, campaign.system)
    if all(found.is_character for found in reading.sheets):
        raise Unreadable("This text holds no creature. Save it as a file, and drop that on the Import page.")
    fill_in(reading, spells_of(campaign))
    return reading
