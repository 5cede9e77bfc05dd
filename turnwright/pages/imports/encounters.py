"""Stores the encounters that a file has prepared."""

from collections.abc import Iterable

from campaign.characters.bestiary import bestiary_of
from campaign.characters.collecting import store_imported
from campaign.characters.import_keys import creature_key
from campaign.characters.importers.encounters import FoundEncounter
from campaign.characters.models import BestiaryEntry
from campaign.characters.past_imports import Changes
from campaign.models import Campaign
from combat.encounters.models import Group, PreparedEncounter


def store_encounters(campaign: Campaign, encounters: Iterable[FoundEncounter]) -> Changes:
    """One whose name is already here stays as it is. A foe that the bestiary lacks is added to it."""
    changes = Changes()
    for found in encounters:
        if PreparedEncounter.objects.filter(campaign=campaign, name=found.name).exists():
            changes.updated += 1
            continue
        changes.added += 1
        encounter = PreparedEncounter.objects.create(campaign=campaign, name=found.name)
        for group in found.groups:
            key = creature_key(found.file_format, group.key, group.sheet)
            entries = bestiary_of(campaign).filter(import_key=key)
            if not entries.exists():
                store_imported(BestiaryEntry, campaign, {key: group.sheet}, found.file_format)
            Group.objects.create(encounter=encounter, entry=entries.get(), count=group.count, hidden=group.hidden)
    return changes
