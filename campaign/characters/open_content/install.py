"""Fetches a pack, and stores its creatures and powers with their licence."""

from django.db import transaction

from campaign.characters.collecting import owner_of, store_imported
from campaign.characters.import_keys import creatures_in, powers_in
from campaign.characters.importers import read_together
from campaign.characters.importers.named_spells import fill_in, lookup_in
from campaign.characters.library import library_of
from campaign.characters.models import BestiaryEntry, ContentSource, LibraryPower
from campaign.characters.open_content.classes import Takers, takers_by_list
from campaign.characters.open_content.download import Fetch, download
from campaign.characters.open_content.packs import Pack
from campaign.models import Campaign


def install_pack(campaign: Campaign, pack: Pack, fetch: Fetch = download) -> tuple[int, int]:
    """Returns how many creatures and powers it holds. Raises `Unavailable`, and then stores nothing."""
    files = [(file.name, fetch(file)) for file in pack.files]
    notice = pack.notice if isinstance(pack.notice, str) else fetch(pack.notice).decode("utf-8-sig")
    takers = takers_by_list(fetch(pack.classes)) if pack.classes else {}
    reading = read_together(files, pack.system)
    fill_in(reading, lookup_in([]))
    creatures, powers = creatures_in(reading), powers_in(reading.powers)
    terms = {"system": pack.system, "title": pack.title, "licence": pack.licence, "credit": pack.credit}
    with transaction.atomic():
        source, _ = ContentSource.objects.update_or_create(
            owner_id=owner_of(campaign), slug=pack.slug, defaults={**terms, "notice": notice}
        )
        store_imported(BestiaryEntry, campaign, creatures, pack.slug, source=source)
        store_imported(LibraryPower, campaign, powers, pack.slug, source=source)
        _file_by_class(campaign, source, takers)
    return len(creatures), len(powers)


def _file_by_class(campaign: Campaign, source: ContentSource, takers: dict[str, Takers]) -> None:
    for name, taken_by in takers.items():
        library_of(campaign).filter(source=source, class_name=name).update(
            taken_by=f"|{'|'.join(sorted(taken_by.classes))}|",
            role=", ".join(sorted(taken_by.roles)),
            power_source=", ".join(sorted(taken_by.power_sources)),
        )
